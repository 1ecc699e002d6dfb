// The control for who will read something. Nobody is chosen until the sender chooses.

import { h } from "../shared/dom";
import type { Control } from "./control";
import { grouped } from "./fields";
import type { ChoiceSchema, ListSchema } from "./schema";

export const EVERYBODY = "everybody";

const inWords = new Intl.ListFormat("en-GB");

export function readers(schema: ListSchema<ChoiceSchema>): Control {
  const { enum: seats, "x-labels": names } = schema.items;
  const all = schema["x-everybody"];
  const everybody = h("input", { type: "checkbox", onchange: () => set(everybody.checked ? all : undefined) });
  const boxes = seats.map((value) => h("input", { type: "checkbox", value, onchange: () => set(some()) }));
  const ticked = () => boxes.filter((box) => box.checked).map((box) => box.value);
  const some = () => (ticked().length ? ticked() : undefined);
  const inASentence = (seat: string) => names[seat].replace(/^The /, "the ");
  const get = () => (everybody.checked ? all : some());

  function set(value?: unknown) {
    everybody.checked = JSON.stringify(value) === JSON.stringify(all);
    for (const box of boxes) box.checked = Array.isArray(value) && value.includes(box.value);
    everybody.setCustomValidity(get() ? "" : "Choose who will read it.");
  }

  set();
  const row = boxes.map((box) => h("label", {}, box, h("bdi", {}, names[box.value])));
  return {
    node: grouped(schema, h("div", { className: "options" }, row, h("label", {}, everybody, "Everybody"))),
    get,
    set,
    readers: () => (everybody.checked ? EVERYBODY : some() && `${inWords.format(ticked().map(inASentence))} only`),
  };
}
