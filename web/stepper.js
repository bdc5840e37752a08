/** Steps through an execution, and keeps the panes at the same step. */
class Stepper {
  /**
   * @param {Execution} execution
   * @param {Record<string, string[]>} sources
   * @param {(steps: Step[]) => void} listed is told when the list of steps changes
   */
  constructor(execution, sources, listed) {
    this.execution = execution;
    this.listed = listed;
    this.lanes = new Lanes(execution, (index) => this.go(index));
    this.source = new SourcePane(execution, sources);
    this.values = new ValuesPane(execution, (place) => this.source.show(this.list.shown[this.index], place));
    this.list = execution.steps.total ? execution.steps : execution.allSteps;
    this.index = 0;
    this.position = element("output", "position");
    this.note = element("p", "note");
    this.backwards = [button("first", "", "First step (Home)", () => this.go(0)), button("back", "", "Back (←)", () => this.go(this.index - 1))];
    this.forwards = [button("forward", "", "Forward (→)", () => this.go(this.index + 1)), button("last", "", "Last step (End)", () => this.go(Infinity))];
    this.switches = [
      button("relevant", ["Relevant ", tally(execution.steps)], "The steps that the failure depends on (A)", () => this.use(execution.steps)),
      button("all", ["All ", tally(execution.allSteps)], "All steps that threads could observe (A)", () => this.use(execution.allSteps)),
    ];
    const toolbar = element("header", "toolbar",
      element("div", "buttons moves", this.backwards, this.forwards), this.position, element("div", "buttons switch", this.switches));
    const key = (/** @type {string} */ name) => element("kbd", "", name);
    const legend = element("footer", "",
      element("span", "", element("i", "dot"), "key step"),
      element("span", "keys", key("←"), key("→"), "step"),
      element("span", "keys", key("P"), key("N"), "key steps"),
      element("span", "keys", key("A"), "all steps"));
    this.node = element("div", "stepper", element("section", "pane steps-pane", toolbar, this.note, this.lanes.node, legend), this.source.node, this.values.node);
  }

  /** Opens at the first key step. The node must be in the page by now. */
  start() {
    this.render();
    this.go(this.list.shown.findIndex((step) => step.key));
  }

  render() {
    const { shown, total } = this.list;
    this.switches[0].ariaPressed = String(this.list === this.execution.steps);
    this.switches[1].ariaPressed = String(this.list === this.execution.allSteps);
    fill(this.note,
      this.execution.truncated && "The execution was too long to record whole, so its start is missing. ",
      shown.length < total && `This page holds ${shown.length.toLocaleString("en")} of ${count(total, "step")}: the first, the key steps and the last.`);
    this.lanes.list(this.list);
    this.listed(shown);
  }

  /**
   * Changes the list, and stays at the same step or the nearest before it.
   * @param {StepList} list
   */
  use(list) {
    if (!list.total) return;
    const { moment, thread, place } = this.list.shown[this.index];
    this.list = list;
    this.render();
    // The same step may end later in the other list, having more deeds there.
    const next = list.shown.findIndex((step) => step.moment >= moment);
    const same = list.shown[next]?.thread === thread && list.shown[next].place === place;
    this.go(same ? next : list.shown.findLastIndex((step) => step.moment <= moment));
  }

  /** @param {number} index */
  go(index) {
    const last = this.list.shown.length - 1;
    this.index = Math.max(0, Math.min(index, last));
    const step = this.list.shown[this.index];
    this.position.textContent = `Step ${step.number.toLocaleString("en")} of ${this.list.total.toLocaleString("en")}`;
    for (const move of this.backwards) move.ariaDisabled = String(this.index === 0);
    for (const move of this.forwards) move.ariaDisabled = String(this.index === last);
    this.lanes.show(this.index);
    this.source.show(step);
    this.values.show(step);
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
    const { steps, allSteps } = this.execution;
    const back = () => this.go(this.index - 1);
    const forward = () => this.go(this.index + 1);
    // Elsewhere, the vertical arrows scroll the page.
    const inLanes = document.activeElement === this.lanes.node;
    return {
      arrowleft: back, k: back, arrowup: inLanes ? back : undefined,
      arrowright: forward, j: forward, arrowdown: inLanes ? forward : undefined,
      home: () => this.go(0),
      end: () => this.go(Infinity),
      n: () => this.goIfFound(this.list.shown.findIndex((step, i) => step.key && i > this.index)),
      p: () => this.goIfFound(this.list.shown.findLastIndex((step, i) => step.key && i < this.index)),
      a: () => this.use(this.list === steps ? allSteps : steps),
    }[key];
  }
}

/** @param {StepList} list */
function tally(list) {
  return element("span", "tally", list.total.toLocaleString("en"));
}
