import { element } from "./dom.js";

const javaKeywords = new Set(
  `abstract assert boolean break byte case catch char class continue default do double else enum extends false final
  finally float for if implements import instanceof int interface long native new null package private protected public
  record return short static super switch synchronized this throw throws transient true try var void volatile while`.split(/\s+/),
);
const javaToken = /(\/\/.*|\/\*[^]*?(?:\*\/|$))|("""[^]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\b\d[\w.]*)|([\w$]+)|[^]/g;

/**
 * Colours Java source.
 * @param {string[]} lines
 * @returns {HTMLElement[]} one for each line
 */
export function highlight(lines) {
  const coloured = [element("code", "")];
  let plain = "";
  const flush = () => {
    coloured[coloured.length - 1].append(plain);
    plain = "";
  };
  for (const [token, comment, literal, word] of lines.join("\n").matchAll(javaToken)) {
    const kind = comment ? "comment" : literal ? "literal" : javaKeywords.has(word) ? "keyword" : "";
    token.split("\n").forEach((piece, i) => {
      if (i > 0 || kind) flush();
      if (i > 0) coloured.push(element("code", ""));
      if (kind) coloured[coloured.length - 1].append(element("span", kind, piece));
      else plain += piece;
    });
  }
  flush();
  // A line that wraps goes on below its own start.
  coloured.forEach((code, i) => code.style.setProperty("--hang", `${Math.min(lines[i].search(/\S|$/), 16) + 2}ch`));
  return coloured;
}
