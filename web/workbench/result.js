import { componentTree } from "../viewer/components.js";
import { windowsTitle } from "../viewer/details.js";
import { element } from "../viewer/dom.js";
import { Viewer } from "../viewer/viewer.js";
import { analyzerView } from "./analyzers.js";
import { ask } from "./api.js";
import { coverageView } from "./coverage.js";
import { graphView } from "./graph.js";

/** @typedef {[name: string, make: () => HTMLElement]} Tab */

/**
 * @param {string} className
 * @param {string} title
 * @param {Child[]} items
 */
function titledPane(className, title, ...items) {
  return element("section", `pane ${className}`, element("header", "", element("h2", "", title)), items);
}

/** The views of a search's result, or of a stored trace. */
export class Result {
  /**
   * @param {View} view
   * @param {(error: unknown) => void} complain
   */
  constructor(view, complain) {
    this.view = view;
    this.root = element("div", "viewer");
    this.viewer = new Viewer(this.root, view.results, (failure, all, around) =>
      ask("steps", { result: view.id, failure, all, around }).catch((error) => void complain(error)));
  }

  get entry() {
    return this.view.results.entries[this.viewer.index];
  }

  /** @returns {Tab[]} those that have something to show */
  tabs() {
    const { text, coverage, covered, graph, results: { entries } } = this.view;
    /** @type {[unknown, ...Tab][]} */
    const all = [
      [entries.length, entries[0]?.failure ? "Counterexample" : "Verdict", () => this.root],
      [text, "Report", () => titledPane("report", entries.length ? "The report" : "Nothing was checked", element("pre", "item", text))],
      [entries.length && text, "Output", () => this.output()],
      [coverage, "Coverage", () => coverageView(/** @type {Coverage} */ (coverage), covered)],
      [entries.some((entry) => entry.windows.length), "Components", () => this.components()],
      [graph, "State graph", () => graphView(/** @type {Graph} */ (graph))],
      [entries.some((entry) => entry.failure?.execution), "Analyzers", () => analyzerView(this.view, this.entry.failure)],
    ];
    return all.filter(([present]) => present).map(([, name, make]) => [name, make]);
  }

  output() {
    const { failure, outcomes } = this.entry;
    const none = failure ? "It printed nothing." : "A search has many executions. Tick “List the outputs” to see what they print.";
    const texts = (failure ? [failure.output].filter(Boolean) : outcomes).map((text) => element("pre", "item", text || "(no output)"));
    return titledPane("printed", failure ? "What the failing execution printed" : "What the executions printed", ...texts, !texts.length && element("p", "item note", none));
  }

  components() {
    return titledPane("windows", windowsTitle(this.entry), element("div", "item", componentTree(this.entry.windows)));
  }
}
