// The log: what has happened, up to the moment on show.

import { $ } from "./dom.js";

const log = $("#log");

const everyLine = () => document.querySelectorAll("#log > li, #messages > li");

/** Gives the new lines. */
export function addToLog({ log: html }) {
  const wasAtTheEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 60;
  const before = log.children.length;
  log.insertAdjacentHTML("beforeend", html);
  const lines = [...log.children];
  lines.forEach((line, index) => {
    const isEmptyPhase = line.matches(".phase") && lines[index + 1]?.matches(".phase");
    line.classList.toggle("empty", Boolean(isEmptyPhase));
  });
  filterLog();
  if (wasAtTheEnd) log.scrollTop = log.scrollHeight;
  return lines.slice(before);
}

export const stops = () => [...log.children].map((line) => Number(line.dataset.n));

export const linesAfter = (n) => [...log.children].filter((line) => line.dataset.n > n);

/** The events between each pair of `retracted` are struck out. */
export function showLogUpTo(moment, retracted) {
  for (const line of everyLine()) {
    const n = Number(line.dataset.n);
    line.classList.toggle("to-come", n > moment);
    line.classList.toggle("retracted", retracted.some(([after, upto]) => after < n && n < upto));
  }
  const count = $("#message-count");
  if (!count) return;
  count.textContent = document.querySelectorAll("#messages > li:not(.to-come)").length;
  count.hidden = count.textContent === "0";
}

export const scrollLog = () => (log.scrollTop = log.scrollHeight);

export function filterLog() {
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const words = plain($("#search")?.value.trim() ?? "");
  const only = $("#filter")?.value;
  for (const line of log.children) {
    const isWanted = (!only || line.matches(only)) && (!words || plain(line.textContent).includes(words));
    line.hidden = !isWanted;
  }
}
