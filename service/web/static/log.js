// The log: what has happened, up to the moment on show.

import { $ } from "./dom.js";

const log = $("#log");

/** Adds the new lines, strikes out what has been taken back, and gives the new lines. */
export function addToLog({ log: html, retracted }) {
  const wasAtTheEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 60;
  const before = log.children.length;
  log.insertAdjacentHTML("beforeend", html);
  const lines = [...log.children];
  lines.forEach((line, index) => {
    const n = Number(line.dataset.n);
    line.classList.toggle("retracted", retracted.some(([after, upto]) => after < n && n < upto));
    const isEmptyPhase = line.matches(".phase") && lines[index + 1]?.matches(".phase");
    line.classList.toggle("empty", Boolean(isEmptyPhase));
  });
  filterLog();
  if (wasAtTheEnd) log.scrollTop = log.scrollHeight;
  return lines.slice(before);
}

export const stops = () => [...log.children].map((line) => Number(line.dataset.n));

export const linesAfter = (n) => [...log.children].filter((line) => line.dataset.n > n);

export function showLogUpTo(n) {
  for (const line of log.children) line.classList.toggle("to-come", line.dataset.n > n);
  log.scrollTop = log.scrollHeight;
}

export function filterLog() {
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const words = plain($("#search")?.value.trim() ?? "");
  const only = $("#filter")?.value;
  for (const line of log.children) {
    const isWanted = (!only || line.matches(only)) && (!words || plain(line.textContent).includes(words));
    line.hidden = !isWanted;
  }
}
