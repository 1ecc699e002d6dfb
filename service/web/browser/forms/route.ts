// The control for places in order, which are drawn by clicking one after another on the map.

import { fromDegrees, inDegrees } from "../map/degrees";
import { centreOf } from "../map/finding";
import { button, h } from "../shared/dom";
import { setup } from "../shared/setup";
import type { Control } from "./control";
import { grouped, select } from "./fields";
import type { ChoiceSchema, ListSchema, SpotSchema } from "./schema";

function pointName(place: string) {
  const point = /^\d+,\d+$/.test(place) && centreOf(place);
  return point ? (inDegrees(point) ?? "A point") : place;
}

export function route(schema: ListSchema<ChoiceSchema | SpotSchema>): Control<string[]> {
  const { items } = schema;
  const labels = items["x-labels"] ?? {};
  const offered = "enum" in items ? { places: items.enum } : { area: items["x-area"] };
  const picker = select(Object.entries(labels), "Or choose the next place…", schema.title);
  const legs = h("div", { className: "chips" });
  // A click on the map goes to whichever field has had the focus.
  const draw = button("Draw it on the map", () => draw.focus());
  const typed = h("input", { placeholder: "Or type the next: 64.5N 3W", "aria-label": "The next point, in degrees" });
  let places: string[] = [];

  function set(value: string[] = []) {
    places = value.slice(0, schema.maxItems);
    const leg = (place: string, index: number) =>
      button(`${index + 1}. ${labels[place] ?? pointName(place)} ✕`, () => set(places.toSpliced(index, 1)), "chip");
    legs.replaceChildren(...places.map(leg));
    picker.value = "";
  }

  Object.assign(draw.dataset, { icon: "link", opens: "stage" });
  picker.onchange = () => set([...places, picker.value]);
  picker.hidden = picker.length < 2;
  typed.hidden = !(setup.measure.globe && offered.area);
  typed.onchange = () => {
    const text = typed.value.trim();
    // Anything else goes to the server, which reads it or says why not. A space keeps "64,5" from being map units.
    if (text) set([...places, fromDegrees(text)?.join(",") ?? text.replace(/,(?! )/, ", ")]);
    typed.value = "";
  };
  typed.onkeydown = (press) => {
    if (press.key !== "Enter") return;
    press.preventDefault();
    typed.dispatchEvent(new Event("change"));
  };
  return {
    node: grouped(schema, h("div", { className: "route" }, draw, picker, typed), legs),
    get: () => (places.length ? places : undefined),
    set,
    blank: () => [],
    marks: () => ({ ...offered, routes: [places] }),
    click({ place, point }) {
      const next = place in labels ? place : offered.area && point?.join(",");
      if (next) set(next === places.at(-1) ? places.slice(0, -1) : [...places, next]);
      return Boolean(next) && "item";
    },
  };
}
