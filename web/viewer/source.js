import { element, fill, reveal, threadChip, tinted } from "./dom.js";
import { highlight } from "./highlight.js";
import { valueAt } from "./timeline.js";

const maxChipsOnLine = 2;

/** The source at the present step, and where the other threads stand in it. */
export class SourcePane {
  /**
   * @param {Execution} execution
   * @param {Record<string, string[]>} sources
   */
  constructor(execution, sources) {
    this.execution = execution;
    this.sources = sources;
    this.title = element("span", "path");
    this.method = element("span", "method");
    this.body = element("div", "source");
    this.node = element("section", "pane source-pane", element("header", "", this.title, this.method), this.body);
    /** @type {Map<string, HTMLElement>} */
    this.listings = new Map();
    new ResizeObserver(() => this.revealPresent()).observe(this.body);
  }

  /**
   * @param {Step} step
   * @param {number} at the step's place, or that of one of its callers
   */
  show(step, at = step.place) {
    const place = this.execution.places[at];
    this.title.textContent = place?.source || place?.label || "In the library";
    this.method.textContent = place?.source ? place.method : "";
    if (!place?.source) return fill(this.body, missingSource(place));
    const listing = this.listing(place.source);
    if (!listing.isConnected) fill(this.body, listing);
    for (const mark of listing.querySelectorAll(".standing")) mark.remove();
    listing.querySelector(".present")?.classList.remove("present");
    tinted(/** @type {HTMLElement} */ (listing.children[place.line - 1]), step.thread).classList.add("present");
    for (const [line, threads] of this.standing(step, place)) {
      const chips = threads.slice(0, maxChipsOnLine).map((thread) => threadChip(this.execution, thread));
      if (threads[0] === step.thread) chips[0].classList.add("solid");
      const more = threads.length - chips.length;
      listing.children[line - 1].append(element("span", "standing", chips, more > 0 && element("span", "more", `+${more}`)));
    }
    this.revealPresent();
  }

  revealPresent() {
    const present = this.body.querySelector(".present");
    if (present) reveal(this.body, present);
  }

  /**
   * @param {Step} step
   * @param {Place} place
   * @returns {Map<number, number[]>} the threads on each line of the place's file
   */
  standing(step, place) {
    const lines = new Map([[place.line, [step.thread]]]);
    this.execution.threads.forEach((thread, index) => {
      const at = this.execution.places[valueAt(thread.place, step.moment) ?? -1];
      if (index !== step.thread && at?.source === place.source) lines.set(at.line, [...(lines.get(at.line) ?? []), index]);
    });
    return lines;
  }

  /** @param {string} file */
  listing(file) {
    const listing = this.listings.get(file) ?? element("div", "listing",
      highlight(this.sources[file]).map((code, i) => element("div", "line", element("span", "number", String(i + 1)), code)));
    this.listings.set(file, listing);
    return listing;
  }
}

/** @param {Place | undefined} place */
function missingSource(place) {
  if (!place) return element("div", "missing", element("p", "", "The library took this step, outside any code of the program."));
  const code = (/** @type {string} */ text) => element("code", "", text);
  const advice = place.line > 0
    ? ["The source of this method was not found. To see it, give ", code("--sourcepath"), " the folder of your sources."]
    : ["This class has no line numbers. Compile it with ", code("javac -g"), ", and give ", code("--sourcepath"), " the folder of your sources."];
  return element("div", "missing", element("strong", "", place.method), element("p", "", advice));
}
