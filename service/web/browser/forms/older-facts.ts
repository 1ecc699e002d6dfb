// A form lists only the latest facts. Any other is found by its words.

import { call, chair, persist } from "../net/http";
import { h } from "../shared/dom";
import type { ChoiceSchema } from "./schema";

type Found = { facts: { id: number; turn: number; text: string; audience: unknown }[] };

const TYPING_PAUSE_MS = 200;

export function factSearch(schema: ChoiceSchema, onFound: () => void) {
  const labels = { ...schema["x-labels"] };
  const latest = Object.keys(labels).reverse();
  const input = h("input", {
    type: "search",
    dir: "auto",
    placeholder: "Search all the facts",
    "aria-label": "Search all the facts",
  });
  const tally = h("output", { className: "hint" });
  let ids = latest;
  let timer: number;

  async function search() {
    const q = input.value.trim();
    const { facts = [] } = q ? await persist(() => call<Found>("GET", chair("api/facts", { q }))) : {};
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
    label: (id: string) => labels[id] ?? `The fact of event ${id}`,
  };
}
