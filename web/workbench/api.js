// The routes of internal/workbench. They are relative, so each request carries the page's token.

/**
 * @param {string} route
 * @param {object} request
 */
async function post(route, request) {
  const response = await fetch(`api/${route}`, { method: "POST", body: JSON.stringify(request) })
    .catch(() => Promise.reject(new Error("The workbench does not answer. Start sojourner ui again, and open its new address.")));
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/**
 * @param {string} route
 * @param {object} request
 * @returns {Promise<any>}
 */
export async function ask(route, request = {}) {
  return (await post(route, request)).json();
}

/**
 * @param {{args: string[], graph: boolean}} request
 * @param {(progress: Progress) => void} progressed
 * @returns {Promise<View>}
 */
export async function runSearch(request, progressed) {
  const reader = /** @type {ReadableStream<any>} */ ((await post("search", request)).body).pipeThrough(new TextDecoderStream()).getReader();
  for (let pending = "", part; !(part = await reader.read()).done;) {
    const lines = (pending + part.value).split("\n");
    pending = lines.pop() ?? "";
    for (const { progress, result } of lines.map((line) => JSON.parse(line))) {
      if (result) return result;
      progressed(progress);
    }
  }
  throw new Error("The workbench stopped before the search ended.");
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
