import { button, count, element, fill } from "./dom.js";
import { Lanes } from "./lanes.js";
import { Sieve } from "./sieve.js";
import { SourcePane } from "./source.js";
import { ValuesPane } from "./values.js";

/** Steps through an execution, and keeps the panes at the same step. */
export class Stepper {
  /**
   * @param {Record<string, string[]>} sources
   * @param {Execution} execution
   * @param {(steps: Step[]) => void} listed is told when the list of steps changes
   * @param {Fetcher} [fetcher]
   */
  constructor(sources, execution, listed, fetcher) {
    this.execution = execution;
    this.listed = listed;
    this.fetcher = fetcher;
    this.lanes = new Lanes(execution, (index) => this.go(index), fetcher && ((number) => this.visit(number)));
    this.source = new SourcePane(execution, sources);
    this.values = new ValuesPane(execution, (place) => this.source.show(this.present, place));
    this.sieve = new Sieve(() => this.sift());
    this.all = !execution.steps.total;
    /** @type {Step[]} those that the sieve lets through */
    this.steps = [];
    this.index = 0;
    this.present = this.list.shown[0];
    this.position = element("output", "position");
    this.note = element("p", "note");
    this.backwards = [button("first", "", "First step (Home)", () => this.visit(1)), button("back", "", "Back (←)", () => this.move(-1))];
    this.forwards = [button("forward", "", "Forward (→)", () => this.move(1)), button("last", "", "Last step (End)", () => this.visit(this.list.total))];
    this.switches = [
      button("relevant", ["Relevant ", tally(execution.steps)], "The steps that the failure depends on (A)", () => this.use(false)),
      button("all", ["All ", tally(execution.allSteps)], "All steps that threads could observe (A)", () => this.use(true)),
    ];
    const toolbar = element("header", "toolbar",
      element("div", "buttons moves", this.backwards, this.forwards), this.position, element("div", "buttons switch", this.switches));
    const key = (/** @type {string} */ name) => element("kbd", "", name);
    const legend = element("footer", "",
      element("span", "", element("i", "dot"), "key step"),
      element("span", "keys", key("←"), key("→"), "step"),
      element("span", "keys", key("P"), key("N"), "key steps"),
      element("span", "keys", key("A"), "all steps"));
    this.node = element("div", "stepper",
      element("section", "pane steps-pane", toolbar, this.sieve.node, this.note, this.lanes.node, legend), this.source.node, this.values.node);
  }

  get list() {
    return this.all ? this.execution.allSteps : this.execution.steps;
  }

  /** Opens at the first key step. The node must be in the page by now. */
  start() {
    this.render();
    this.go(this.steps.findIndex((step) => step.key));
  }

  /**
   * Shows other steps of the same execution.
   * @param {Execution} execution
   * @param {number} number the step to go to
   */
  take(execution, number) {
    Object.assign(this.execution, execution);
    this.render();
    this.goNear(number);
  }

  render() {
    const { shown, total } = this.list;
    this.steps = this.sieve.apply(this.execution, shown);
    this.switches.forEach((choice, i) => (choice.ariaPressed = String(this.all === (i === 1))));
    const held = `This page holds ${shown.length.toLocaleString("en")} of ${count(total, "step")}`;
    fill(this.note,
      this.execution.truncated && "The execution was too long to record whole, so its start is missing. ",
      shown.length < total && (this.fetcher ? `${held}, and filters only those. Step or click into a gap for more. ` : `${held}: the first, the key steps and the last. `),
      !this.steps.length && "No step matches the filter.");
    this.lanes.list(this.steps, total);
    this.listed(this.steps);
  }

  sift() {
    this.render();
    this.goNear(this.present.number);
  }

  /**
   * Changes the list, and stays at the same step or the nearest before it.
   * @param {boolean} all
   */
  use(all) {
    if (!(all ? this.execution.allSteps : this.execution.steps).total) return;
    const { moment, thread, place } = this.present;
    this.all = all;
    this.render();
    // The same step may end later in the other list, having more deeds there.
    const next = this.steps.findIndex((step) => step.moment >= moment);
    const same = this.steps[next]?.thread === thread && this.steps[next].place === place;
    this.go(same ? next : this.steps.findLastIndex((step) => step.moment <= moment));
  }

  /** @param {number} index */
  go(index) {
    if (!this.steps.length) return;
    this.index = Math.max(0, Math.min(index, this.steps.length - 1));
    const step = (this.present = this.steps[this.index]);
    this.position.textContent = `Step ${step.number.toLocaleString("en")} of ${this.list.total.toLocaleString("en")}`;
    for (const move of this.backwards) move.ariaDisabled = String(this.index === 0 && !this.lacks(1));
    for (const move of this.forwards) move.ariaDisabled = String(this.index === this.steps.length - 1 && !this.lacks(this.list.total));
    this.lanes.show(this.index);
    this.sieve.show(this.execution, step);
    this.source.show(step);
    this.values.show(step);
  }

  /** @param {number} number */
  goNear(number) {
    const index = this.steps.findIndex((step) => step.number >= number);
    this.go(index < 0 ? Infinity : index);
  }

  /**
   * Reports whether a step can be fetched, and must be.
   * @param {number} number
   */
  lacks(number) {
    return !!this.fetcher && number >= 1 && number <= this.list.total && !this.list.shown.some((step) => step.number === number);
  }

  /** @param {number} number */
  visit(number) {
    if (this.lacks(number)) this.fetcher?.(this.all, number);
    else this.goNear(number);
  }

  /** @param {1 | -1} way */
  move(way) {
    const next = this.present.number + (way > 0 ? 1 : -(this.present.covers ?? 1));
    if (this.lacks(next)) this.visit(next);
    else this.go(this.index + way);
  }

  /** @param {number} index is -1 if there is no such step */
  goIfFound(index) {
    if (index >= 0) this.go(index);
  }

  /**
   * @param {string} key
   * @returns {(() => void) | undefined}
   */
  actionOf(key) {
    const back = () => this.move(-1);
    const forward = () => this.move(1);
    // Elsewhere, the vertical arrows scroll the page.
    const inLanes = document.activeElement === this.lanes.node;
    return {
      arrowleft: back, k: back, arrowup: inLanes ? back : undefined,
      arrowright: forward, j: forward, arrowdown: inLanes ? forward : undefined,
      home: () => this.visit(1),
      end: () => this.visit(this.list.total),
      n: () => this.goIfFound(this.steps.findIndex((step, i) => step.key && i > this.index)),
      p: () => this.goIfFound(this.steps.findLastIndex((step, i) => step.key && i < this.index)),
      a: () => this.use(!this.all),
      f: () => this.sieve.toggle(this.sieve.method),
      "/": () => this.sieve.filter.focus(),
    }[key];
  }
}

/** @param {StepList} list */
function tally(list) {
  return element("span", "tally", list.total.toLocaleString("en"));
}
