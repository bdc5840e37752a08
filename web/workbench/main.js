import { button, element, fill } from "../viewer/dom.js";
import { ask, messageOf, runSearch } from "./api.js";
import { Editor } from "./editor.js";
import { Result } from "./result.js";
import { SearchForm } from "./search-form.js";
import { Stores } from "./stores.js";

const idleHint = "Choose a target, and press Start.";

/** The workbench: a side for asking, and tabs for what comes back. */
class Workbench {
  constructor() {
    this.form = new SearchForm((request) => this.search(request), (path) => this.edit(path));
    this.stores = new Stores((opening) => this.present(opening));
    this.editor = new Editor();
    /** @type {Result | undefined} */
    this.result = undefined;
    this.folder = element("p", "folder note");
    this.side = element("div", "side-body");
    this.modes = ["Search", "Traces"].map((name, i) => button(name.toLowerCase(), name, "", () => this.useMode(i)));
    this.tabs = element("div", "tabs");
    this.problem = Object.assign(element("p", "error"), { role: "alert" });
    this.hint = element("strong", "", idleHint);
    this.content = element("div", "content", element("div", "missing", this.hint, element("p", "", "The search stops if you close this tab.")));
    document.body.append(
      element("aside", "", element("h1", "", "Sojourner"), this.folder, element("div", "buttons switch modes", this.modes), this.side),
      element("div", "bench", this.tabs, this.problem, this.content));
    this.useMode(0);
  }

  /** @param {number} mode */
  async useMode(mode) {
    this.modes.forEach((choice, i) => (choice.ariaPressed = String(i === mode)));
    fill(this.side, [this.form, this.stores][mode].node);
    try {
      /** @type {Listing} */
      const listing = await ask("folder");
      this.folder.textContent = listing.folder;
      this.form.offer(listing);
      this.stores.offer(listing);
    } catch (error) {
      this.complain(error);
    }
  }

  /** @param {unknown} error */
  complain(error) {
    this.problem.textContent = messageOf(error);
  }

  /** @param {{args: string[], graph: boolean}} request */
  async search(request) {
    this.form.setRunning(true);
    this.hint.textContent = "Searching…";
    await this.present(this.editor.save().then(() => runSearch(request, (progress) => this.form.show(progress))));
    this.hint.textContent = idleHint;
    this.form.setRunning(false);
  }

  /** @param {Promise<View>} coming */
  async present(coming) {
    this.complain("");
    this.content.ariaBusy = "true";
    try {
      const view = await coming;
      this.result?.viewer.close();
      this.result = new Result(view, (error) => this.complain(error));
      this.show(0);
      if (view.results.entries.length) this.result.viewer.start();
    } catch (error) {
      this.complain(error);
    }
    this.content.ariaBusy = null;
  }

  /** @param {string} path */
  edit(path) {
    this.complain("");
    this.editor.open(path).then(() => this.show(-1), (error) => this.complain(error));
  }

  /** @param {number} index counts from the end if it is negative */
  show(index) {
    const tabs = this.result?.tabs() ?? [];
    if (this.editor.saved) tabs.push(["Editor", () => this.editor.node]);
    const chosen = tabs.at(index);
    fill(this.tabs, tabs.map((tab, i) => Object.assign(button("", tab[0], "", () => this.show(i)), { ariaPressed: String(tab === chosen), name: tab[0] })));
    fill(this.content, chosen?.[1]());
  }
}

new Workbench();
