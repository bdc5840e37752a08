/**
 * @template T
 * @param {Timeline<T>} timeline
 * @param {number} moment
 * @returns {T | undefined} undefined before its first value
 */
export function valueAt({ from = [], values = [] }, moment) {
  return values[from.findLastIndex((start) => start <= moment)];
}
