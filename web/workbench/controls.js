import { button, element, fill } from "../viewer/dom.js";

/**
 * @param {string} name
 * @param {string} placeholder
 */
export function textBox(name, placeholder = "") {
  return Object.assign(element("input", ""), { name, placeholder, spellcheck: false, autocomplete: "off" });
}

/**
 * @param {string} name
 * @param {string[]} values
 */
export function dropDown(name, values) {
  return Object.assign(element("select", "", values.map((value) => new Option(value))), { name });
}

/**
 * Gives a text box a list to pick from.
 * @param {HTMLInputElement} box
 * @param {string[]} values
 */
export function suggest(box, values) {
  const list = box.list ?? Object.assign(document.body.appendChild(element("datalist", "")), { id: `${box.name}-list` });
  fill(list, values.map((value) => new Option(value)));
  box.setAttribute("list", list.id);
}

/**
 * @param {string} title
 * @param {Child[]} controls
 */
export function labelled(title, ...controls) {
  return element("label", "field", element("span", "", title), controls);
}

/**
 * @param {string} className
 * @param {() => void} submitted
 * @param {(Child | Child[])[]} children
 */
export function formOf(className, submitted, ...children) {
  const form = element("form", className, ...children);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submitted();
  });
  return form;
}

/**
 * A button that does not submit its form.
 * @param {string} className
 * @param {string} text
 * @param {() => void} action
 */
export function plainButton(className, text, action) {
  return Object.assign(button(`action ${className}`, text, "", action), { type: "button" });
}

/**
 * Splits at blanks, but for those in quotes.
 * @param {string} line
 */
export function wordsOf(line) {
  return (line.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
}

/** @param {string} word */
export function shellWord(word) {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
