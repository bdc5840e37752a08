import { button, count, element, fill, reveal, threadChip } from "./dom.js";
import { valueAt } from "./timeline.js";

const byName = new Intl.Collator("en", { numeric: true });

/** The variables, locks and threads as the present step leaves them, and the stack of its thread. */
export class ValuesPane {
  /**
   * @param {Execution} execution
   * @param {(place: number) => void} showPlace
   */
  constructor(execution, showPlace) {
    this.execution = execution;
    this.showPlace = showPlace;
    this.shared = element("div", "column");
    this.own = element("div", "column");
    this.node = element("section", "pane values", this.shared, this.own);
  }

  /** @param {Step} step */
  show(step) {
    const leftOut = this.execution.variablesLeftOut;
    fill(this.shared,
      group("locks", "Locks", this.locks(step)),
      group("variables", "Variables", this.variables(step), "None has been used yet."),
      leftOut > 0 && element("p", "note", `${count(leftOut, "more variable")} left out.`));
    fill(this.own,
      group("calls", ["Stack of ", threadChip(this.execution, step.thread)], this.calls(step)),
      group("threads", "Threads", this.threads(step)));
    const touched = this.shared.querySelector(".written") ?? this.shared.querySelector(".read");
    if (touched) reveal(this.shared, touched);
  }

  /** @param {Step} step */
  variables(step) {
    return this.execution.variables.flatMap(({ name, value }, index) => {
      const now = valueAt(value, step.moment);
      if (!now) return [];
      const use = step.written?.includes(index) ? "written" : step.read?.includes(index) ? "read" : "";
      // An object is named after the variable that holds it, and "Shop.cart = cart" says nothing.
      if (!use && name.endsWith(`.${now.text}`)) return [];
      const before = use === "written" && valueAt(value, step.moment - 1);
      return element("div", `row ${use}`,
        element("span", "name", name),
        before && before.text !== now.text && element("span", "before", `${before.text} →`),
        element("span", "value", now.text),
        now.writer >= 0 && element("span", "aside", "by ", threadChip(this.execution, now.writer)));
    });
  }

  /** @param {Step} step */
  locks(step) {
    return this.execution.locks.flatMap(({ name, state }, index) => {
      const now = valueAt(state, step.moment);
      const used = step.locked?.includes(index);
      if (!now || (!now.holders && !now.count && !used)) return [];
      const holders = now.holders?.split(" ").map((thread) => threadChip(this.execution, Number(thread)));
      const changed = used && now !== valueAt(state, step.moment - 1);
      return element("div", `row ${changed ? "written" : used ? "read" : ""}`,
        element("span", "name", name),
        element("span", "aside", now.count ? `count ${now.count}` : !holders ? "free" : now.shared ? "shared by " : "held by ", holders));
    }).sort((a, b) => byName.compare(a.textContent, b.textContent));
  }

  /** @param {Step} step */
  calls(step) {
    const frames = (step.stack ?? []).map((index) => {
      const { call, place, library, locals = [] } = this.execution.activations[index];
      const title = [element("span", "name", call), element("span", "aside", this.execution.places[place]?.label)];
      return element("div", library ? "frame library" : "frame",
        place >= 0 ? button("row", title, "Show this line", () => this.showPlace(place)) : element("div", "row", title),
        locals.filter(({ name, value }) => name !== value).map(({ name, value }) => element("div", "row local", element("span", "name", name), element("span", "value", value))));
    });
    return step.deeper ? [...frames, element("p", "note", "Outer calls are left out.")] : frames;
  }

  /** @param {Step} step */
  threads(step) {
    const threads = this.execution.threads.map((thread, index) => ({ thread, index, state: valueAt(thread.state, step.moment) }));
    threads.sort((a, b) => Number(a.state === "ended") - Number(b.state === "ended"));
    return threads.flatMap(({ thread, index, state }) => {
      if (state === undefined) return [];
      const place = this.execution.places[index === step.thread ? step.place : valueAt(thread.place, step.moment) ?? -1];
      return element("div", "row", threadChip(this.execution, index), ` ${state} `, place && element("span", "aside", `at ${place.label}`));
    });
  }
}

/**
 * @param {string} className
 * @param {Child | Child[]} title
 * @param {HTMLElement[]} rows
 * @param {string} [whenEmpty] without it, an empty group is not shown
 */
function group(className, title, rows, whenEmpty) {
  if (!rows.length && !whenEmpty) return null;
  return element("div", className, element("h3", "", title), rows.length ? rows : element("p", "note", whenEmpty));
}
