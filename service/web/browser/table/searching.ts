// Filtering the story and the forces, and finding things on the map.

import { known } from "../forms/known";
import { listed } from "../map/finding";
import { type Subject, spotlight } from "../map/pointing";
import { around } from "../map/shapes";
import type { Viewport } from "../map/viewport";
import { $, all, h, hit } from "../shared/dom";
import { setup } from "../shared/setup";
import { logLines } from "./log";
import { addEntries } from "./palette";
import { show } from "./panels";

const chosen = (selector: string) => $<HTMLInputElement>(selector).value.trim();
const plain = (text: string) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const named = new Set<string>();

export function filterLists() {
  const [seat, piece, kind] = ["#by-seat", "#by-piece", "#by-kind"].map(chosen);
  const words = plain(chosen("#search"));
  for (const line of logLines()) {
    const isAbout = (!seat || line.dataset.seat === seat) && (!piece || listed(line.dataset.pieces).includes(piece));
    line.hidden = !(isAbout && (!kind || line.matches(kind)) && (!words || plain(line.textContent).includes(words)));
  }
  const unit = plain(chosen("#find-piece"));
  for (const row of all("#forces > [data-pieces]"))
    row.hidden = Boolean(unit) && !plain(row.textContent).includes(unit);
}

/** A piece stays among the filters after it has left the table. */
export function offerPieces() {
  const fresh = Object.entries(known.pieces).filter(([id]) => !named.has(id));
  fresh.sort(([, one], [, other]) => one.name.localeCompare(other.name));
  for (const [value, { name }] of fresh) {
    named.add(value);
    $("#by-piece").append(h("option", { value }, name));
  }
}

export function setUpSearching(viewport?: Viewport) {
  for (const node of [$("#story .filters"), $("#find-piece")]) node.addEventListener("input", filterLists);
  for (const list of [$("#log"), $("#forces")]) {
    const point = (event: Event) => spotlight(hit(event, "[data-pieces], [data-places]")?.dataset ?? {});
    for (const type of ["pointerover", "focusin"]) list.addEventListener(type, point);
    list.onpointerleave = ({ pointerType }) => pointerType === "mouse" && spotlight();
  }
  if (!viewport) return;

  function goTo(subject: Subject) {
    const points = spotlight(subject);
    if (!points.length) return;
    show("stage");
    viewport?.show(around(points, 1), 2.5);
  }

  viewport.node.addEventListener("pointerdown", () => spotlight());
  $("#forces").onclick = (event) => goTo(hit(event, "[data-pieces]")?.dataset ?? {});
  const finder = (title: string, icon: string, subject: Subject) => ({
    title,
    icon,
    hint: "Find on the map",
    isFound: true,
    run: () => goTo(subject),
  });
  addEntries(() => [
    ...Object.entries(known.pieces).map(([pieces, { name }]) => finder(name, "forces", { pieces })),
    ...Object.entries(setup.places).map(([places, name]) => finder(name, "place", { places })),
  ]);
}
