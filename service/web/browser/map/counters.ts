// Keeps counters and names legible at any zoom, and slides a counter to where it has moved.

import { all, isMotionWelcome } from "../shared/dom";
import { whenRedrawn } from "../shared/frames";
import { listed, squareOf } from "./finding";
import { clamp, type Point } from "./shapes";
import { drawSymbols } from "./symbols";
import type { Viewport } from "./viewport";

/** In ems of the page. Nothing grows by more than `MOST_GROWTH`, or it would bury its neighbours. */
const COUNTER_EMS = [2.1, 5];
const NAME_EMS = [0.72, 1.15];
const MOST_GROWTH = 1.1;
const MOST_SLIDING = 40;
/** On a smaller counter the caption can't be read, and gives its room to the symbol. */
const CAPTIONED_PIXELS = 28;

export function tendCounters(viewport: Viewport) {
  let em = 16;

  function legible(size: number, [least, most]: number[]) {
    const unit = em / viewport.scale;
    return Math.min(clamp(size, least * unit, most * unit), size * MOST_GROWTH);
  }

  function resize(node: HTMLElement) {
    if (node.matches(".name")) {
      node.style.fontSize = `${legible(Number(node.getAttribute("font-size")), NAME_EMS)}px`;
      node.style.strokeWidth = "0.25em";
    } else if (node.matches(".counter")) {
      const { at, side } = squareOf(node);
      const shown = legible(side, COUNTER_EMS);
      node.setAttribute("transform", transformOf(at, shown));
      node.classList.toggle("is-small", shown * viewport.scale < CAPTIONED_PIXELS);
    }
  }

  function slide(counter: HTMLElement, from: Point) {
    const { at, side } = squareOf(counter);
    const frames = [from, at].map((point) => ({ transform: transformOf(point, legible(side, COUNTER_EMS), "px") }));
    counter.animate(frames, { duration: viewport.milliseconds, easing: "ease-out" });
  }

  viewport.onScale = () => {
    em = Number.parseFloat(getComputedStyle(viewport.node).fontSize);
    all(".counter, .name", viewport.node).forEach(resize);
  };
  for (const { id } of all(".picture")) whenRedrawn(id, (added) => (added as HTMLElement[]).forEach(resize));
  whenRedrawn("counters", (added, removed) => {
    const gone = removed.length <= MOST_SLIDING && isMotionWelcome() ? (removed as HTMLElement[]) : [];
    for (const node of added as HTMLElement[]) {
      drawSymbols(node);
      resize(node);
      const pieces = listed(node.dataset.pieces);
      const before = gone.find(
        ({ dataset }) => dataset.at !== node.dataset.at && listed(dataset.pieces).some((id) => pieces.includes(id)),
      );
      if (before) slide(node, squareOf(before).at);
    }
  });
}

export const transformOf = ([x, y]: Point, side: number, unit = "") =>
  `translate(${x - side / 2}${unit}, ${y - side / 2}${unit}) scale(${side / 100})`;
