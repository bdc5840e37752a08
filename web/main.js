/** The whole page: one entry, and a list to pick from if there are several. */
class Page {
  /** @param {Results} results */
  constructor(results) {
    this.results = results;
    this.index = 0;
    /** @type {Stepper | undefined} */
    this.stepper = undefined;
    this.main = element("main", "");
    this.choices = results.entries.map((entry, index) => button(`choice ${entry.verdict}`, [
      element("span", "name", entry.name),
      element("span", "aside", entry.failure?.headline ?? entry.verdict),
    ], entry.name, () => this.open(index)));
    this.picker = element("nav", "", element("p", "totals", totals(results.entries)), this.choices);
    if (this.choices.length > 1) document.body.append(this.picker);
    document.body.append(this.main);
    if (!this.choices.length) fill(this.main, element("div", "screen", element("h1", "", "Nothing was checked")));
    document.addEventListener("keydown", (event) => this.press(event));
  }

  /** @param {number} index */
  open(index) {
    const entry = this.results.entries[index];
    if (!entry) return;
    this.index = index;
    this.choices.forEach((choice, i) => (choice.ariaCurrent = String(i === index)));
    document.title = `${[capitalize(entry.verdict), entry.name].filter(Boolean).join(": ")} · Sojourner`;
    const execution = entry.failure?.execution;
    const findings = new Findings(entry.failure?.findings ?? []);
    this.stepper = execution ? new Stepper(execution, this.results.sources, (steps) => findings.link(steps, (i) => this.stepper?.go(i))) : undefined;
    const searched = entry.verdict !== "skipped" && figures(entry);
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
    if (event.ctrlKey || event.metaKey || event.altKey) return;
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

document.addEventListener("DOMContentLoaded", () => {
  new Page(JSON.parse(document.getElementById("data")?.textContent ?? "")).open(0);
});
