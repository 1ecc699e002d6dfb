// The control for places in order, which are drawn by clicking one after another on the map.

import { inDegrees } from "../map/degrees";
import type { Point } from "../map/shapes";
import { button, h } from "../shared/dom";
import type { Control } from "./control";
import { grouped, select } from "./fields";
import type { ChoiceSchema, ListSchema, SpotSchema } from "./schema";

const pointName = (place: string) => inDegrees(place.split(",").map(Number) as Point) ?? "A point";

export function route(schema: ListSchema<ChoiceSchema | SpotSchema>): Control<string[]> {
  const { items } = schema;
  const labels = items["x-labels"] ?? {};
  const offered = "enum" in items ? { places: items.enum } : { area: items["x-area"] };
  const picker = select(Object.entries(labels), "Or choose the next place…");
  const legs = h("div", { className: "chips" });
  // A click on the map goes to whichever field has had the focus.
  const draw = button("Draw it on the map", () => draw.focus());
  let places: string[] = [];

  function set(value: string[] = []) {
    places = value.slice(0, schema.maxItems);
    const leg = (place: string, index: number) =>
      button(`${index + 1}. ${labels[place] ?? pointName(place)} ✕`, () => set(places.toSpliced(index, 1)), "chip");
    legs.replaceChildren(...places.map(leg));
    picker.value = "";
  }

  Object.assign(draw.dataset, { icon: "link", opens: "stage" });
  picker.setAttribute("aria-label", schema.title ?? "");
  picker.onchange = () => set([...places, picker.value]);
  picker.hidden = picker.length < 2;
  return {
    node: grouped(schema, h("div", { className: "route" }, draw, picker), legs),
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
