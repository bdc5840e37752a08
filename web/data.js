// The data that internal/report/page embeds. An index of -1 means "none".

/**
 * @typedef {{entries: Entry[], sources: Record<string, string[]>}} Results
 * @typedef {{
 *   name: string, verdict: "violation" | "incomplete" | "verified" | "skipped", failure: Failure | null,
 *   neverEnds: boolean, stats: {states: number, transitions: number, instructions: number, seconds: number},
 *   gaps: {cause: string, advice: string, stack: Frame[]}[], races: {field: string, accesses: ThreadState[]}[],
 *   assumptions: string[], outcomes: string[], outcomesMet: number}} Entry
 * @typedef {{
 *   headline: string, message: string, inputs: string[], thrown: {class: string, message: string, stack: Frame[]}[],
 *   threads: ThreadState[], output: string, findings: Finding[], execution: Execution | null}} Failure
 * @typedef {{pattern: string, text: string, advice: string}} Finding
 * @typedef {{text: string, library: boolean}} Frame
 * @typedef {{name: string, doing: string, waitsFor: string, holds: string[], stack: Frame[]}} ThreadState
 * @typedef {{
 *   steps: StepList, allSteps: StepList, truncated: boolean, places: Place[], activations: Activation[],
 *   threads: {name: string, place: Timeline<number>, state: Timeline<string>}[],
 *   variables: {name: string, value: Timeline<{text: string, writer: number}>}[], variablesLeftOut: number,
 *   locks: {name: string, state: Timeline<{holders?: string, shared?: boolean, count?: string}>}[]}} Execution
 * @typedef {{shown: Step[], total: number}} StepList
 * @typedef {{
 *   number: number, moment: number, thread: number, place: number, deeds: string[], key?: boolean, fails?: boolean, loop?: boolean,
 *   findings?: number[], read?: number[], written?: number[], locked?: number[], stack?: number[], deeper?: boolean}} Step
 * @typedef {{label: string, method: string, source: string, line: number}} Place
 * @typedef {{call: string, place: number, library?: boolean, locals?: {name: string, value: string}[]}} Activation
 */

/**
 * @template T
 * @typedef {{from?: number[], values?: T[]}} Timeline
 */

/**
 * @template T
 * @param {Timeline<T>} timeline
 * @param {number} moment
 * @returns {T | undefined} undefined before its first value
 */
function valueAt({ from = [], values = [] }, moment) {
  return values[from.findLastIndex((start) => start <= moment)];
}
