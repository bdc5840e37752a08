import { element } from "./dom.js";

/**
 * A Swing program's windows, as a tree.
 * @param {Component[]} components
 * @returns {HTMLElement}
 */
export function componentTree(components) {
  return element("ul", "tree", components.map((component) => {
    const { target, name, text, hidden, disabled, children } = component;
    const label = [
      element("span", "target", target), element("strong", "", component.class),
      name && !name.startsWith("null.") && element("span", "name", name), text && element("span", "literal", `"${text}"`),
      hidden && element("span", "tag", "hidden"), disabled && element("span", "tag", "disabled"),
    ];
    if (!children.length) return element("li", "leaf", label);
    const branch = element("details", "", element("summary", "", label), componentTree(children));
    branch.open = !hidden && !component.class.includes("ScrollBar");
    return element("li", "", branch);
  }));
}
