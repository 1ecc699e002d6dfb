// The story: what has happened, up to the moment on show.

import { drawTrails } from "../map/pointing";
import type { News, Retracted } from "../net/news";
import { $, all } from "../shared/dom";

const log = $("#log");

export const logLines = () => all("#log > li");

/** Gives the new lines. */
export function addToLog({ log: html }: News) {
  const wasAtTheEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 60;
  const before = log.children.length;
  log.insertAdjacentHTML("beforeend", html);
  const added = logLines().slice(before);
  for (const line of added) {
    if (line.matches(".phase + .phase")) line.previousElementSibling?.classList.add("empty");
  }
  if (wasAtTheEnd) scrollLog();
  return added;
}

export const stops = () => logLines().map((line) => Number(line.dataset.n));

/** Which of the stops shows event `n`: the last that is not after it. */
export const stopAt = (n: number, among: number[]) => among.findLastIndex((stop, index) => stop <= n || index === 0);
export const linesAfter = (n: number) => logLines().filter((line) => Number(line.dataset.n) > n);

/** The events between each pair of `retracted` are struck out. */
export function showLogUpTo(moment: number, retracted: Retracted) {
  for (const line of all("#log > li, #messages > li")) {
    const n = Number(line.dataset.n);
    const isRetracted = retracted.some(([after, upto]) => after < n && n < upto);
    line.classList.toggle("to-come", n > moment);
    line.classList.toggle("retracted", isRetracted);
  }
  drawTrails(all("#log > [data-route]:not(.to-come, .retracted)"));
}

export const scrollLog = () => (log.scrollTop = log.scrollHeight);

// Now grows and shrinks above it, and its newest lines stay in sight.
let height = 0;
new ResizeObserver(() => {
  if (log.clientHeight < height) log.scrollTop += height - log.clientHeight;
  height = log.clientHeight;
}).observe(log);
