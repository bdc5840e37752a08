import { capitalize, count, element, fill, tinted } from "../viewer/dom.js";

const [stateGap, layerGap, stateRadius, margin] = [46, 64, 11, 36];

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function shape(tag, attributes, ...children) {
  const made = /** @type {SVGElement} */ (document.createElementNS("http://www.w3.org/2000/svg", tag));
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * Puts each state in the layer of its distance from the root, below the middle of those that lead to it.
 * @param {Graph} graph
 */
function layOut({ states, edges }) {
  const points = states.map(() => ({ x: 0, y: -1 }));
  let widest = 1;
  let depth = 0;
  for (let layer = [0]; layer.length; depth++) {
    layer.forEach((state, i) => (points[state] = { x: (i - (layer.length - 1) / 2) * stateGap, y: depth * layerGap }));
    widest = Math.max(widest, layer.length);
    /** @type {Map<number, number[]>} */
    const pulls = new Map();
    for (const { from, to } of edges) {
      if (points[from].y >= 0 && points[to].y < 0) pulls.set(to, [...(pulls.get(to) ?? []), points[from].x]);
    }
    const middle = (/** @type {number[]} */ xs) => xs.reduce((a, b) => a + b) / xs.length;
    layer = [...pulls].sort((a, b) => middle(a[1]) - middle(b[1])).map(([state]) => state);
  }
  return { points, width: widest * stateGap + 4 * margin, height: (depth - 1) * layerGap + 2 * margin };
}

/**
 * An edge that does not go down bends, so that it clears the states in its way.
 * @param {{x: number, y: number}} from
 * @param {{x: number, y: number}} to
 * @param {number} twins the earlier edges between the same states
 */
function edgePath(from, to, twins) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  if (!length) return `M${from.x + 8} ${from.y - 8}c${28 + 8 * twins} -22 ${28 + 8 * twins} 38 3 18`;
  const bend = (to.y > from.y ? 0 : 24 + length / 5) + 16 * twins;
  const control = { x: (from.x + to.x) / 2 - ((to.y - from.y) / length) * bend, y: (from.y + to.y) / 2 + ((to.x - from.x) / length) * bend };
  const short = (stateRadius + 2) / Math.hypot(to.x - control.x, to.y - control.y);
  return `M${from.x} ${from.y}Q${control.x} ${control.y} ${to.x - (to.x - control.x) * short} ${to.y - (to.y - control.y) * short}`;
}

/** @param {Graph} graph */
export function graphView(graph) {
  const { points, width, height } = layOut(graph);
  const ways = element("div", "ways", element("p", "note", "Click a state to list its transitions."));
  /** @type {Map<string, number>} */
  const drawn = new Map();
  const edges = graph.edges.map(({ from, to, thread, label }) => {
    const twins = drawn.get(`${from} ${to}`) ?? 0;
    drawn.set(`${from} ${to}`, twins + 1);
    return tinted(shape("path", { d: edgePath(points[from], points[to], twins), "marker-end": "url(#arrow)" }, shape("title", {}, label)), thread);
  });
  const states = graph.states.map((kind, state) => {
    const node = shape("g", { class: `state ${kind === "end" ? "end" : kind && "failing"}`, transform: `translate(${points[state].x} ${points[state].y})` },
      shape("title", {}, kind || `state ${state}`), shape("circle", { r: stateRadius }), shape("text", {}, !kind ? String(state) : kind === "end" ? "✓" : "✕"));
    node.addEventListener("click", () => fill(ways, element("h3", "", kind ? capitalize(kind) : `State ${state}`),
      graph.edges.filter(({ from }) => from === state).map(({ to, thread, label }) => tinted(element("p", "", `${label} → ${graph.states[to] || to}`), thread))));
    return node;
  });
  const arrow = shape("marker", { id: "arrow", viewBox: "0 0 8 8", refX: 7, refY: 4, markerWidth: 5, markerHeight: 5, orient: "auto" }, shape("path", { d: "M0 0L8 4L0 8z" }));
  const threads = new Map(graph.edges.map(({ thread, name }) => [thread, name]));
  return element("section", "pane graph",
    element("header", "", element("h2", "", `${count(graph.states.length, "state")}, ${count(graph.edges.length, "transition")}`),
      [...threads].slice(0, 12).map(([thread, name]) => tinted(element("span", "chip", name), thread)),
      graph.leftOut > 0 && element("span", "note", `${count(graph.leftOut, "more transition")} did not fit.`)),
    element("div", "drawing", shape("svg", { width, height, viewBox: `${-width / 2} ${-margin} ${width} ${height}` }, arrow, ...edges, ...states)), ways);
}
