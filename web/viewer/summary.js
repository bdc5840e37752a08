// The top of the page: the verdict, and its cause.

import { button, capitalize, element, fill } from "./dom.js";

const maxStepLinks = 8;

/** @param {Entry} entry */
function headline(entry) {
  if (entry.failure) return capitalize(entry.failure.headline);
  return {
    verified: "Every execution was covered, and none fails",
    incomplete: "No violation was found, but some executions were not explored",
    skipped: "The test is disabled, or its assumptions never hold",
    violation: "An execution fails",
  }[entry.verdict];
}

/** @param {Entry} entry */
export function banner(entry) {
  const thrown = entry.failure?.thrown[0];
  const detail = thrown ? thrownText(thrown) : capitalize(entry.failure?.message ?? "");
  return element("header", "banner",
    element("div", "subject", element("span", `badge ${entry.verdict}`, entry.verdict), element("span", "name", entry.name), element("span", "brand", "Sojourner")),
    element("h1", "", headline(entry)),
    detail && element("p", thrown ? "detail thrown" : "detail", detail),
    !!entry.failure?.inputs.length && element("p", "detail", "Inputs: ", element("code", "", entry.failure.inputs.join(", "))),
    entry.neverEnds && element("p", "detail", "No execution ever ends: the program runs for ever, or drops each one."));
}

/** @param {{class: string, message: string}} thrown */
export function thrownText(thrown) {
  return thrown.message ? `${thrown.class}: ${thrown.message}` : thrown.class;
}

/** The findings, each with links to the steps that show it. */
export class Findings {
  /** @param {Finding[]} findings */
  constructor(findings) {
    this.links = findings.map(() => element("span", "links"));
    this.node = element("div", "findings", findings.map(({ pattern, text, advice }, i) => element("section", "finding",
      element("header", "", element("h2", "", capitalize(pattern)), this.links[i]),
      element("p", "", text),
      advice && advice !== findings[i - 1]?.advice && element("p", "advice", advice))));
  }

  /**
   * @param {Step[]} steps
   * @param {(index: number) => void} go
   */
  link(steps, go) {
    this.links.forEach((links, finding) => {
      const named = steps.flatMap((step, index) => (step.findings?.includes(finding) ? [index] : []));
      fill(links, named.length > 0 && (named.length > 1 ? "steps" : "step"),
        named.slice(0, maxStepLinks).map((index) => button("", String(steps[index].number), "Go to this step", () => go(index))),
        named.length > maxStepLinks && "…");
    });
  }
}

/** @param {Entry} entry */
export function figures({ stats }) {
  const figure = (/** @type {string} */ value, /** @type {string} */ name) => element("div", "", element("strong", "", value), name);
  return element("div", "figures",
    figure(stats.states.toLocaleString("en"), "states"),
    figure(stats.transitions.toLocaleString("en"), "transitions"),
    figure(stats.instructions.toLocaleString("en"), "instructions"),
    figure(stats.seconds.toFixed(2), "seconds"));
}
