import { details } from "./details.js";
import { button, capitalize, count, element, fill, reveal } from "./dom.js";
import { Stepper } from "./stepper.js";
import { banner, figures, Findings } from "./summary.js";

/** @typedef {(failure: number, all: boolean, around: number) => Promise<{execution: Execution, sources: Record<string, string[]>} | undefined>} StepSource */

/** Shows one entry, and a list to pick from if there are several. */
export class Viewer {
  /**
   * @param {HTMLElement} root
   * @param {Results} results
   * @param {StepSource} [stepSource] gives the steps that the results leave out
   */
  constructor(root, results, stepSource) {
    this.results = results;
    this.stepSource = stepSource;
    this.closing = new AbortController();
    this.index = 0;
    /** @type {Stepper | undefined} */
    this.stepper = undefined;
    this.main = element("main", "");
    this.choices = results.entries.map((entry, index) => button(`choice ${entry.verdict}`, [
      element("span", "name", entry.name),
      element("span", "aside", entry.failure?.headline ?? entry.verdict),
    ], entry.name, () => this.open(index)));
    this.picker = element("nav", "", element("p", "totals", totals(results.entries)), this.choices);
    if (this.choices.length > 1) root.append(this.picker);
    root.append(this.main);
    if (!this.choices.length) fill(this.main, element("div", "screen", element("h1", "", "Nothing was checked")));
  }

  /** The root must be in the page by now. */
  start() {
    document.addEventListener("keydown", (event) => this.press(event), { signal: this.closing.signal });
    this.open(0);
  }

  close() {
    this.closing.abort();
  }

  /** @type {Fetcher} */
  fetchSteps = async (all, around) => {
    const { stepper } = this;
    const more = await this.stepSource?.(this.results.entries[this.index].failure?.index ?? -1, all, around);
    Object.assign(this.results.sources, more?.sources);
    if (more) stepper?.take(more.execution, around);
  };

  /** @param {number} index */
  open(index) {
    const entry = this.results.entries[index];
    if (!entry) return;
    this.index = index;
    this.choices.forEach((choice, i) => (choice.ariaCurrent = String(i === index)));
    document.title = `${[capitalize(entry.verdict), entry.name].filter(Boolean).join(": ")} · Sojourner`;
    const execution = entry.failure?.execution;
    const findings = new Findings(entry.failure?.findings ?? []);
    const listed = (/** @type {Step[]} */ steps) => findings.link(steps, (i) => this.stepper?.go(i));
    this.stepper = execution ? new Stepper(this.results.sources, { ...execution }, listed, this.stepSource && this.fetchSteps) : undefined;
    const searched = entry.verdict !== "skipped" && entry.stats.seconds > 0 && figures(entry);
    const unrecorded = entry.failure && element("p", "note", "No steps were recorded for this failure.");
    this.main.className = execution ? "" : "brief";
    fill(this.main,
      element("div", "screen", banner(entry), findings.node, this.stepper?.node ?? unrecorded),
      entry.failure ? [details(entry), searched] : [searched, details(entry)]);
    this.stepper?.start();
    reveal(this.picker, this.choices[index]);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const typing = event.target instanceof Element && event.target.matches("input, select, textarea");
    if (event.ctrlKey || event.metaKey || event.altKey || typing || !this.main.isConnected) return;
    const offset = { "[": -1, "]": 1 }[event.key];
    const action = offset ? () => this.open(this.index + offset) : this.stepper?.actionOf(event.key.toLowerCase());
    if (!action) return;
    event.preventDefault();
    action();
  }
}

/** @param {Entry[]} entries */
function totals(entries) {
  return [...new Set(entries.map((entry) => entry.verdict))].map((verdict) => {
    const n = entries.filter((entry) => entry.verdict === verdict).length;
    return verdict === "violation" ? count(n, verdict) : `${n} ${verdict}`;
  }).map((total) => total.replace(" ", "\u00a0")).join(", ");
}
