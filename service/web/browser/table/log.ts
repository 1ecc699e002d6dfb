// The log: what has happened, up to the moment on show.

import type { News, Retracted } from "../net/news";
import { $, all, find } from "../shared/dom";

const log = $("#log");

const logLines = () => all("#log > li");

/** Gives the new lines. */
export function addToLog({ log: html }: News) {
  const wasAtTheEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 60;
  const before = log.children.length;
  log.insertAdjacentHTML("beforeend", html);
  const lines = logLines();
  lines.forEach((line, index) => {
    const isEmptyPhase = line.matches(".phase") && lines[index + 1]?.matches(".phase");
    line.classList.toggle("empty", Boolean(isEmptyPhase));
  });
  filterLog();
  if (wasAtTheEnd) log.scrollTop = log.scrollHeight;
  return lines.slice(before);
}

export const stops = () => logLines().map((line) => Number(line.dataset.n));

export const linesAfter = (n: number) => logLines().filter((line) => Number(line.dataset.n) > n);

/** The events between each pair of `retracted` are struck out. */
export function showLogUpTo(moment: number, retracted: Retracted) {
  for (const line of all("#log > li, #messages > li")) {
    const n = Number(line.dataset.n);
    line.classList.toggle("to-come", n > moment);
    line.classList.toggle(
      "retracted",
      retracted.some(([after, upto]) => after < n && n < upto),
    );
  }
  const count = find("#message-count");
  if (!count) return;
  count.textContent = String(all("#messages > li:not(.to-come)").length);
  count.hidden = count.textContent === "0";
}

export const scrollLog = () => (log.scrollTop = log.scrollHeight);

export function filterLog() {
  const plain = (text: string) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const words = plain(find<HTMLInputElement>("#search")?.value.trim() ?? "");
  const only = find<HTMLSelectElement>("#filter")?.value;
  for (const line of logLines()) {
    const isWanted = (!only || line.matches(only)) && (!words || plain(line.textContent).includes(words));
    line.hidden = !isWanted;
  }
}
