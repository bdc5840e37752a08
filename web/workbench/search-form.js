import { count, element, fill } from "../viewer/dom.js";
import { ask } from "./api.js";
import { dropDown, formOf, labelled, plainButton, shellWord, suggest, textBox, wordsOf } from "./controls.js";

const switchFlags = [
  ["races", "Data races fail"], ["livelock", "Livelocks fail"], ["all", "Find every violation"],
  ["outcomes", "List the outputs"], ["coverage", "Measure coverage"], ["graph", "Draw the state graph"],
];

/** The target and the options of a search, which make a command line. */
export class SearchForm {
  /**
   * @param {(request: {args: string[], graph: boolean}) => void} start
   * @param {(path: string) => void} edit
   */
  constructor(start, edit) {
    this.command = dropDown("command", ["check", "test", "chart"]);
    this.target = textBox("target", "Main.java, a class or a .jpf file");
    this.args = textBox("args");
    this.classPath = textBox("classpath", "found by itself");
    this.script = textBox("script", "an .es or .star file");
    this.order = dropDown("search", ["default", "auto", "dfs", "bfs", "guided", "random", "pct", "pos"]);
    this.limit = textBox("time-limit", "none");
    this.flags = textBox("flags", "--spurious, +key=value");
    this.switches = switchFlags.map(([name]) => Object.assign(element("input", ""), { type: "checkbox", name }));
    this.line = element("code", "command-line");
    this.start = element("button", "action primary start", "Start");
    this.stop = plainButton("stop", "Stop", () => ask("stop"));
    this.editTarget = plainButton("edit-target", "Edit", () => edit(this.target.value));
    this.editScript = plainButton("edit-script", "Edit", () => edit(this.script.value));
    this.progress = element("output", "progress");
    this.node = formOf("search", () => start({ args: this.words(), graph: this.isOn("graph") }),
      labelled("Target", this.target, this.editTarget),
      element("div", "pair", labelled("Command", this.command), labelled("Arguments", this.args)),
      labelled("Class path", this.classPath), labelled("Script", this.script, this.editScript),
      element("div", "pair", labelled("Order", this.order), labelled("Time limit", this.limit)),
      element("div", "switches", this.switches.map((box, i) => element("label", "", box, switchFlags[i][1]))),
      labelled("More flags", this.flags), element("div", "pair", this.start, this.stop), this.progress, this.line);
    this.node.addEventListener("input", () => this.update());
    this.setRunning(false);
  }

  /** @param {Listing} listing */
  offer({ target, targets, scripts }) {
    suggest(this.target, targets);
    suggest(this.script, scripts.filter((script) => !script.endsWith(".jpf")));
    this.target.value ||= target || (targets.length === 1 ? targets[0] : "");
    this.update();
  }

  /** @param {string} name */
  isOn(name) {
    return this.switches.some((box) => box.name === name && box.checked);
  }

  words() {
    const [target, script, args] = [this.target.value.trim(), this.script.value.trim(), wordsOf(this.args.value)];
    const command = target.endsWith(".jpf") ? "jpf" : this.command.value;
    const scriptFlag = script.endsWith(".star") ? "listener" : command === "chart" ? "script" : "ui-script";
    const values = { classpath: this.classPath.value, [scriptFlag]: script, search: this.order.value.replace("default", ""), "time-limit": this.limit.value };
    return [
      command, ...Object.entries(values).flatMap(([name, value]) => (value.trim() ? [`--${name}`, value.trim()] : [])),
      ...this.switches.filter((box) => box.checked && box.name !== "graph").map((box) => `--${box.name}`), ...wordsOf(this.flags.value),
      ...(target ? [target] : []), ...(args.length && command !== "test" ? ["--"] : []), ...args,
    ];
  }

  update() {
    this.line.textContent = ["sojourner", ...this.words()].map(shellWord).join(" ");
    this.editTarget.hidden = !this.target.value.endsWith(".jpf");
    this.editScript.hidden = !this.script.value;
  }

  /** @param {boolean} running */
  setRunning(running) {
    this.start.disabled = running;
    this.stop.disabled = !running;
    this.progress.hidden = !running;
  }

  /** @param {Progress} progress */
  show({ states, transitions, depth, seconds }) {
    fill(this.progress, element("i", "bar"),
      !seconds ? "Starting" : `${count(states, "state")}, ${count(transitions, "transition")}, depth ${depth.toLocaleString("en")}, ${seconds.toFixed(0)} s`);
  }
}
