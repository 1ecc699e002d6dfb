// Draws the standard military symbol (APP-6, MIL-STD-2525) on each counter that has a code.

import ms from "milsymbol";
import { all } from "../shared/dom";
import { shape } from "./shapes";

/** The room on a counter's face, which is 100 across. */
const [WIDTH, HEIGHT] = [84, 62];

const drawn = new Map<string, Node | undefined>();

/** A code that the standard lacks leaves the server's own picture. */
export function drawSymbols(within: Element) {
  for (const place of all("[data-sidc]", within)) {
    const code = place.dataset.sidc ?? "";
    if (!drawn.has(code)) drawn.set(code, symbolFor(code));
    const symbol = drawn.get(code);
    if (symbol) place.replaceChildren(symbol.cloneNode(true));
  }
}

function symbolFor(code: string) {
  const symbol = new ms.Symbol(code.padEnd(15, "-"), {
    monoColor: "currentColor",
    fill: false,
    infoFields: false,
    strokeWidth: 9,
  });
  if (!symbol.isValid()) return undefined;
  const svg = new DOMParser().parseFromString(symbol.asSVG(), "image/svg+xml").documentElement;
  // The standard's finest lines would be lost on a counter.
  for (const fine of all('[stroke-width="3"]:not(text)', svg)) fine.setAttribute("stroke-width", "8");
  const [x, y, width, height] = (svg.getAttribute("viewBox") ?? "").split(" ").map(Number);
  const scale = Math.min(WIDTH / width, HEIGHT / height);
  const transform = `translate(50 50) scale(${scale}) translate(${-x - width / 2} ${-y - height / 2})`;
  return shape("g", { class: "standard", transform }, ...svg.children);
}
