// The data that internal/report/page makes, and then that of internal/workbench. An index of -1 means "none".
// This file is no module, so every other sees its types.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @typedef {{entries: Entry[], sources: Record<string, string[]>}} Results
 * @typedef {{
 *   name: string, verdict: "violation" | "incomplete" | "verified" | "skipped", failure: Failure | null,
 *   neverEnds: boolean, stats: {states: number, transitions: number, instructions: number, seconds: number},
 *   gaps: {cause: string, advice: string, stack: Frame[]}[], races: {field: string, accesses: ThreadState[]}[],
 *   assumptions: string[], outcomes: string[], outcomesMet: number, sections: {title: string, text: string}[], windows: Component[]}} Entry
 * @typedef {{target: string, class: string, name: string, text: string, hidden: boolean, disabled: boolean, children: Component[]}} Component
 * @typedef {{
 *   index: number, headline: string, message: string, inputs: string[], actions: string[], thrown: {class: string, message: string, stack: Frame[]}[],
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
 *   findings?: number[], read?: number[], written?: number[], locked?: number[], stack?: number[], deeper?: boolean,
 *   fold?: string, covers?: number}} Step the viewer sets the last two, where one stands for several in a method
 * @typedef {{label: string, method: string, source: string, line: number}} Place
 * @typedef {{call: string, place: number, library?: boolean, locals?: {name: string, value: string}[]}} Activation
 */

/** @typedef {(all: boolean, around: number) => void} Fetcher asks for the steps around a number, which the page lacks */

/**
 * @template T
 * @typedef {{from?: number[], values?: T[]}} Timeline
 */

/**
 * @typedef {{
 *   id: number, status: number, text: string, results: Results, analyzers: [name: string, summary: string][],
 *   coverage: Coverage | null, covered: Record<string, string[] | null>, graph: Graph | null}} View
 * @typedef {{states: number, transitions: number, depth: number, seconds: number}} Progress
 * @typedef {{folder: string, target: string, targets: string[], scripts: string[], stores: string[]}} Listing
 * @typedef {{path: string, text: string, version: string}} Script
 * @typedef {{url: string, received: string, error?: string, traces: {program: string, failure: string, exception: string, events: number}[] | null}} RemoteStore
 * @typedef {Record<"instructions" | "branches" | "lines" | "methods", {covered: number, total: number}>} Figures
 * @typedef {Figures & {name: string, file?: string, missedLines: number[], partLines: number[]}} CoveredClass
 * @typedef {{complete: boolean, total: Figures, classes: CoveredClass[]}} Coverage
 * @typedef {{states: string[], edges: {from: number, to: number, thread: number, name: string, label: string}[], leftOut: number}} Graph
 */
