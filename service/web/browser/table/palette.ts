// The palette: everything that can be done or found, by typing a few letters of it.

import fuzzysort from "fuzzysort";
import { $, all, h, isTouched } from "../shared/dom";

/** One that `isFound` is listed only once something has been typed. */
export type Entry = { title: string; hint?: string; icon?: string; isFound?: boolean; run(): unknown };

const MOST_ENTRIES = 40;

const [palette, list] = [$<HTMLDialogElement>("#palette"), $("#entries")];
const input = $<HTMLInputElement>("input", palette);
const sources: (() => Entry[])[] = [];
let offered: Entry[] = [];
let matches: Entry[] = [];
let current = 0;

/** `source` is asked each time that the palette opens. */
export const addEntries = (source: () => Entry[]) => sources.push(source);

/** Any button or link with a `data-command` is an entry too, while the game's state allows it. */
function commands(): Entry[] {
  const usable = all("[data-command]").filter((node) => node.hidden || getComputedStyle(node).display !== "none");
  return usable.map((node) => ({
    title: node.dataset.command ?? "",
    icon: node.dataset.icon,
    run: () => node.click(),
  }));
}

export function openPalette(first: Entry[] = []) {
  const entries = [...first, ...sources.flatMap((source) => source()), ...commands()];
  offered = [
    ...new Map(entries.map((entry) => [entry.isFound ? entry : `${entry.title}/${entry.hint}`, entry])).values(),
  ];
  input.value = "";
  search();
  palette.showModal();
  // A phone's keyboard would hide half the list.
  (isTouched() ? list : input).focus();
}

function search() {
  const words = input.value.trim();
  const scored = fuzzysort.go(words, offered, {
    keys: ["title", "hint"],
    threshold: 0.25,
    scoreFn: (match) => match.score * (match.obj.isFound ? 0.8 : 1),
  });
  matches = (words ? scored.map(({ obj }) => obj) : offered.filter(({ isFound }) => !isFound)).slice(0, MOST_ENTRIES);
  list.replaceChildren(...matches.map(row));
  point(0);
}

function row(entry: Entry, index: number) {
  const settings = {
    id: `entry-${index}`,
    role: "option",
    "data-icon": entry.icon ?? "power",
    onclick: () => run(entry),
  };
  return h("li", settings, h("bdi", {}, entry.title), entry.hint && h("span", { className: "hint" }, entry.hint));
}

function point(index: number) {
  current = (index + matches.length) % matches.length || 0;
  for (const [each, item] of [...list.children].entries()) item.setAttribute("aria-selected", String(each === current));
  list.children[current]?.scrollIntoView({ block: "nearest" });
  input.setAttribute("aria-activedescendant", list.children[current]?.id ?? "");
}

function run(entry?: Entry) {
  if (!entry) return;
  palette.close();
  entry.run();
}

input.oninput = search;
palette.onclick = ({ target }) => target === palette && palette.close();
palette.onkeydown = (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step && event.key !== "Enter") return;
  event.preventDefault();
  if (step) point(current + step);
  else run(matches[current]);
};
addEventListener("keydown", (event) => {
  if (event.key !== "k" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  if (!palette.open) openPalette();
});
