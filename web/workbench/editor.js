import { element } from "../viewer/dom.js";
import { ask, messageOf } from "./api.js";
import { plainButton } from "./controls.js";

/** Edits a .jpf file or a script. */
export class Editor {
  constructor() {
    /** @type {Script | undefined} as it is on disk */
    this.saved = undefined;
    this.title = element("h2", "");
    this.state = element("span", "note state");
    this.text = Object.assign(element("textarea", ""), { spellcheck: false, ariaLabel: "Text of the file" });
    this.text.addEventListener("input", () => this.say(this.isDirty() ? "Not saved yet. Start saves it too." : ""));
    this.node = element("section", "pane editor",
      element("header", "", this.title, this.state, plainButton("save", "Save", () => this.save().catch((error) => this.say(messageOf(error))))), this.text);
    addEventListener("beforeunload", (event) => this.isDirty() && event.preventDefault());
  }

  isDirty() {
    return !!this.saved && this.text.value !== this.saved.text.replace(/\r\n?/g, "\n");
  }

  /** @param {string} words */
  say(words) {
    this.state.textContent = words;
  }

  /** @param {string} path */
  async open(path) {
    if (this.isDirty() && !confirm(`Drop the changes to ${this.saved?.path}?`)) return;
    const script = (this.saved = await ask("read", { path }));
    this.title.textContent = path;
    this.text.value = script.text;
    this.say(script.version ? "" : "A new file");
  }

  async save() {
    if (!this.isDirty()) return;
    this.saved = await ask("write", { ...this.saved, text: this.text.value });
    this.say("Saved");
  }
}
