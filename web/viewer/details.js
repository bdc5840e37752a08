// What follows the steps: stacks, blocked threads, output, and all else that the search learned.

import { componentTree } from "./components.js";
import { count, element } from "./dom.js";
import { thrownText } from "./summary.js";

/** @param {Entry} entry */
export function details(entry) {
  const { failure, gaps, races, outcomes, outcomesMet, assumptions, sections, windows } = entry;
  const leftOut = outcomesMet - outcomes.length;
  return element("div", "details",
    failure && [
      detailSection("thrown", "Stack trace", failure.thrown.map((thrown, i) =>
        element("div", "item", element("pre", "", i > 0 && "Caused by: ", thrownText(thrown)), stackTrace(thrown.stack)))),
      detailSection("blocked", "Where the threads stand", failure.threads.map(threadState)),
      detailSection("actions", "What the user did", failure.actions.length ? [element("pre", "item", failure.actions.join("\n"))] : []),
      detailSection("output", "Output", failure.output ? [element("pre", "item", failure.output)] : []),
    ],
    detailSection("gaps", "What was left unexplored", gaps.map(({ cause, advice, stack }) =>
      element("div", "item", element("strong", "", cause), stackTrace(stack), element("p", "advice", advice)))),
    detailSection("races", "Data races", races.map(({ field, accesses }) =>
      element("div", "item", element("h3", "", field), accesses.map(threadState)))),
    detailSection("outcomes", `${entry.verdict === "verified" ? "Outcomes" : "Outcomes so far"} (${outcomesMet})`, [
      ...outcomes.map((outcome) => element("pre", "item", outcome || element("span", "note", "(no output)"))),
      ...(leftOut > 0 ? [element("p", "item note", `${count(leftOut, "more outcome")} left out; --json lists them all.`)] : []),
    ]),
    detailSection("windows", windowsTitle(entry), windows.length ? [element("div", "item", componentTree(windows))] : []),
    sections.map(({ title, text }) => detailSection("section", title, [element("pre", "item", text)])),
    detailSection("assumptions", "Assumptions", assumptions.map((assumption) => element("p", "item", assumption))));
}

/** @param {Entry} entry */
export function windowsTitle(entry) {
  return entry.failure ? "The windows at the failure" : "The windows as the user first found them";
}

/**
 * @param {string} className
 * @param {string} title
 * @param {HTMLElement[]} items
 */
function detailSection(className, title, items) {
  return items.length > 0 && element("section", `pane ${className}`, element("header", "", element("h2", "", title)), items);
}

/** @param {ThreadState} thread */
function threadState({ name, doing, waitsFor, holds, stack }) {
  const facts = [waitsFor && `held up by ${waitsFor}`, holds.length && `holds ${holds.join(", ")}`].filter(Boolean).join("; ");
  return element("div", "item",
    element("p", "", element("strong", "", name || "(unnamed)"), " ", doing, facts && element("span", "facts", ` (${facts})`)),
    stackTrace(stack));
}

/**
 * Folds each run of library frames.
 * @param {Frame[]} stack
 */
function stackTrace(stack) {
  /** @type {Frame[][]} */
  const runs = [];
  stack.forEach((frame, i) => {
    if (frame.library && stack[i - 1]?.library) runs[runs.length - 1].push(frame);
    else runs.push([frame]);
  });
  return element("div", "stack", runs.map((run) => {
    const lines = run.map(({ text, library }) => element("div", library ? "library" : "", text));
    return run.length > 1 ? element("details", "library", element("summary", "", count(run.length, "library frame")), lines) : lines[0];
  }));
}
