import { button, count, element, fill } from "../viewer/dom.js";
import { ask, messageOf } from "./api.js";
import { formOf, labelled, textBox } from "./controls.js";

/** The stored traces: files in the folder, and the stores of a trace server. */
export class Stores {
  /** @param {(opening: Promise<View>) => void} open */
  constructor(open) {
    this.open = open;
    this.server = textBox("server", "http://127.0.0.1:7878");
    this.token = Object.assign(textBox("token", "if it needs one"), { type: "password" });
    this.files = element("div", "stores");
    this.remote = element("div", "stores");
    this.node = formOf("traces", () => this.browse(),
      element("h2", "", "In this folder"), this.files, element("h2", "", "On a trace server"),
      labelled("Address", this.server), labelled("Token", this.token), element("button", "action browse", "List its traces"), this.remote);
  }

  /** @param {Listing} listing */
  offer({ stores }) {
    fill(this.files, stores.map((path) => this.choice(path, path, "")), !stores.length && element("p", "note", "None. Give a search --trace FILE.db to store one."));
  }

  /**
   * @param {string} place
   * @param {string} name
   * @param {string} aside
   */
  choice(place, name, aside) {
    const open = () => this.open(ask("open", { place, token: this.token.value }));
    return Object.assign(button("choice violation", [element("span", "name", name), element("span", "aside", aside)], place, open), { type: "button" });
  }

  async browse() {
    try {
      /** @type {RemoteStore[]} */
      const stores = await ask("stores", { place: this.server.value.trim() || this.server.placeholder, token: this.token.value });
      fill(this.remote, !stores.length && element("p", "note", "It has none yet."), stores.map(({ url, received, traces, error }) => this.choice(url,
        traces?.map((trace) => `${trace.program}: ${trace.exception || trace.failure}`).slice(0, 3).join(", ") || error || "no trace",
        `${new Date(received).toLocaleString()}, ${count((traces ?? []).reduce((sum, trace) => sum + trace.events, 0), "event")}`)));
    } catch (error) {
      fill(this.remote, element("p", "error", messageOf(error)));
    }
  }
}
