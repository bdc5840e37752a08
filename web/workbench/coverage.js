import { button, capitalize, element, fill } from "../viewer/dom.js";
import { highlight } from "../viewer/highlight.js";

const measures = /** @type {const} */ (["instructions", "branches", "lines", "methods"]);

/**
 * The figures of each class, and the source of the one that is chosen.
 * @param {Coverage} coverage
 * @param {Record<string, string[] | null>} files
 */
export function coverageView({ complete, total, classes }, files) {
  const [title, source] = [element("h2", ""), element("div", "source")];
  /** @param {CoveredClass} chosen */
  const show = (chosen) => {
    const same = classes.filter(({ file }) => file === chosen.file);
    const [missed, partial] = [new Set(same.flatMap((c) => c.missedLines)), new Set(same.flatMap((c) => c.partLines))];
    const lines = files[chosen.file ?? ""];
    title.textContent = chosen.file ?? chosen.name;
    fill(source, !lines ? element("div", "missing", "The source was not found. Give --sourcepath its folder.") : element("div", "listing", highlight(lines).map((code, i) =>
      element("div", `line ${missed.has(i + 1) ? "missed" : partial.has(i + 1) ? "partial" : ""}`, element("span", "number", String(i + 1)), code))));
  };
  const table = element("table", "",
    element("tr", "", element("th", "", "Class"), measures.map((measure) => element("th", "", capitalize(measure)))),
    classes.map((c) => element("tr", "", element("td", "", button("link", c.name, "Show its source", () => show(c))), ratioCells(c))),
    element("tr", "total", element("td", "", "Total"), ratioCells(total)));
  if (classes.length) show(classes.find((c) => c.missedLines.length) ?? classes[0]);
  return element("div", "coverage",
    element("section", "pane", element("header", "", element("h2", "", complete ? "Coverage of all executions" : "Coverage so far")), table),
    element("section", "pane source-pane",
      element("header", "", title, element("span", "tag missed", "never ran"), element("span", "tag partial", "ran in part")), source));
}

/** @param {Figures} figures */
function ratioCells(figures) {
  return measures.map((measure) => {
    const { covered, total } = figures[measure];
    return element("td", "", `${covered}/${total}`, total > 0 && Object.assign(element("meter", ""), { max: total, value: covered }));
  });
}
