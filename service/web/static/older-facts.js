// A form lists only the latest facts. Any other is found by its words.

import { h } from "./dom.js";
import { call, chair, persist } from "./http.js";

const TYPING_PAUSE_MS = 200;

/**
 * @param {{title: string, "x-labels": Record<string, string>, "x-public"?: boolean}} schema
 * @param {() => void} onFound
 * @returns {{node: HTMLElement, ids: () => string[], label: (id: string) => string}}
 */
export function factSearch(schema, onFound) {
  const labels = { ...schema["x-labels"] };
  const latest = Object.keys(labels).reverse();
  const input = h("input", { type: "search", dir: "auto", placeholder: "Search all the facts", "aria-label": "Search all the facts" });
  const tally = h("output", { className: "hint" });
  let ids = latest;
  let timer;

  async function search() {
    const q = input.value.trim();
    const { facts = [] } = q ? await persist(() => call("GET", chair("api/facts", { q }))) : {};
    if (q !== input.value.trim()) return;
    const usable = facts.filter(({ audience }) => audience === "all" || !schema["x-public"]);
    for (const { id, turn, text } of usable) labels[id] = `${text} (turn ${turn})`;
    ids = q ? usable.map(({ id }) => String(id)) : latest;
    tally.textContent = q && (ids.length ? `${ids.length} found. Choose below.` : "No fact has those words.");
    onFound();
  }

  input.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(() => search().catch((error) => (tally.textContent = error.message)), TYPING_PAUSE_MS);
  };
  return {
    node: h("div", { className: "fact-search" }, input, tally),
    ids: () => ids,
    label: (id) => labels[id] ?? `The fact of event ${id}`,
  };
}
