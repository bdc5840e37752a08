// Every node is made here, and a string only ever becomes a text node.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Child | Child[])[]} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  fill(made, ...children);
  return made;
}

/**
 * @param {Element} parent
 * @param {(Child | Child[])[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren();
  for (const child of children.flat()) if (child) parent.append(child);
}

/**
 * @param {string} className
 * @param {Child | Child[]} content
 * @param {string} title
 * @param {() => void} action
 */
export function button(className, content, title, action) {
  const made = element("button", className, content);
  made.title = title;
  made.addEventListener("click", action);
  return made;
}

/**
 * Gives a node its thread's colour. The golden ratio keeps neighbours apart, however many there are.
 * The hues from red to yellow are left for failures and key steps.
 * @template {HTMLElement | SVGElement} T
 * @param {T} node
 * @param {number} thread
 */
export function tinted(node, thread) {
  node.classList.add("tinted");
  node.style.setProperty("--hue", String(130 + 220 * ((0.57 + thread * 0.618) % 1)));
  return node;
}

/**
 * @param {Execution} execution
 * @param {number} thread
 */
export function threadChip(execution, thread) {
  const name = execution.threads[thread].name || "(unnamed)";
  const chip = tinted(element("span", "chip", name), thread);
  chip.title = name;
  return chip;
}

/**
 * Scrolls a pane, and never the page, until a node is clear of its edges.
 * @param {HTMLElement} pane
 * @param {Element} node
 * @param {number} covered the height of what sticks to the pane's top
 */
export function reveal(pane, node, covered = 0) {
  const frame = pane.getBoundingClientRect();
  const box = node.getBoundingClientRect();
  const top = frame.top + covered;
  if (box.top < top || box.bottom > frame.bottom - 24) {
    pane.scrollTop += box.top - top - Math.max(0, (frame.bottom - top - box.height) / 2);
  }
}

/**
 * @param {number} n
 * @param {string} noun
 */
export function count(n, noun) {
  return `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
}

/** @param {string} phrase */
export function capitalize(phrase) {
  return phrase.charAt(0).toUpperCase() + phrase.slice(1);
}
