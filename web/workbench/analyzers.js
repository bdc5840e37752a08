import { element } from "../viewer/dom.js";
import { ask, messageOf } from "./api.js";
import { dropDown, formOf, textBox, wordsOf } from "./controls.js";

/**
 * Runs the analyzers on the failure that is open.
 * @param {View} view
 * @param {Failure | null} failure
 */
export function analyzerView({ id, analyzers }, failure) {
  const [name, include] = [dropDown("analyzer", analyzers.map(([name]) => name)), textBox("include", "Classes or members, such as Cart.*")];
  const [summary, answer] = [element("span", "note"), element("pre", "item answer")];
  let latest = 0;
  const run = async () => {
    const mine = ++latest;
    summary.textContent = analyzers[name.selectedIndex][1];
    const text = await ask("analyze", { result: id, failure: failure?.index ?? -1, name: name.value, include: wordsOf(include.value) }).catch(messageOf);
    if (mine === latest) answer.textContent = text;
  };
  name.value = failure?.headline === "deadlock" ? "deadlock" : "slice";
  name.addEventListener("change", run);
  run();
  return element("section", "pane analyzers", element("header", "", formOf("", run, name, include, element("button", "action", "Run")), summary), answer);
}
