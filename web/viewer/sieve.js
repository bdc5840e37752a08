import { button, count, element, fill } from "./dom.js";

/** Which steps are listed: those that match a filter, with the calls of some methods folded into one step each. */
export class Sieve {
  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    /** @type {Set<string>} */
    this.folded = new Set();
    this.filter = element("input", "filter");
    Object.assign(this.filter, { type: "search", placeholder: "Filter by thread, line or deed", ariaLabel: "Filter the steps" });
    this.filter.addEventListener("input", changed);
    this.folder = button("fold", "Fold call", "Show each call of this step's method as one step (F)", () => this.toggle(this.method));
    this.chips = element("span", "folded");
    this.method = "";
    this.node = element("div", "sieve", this.filter, this.chips, element("div", "buttons", this.folder));
  }

  /** @param {string} method */
  toggle(method) {
    if (!method) return;
    if (!this.folded.delete(method)) this.folded.add(method);
    fill(this.chips, [...this.folded].map((name) => button("", `${name} ×`, "Unfold", () => this.toggle(name))));
    this.changed();
  }

  /**
   * @param {Execution} execution
   * @param {Step} step the present one
   */
  show(execution, step) {
    this.method = step.fold ?? methodsOf(execution, step)[0] ?? "";
    this.folder.textContent = step.fold ? "Unfold call" : "Fold call";
    this.folder.ariaDisabled = String(!this.method);
  }

  /**
   * @param {Execution} execution
   * @param {Step[]} steps
   * @returns {Step[]}
   */
  apply(execution, steps) {
    const words = this.filter.value.toLowerCase().split(/\s+/).filter(Boolean);
    return this.fold(execution, steps).filter((step) => {
      const place = execution.places[step.place];
      const text = [execution.threads[step.thread]?.name, place?.label, place?.method, ...step.deeds].join("\n").toLowerCase();
      return words.every((word) => text.includes(word));
    });
  }

  /**
   * A switch to another thread is never folded away.
   * @param {Execution} execution
   * @param {Step[]} steps
   */
  fold(execution, steps) {
    /** @type {Step[]} */
    const folded = [];
    for (const step of steps) {
      const fold = methodsOf(execution, step).findLast((method) => this.folded.has(method));
      const last = folded.at(-1);
      const before = fold && last?.fold === fold && last.thread === step.thread && last.number + 1 === step.number ? folded.pop() : undefined;
      const covers = (before?.covers ?? 0) + 1;
      folded.push(!fold ? step : {
        ...step, fold, covers, deeds: [`▸ ${fold}: ${count(covers, "step")}`], key: step.key || before?.key, fails: step.fails || before?.fails,
        findings: [...(before?.findings ?? []), ...(step.findings ?? [])],
      });
    }
    return folded;
  }
}

/**
 * @param {Execution} execution
 * @param {Step} step
 * @returns {string[]} innermost first
 */
function methodsOf(execution, step) {
  return (step.stack ?? []).flatMap((index) => execution.places[execution.activations[index].place]?.method ?? []);
}
