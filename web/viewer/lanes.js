import { button, count, element, fill, reveal, threadChip, tinted } from "./dom.js";

/** Below this width in pixels, a lane shrinks to a rail and the steps are written beside the rails. */
const minLaneWidth = 100;
/** A step may reach over the lanes to its right. The last lane has none, so it gets this much. */
const lastLaneWidth = 276;
/** More threads than this share one rail. */
const maxRails = 32;

/** The steps, in a lane for each thread. */
export class Lanes {
  /**
   * @param {Execution} execution
   * @param {(index: number) => void} choose
   * @param {(number: number) => void} [visit] goes to a step that was left out
   */
  constructor(execution, choose, visit) {
    this.visit = visit;
    this.execution = execution;
    this.choose = choose;
    this.node = element("div", "lanes");
    this.node.tabIndex = 0;
    this.node.role = "listbox";
    this.node.ariaLabel = "Steps";
    this.head = element("div", "lane-names");
    /** @type {HTMLElement[]} */
    this.rows = [];
    /** @type {number[]} the thread of each lane */
    this.threads = [];
    this.present = 0;
    this.gutter = 0;
    new ResizeObserver(() => this.fit()).observe(this.node);
  }

  /**
   * @param {Step[]} shown
   * @param {number} total
   */
  list(shown, total) {
    this.gutter = 26 + 7 * Math.max(2, String(total).length);
    this.node.style.setProperty("--gutter", `${this.gutter}px`);
    this.threads = [...new Set(shown.filter((step) => !step.loop).map((step) => step.thread))].sort((a, b) => a - b);
    this.node.style.setProperty("--lanes", String(this.threads.length));
    fill(this.head, this.threads.map((thread) => element("div", "", threadChip(this.execution, thread))));
    this.rows = shown.map((step, index) => this.row(step, index));
    const rails = this.threads.map((thread) => tinted(element("i", ""), thread));
    const body = element("div", "lane-body", element("div", "rails", rails));
    shown.forEach((step, index) => {
      body.append(this.gap(shown[index - 1]?.number ?? 0, step.number - (step.covers ?? 1)), this.rows[index]);
    });
    body.append(this.gap(shown.at(-1)?.number ?? total, total));
    fill(this.node, this.head, body);
    this.fit();
  }

  /**
   * @param {number} after the step before it
   * @param {number} last
   */
  gap(after, last) {
    if (last <= after) return "";
    const text = `${count(last - after, "step")} left out`;
    return this.visit ? button("skipped-steps", text, "Go to their middle", () => this.visit?.(Math.ceil((after + 1 + last) / 2))) : element("div", "skipped-steps", text);
  }

  /**
   * @param {Step} step
   * @param {number} index
   */
  row(step, index) {
    const place = this.execution.places[step.place];
    const card = element("div", "card",
      element("div", "deeds", step.deeds.map((deed) => element("div", "", deed))),
      element("div", "place", threadChip(this.execution, step.thread), place?.label ?? "in the library"));
    const row = step.loop
      ? element("div", "step loop", `↻ ${step.deeds[0]}`)
      : tinted(element("div", "step", element("span", "number", String(step.number)), element("i", "dot"), card), step.thread);
    row.id = `step-${step.number}`;
    row.role = "option";
    row.classList.toggle("key", !!step.key);
    row.classList.toggle("fails", !!step.fails);
    row.style.setProperty("--lane", String(this.threads.indexOf(step.thread)));
    row.addEventListener("click", () => this.choose(index));
    return row;
  }

  fit() {
    const { length } = this.threads;
    const width = this.node.clientWidth;
    const lane = Math.min((width - this.gutter) / length, (width - this.gutter - lastLaneWidth) / Math.max(length - 1, 1));
    const rail = Math.min(22, (width * 0.44) / length);
    const layout = lane >= minLaneWidth ? "columns" : length <= maxRails && rail >= 7 ? "rails" : "list";
    const pitch = Math.floor({ columns: lane, rails: rail, list: 0 }[layout]);
    this.node.dataset.layout = layout;
    this.node.style.setProperty("--pitch", `${pitch}px`);
    this.node.classList.toggle("nameless", pitch < 12);
    this.revealPresent();
  }

  /** @param {number} present */
  show(present) {
    this.present = present;
    this.rows.forEach((row, index) => {
      row.classList.toggle("future", index > present);
      if (index === present || row.ariaSelected) row.ariaSelected = index === present ? "true" : null;
    });
    this.node.setAttribute("aria-activedescendant", this.rows[present].id);
    this.revealPresent();
  }

  revealPresent() {
    const row = this.rows[this.present];
    if (row) reveal(this.node, row, this.head.offsetHeight);
  }
}
