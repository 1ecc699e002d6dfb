// Shows on the map what a form offers, and what has been chosen in it so far.

import { $, all, find } from "../shared/dom";

export type Point = [x: number, y: number];
export type Area = [Point, Point];
export type Reach = { at: Point; usual: number; most: number };
export type Click = { pieces: string[]; place: string; point?: Point };
type Plan = { piece: string; to: string };
type Pin = { at: Point; name?: string };
/** `pieces`, `places` and `area` may be clicked, and `chosen` have been. */
export type Marks = Partial<Record<"pieces" | "places" | "chosen", string[]>> &
  Partial<{ area: Area; plans: Plan[]; pins: Pin[]; reaches: (Reach & { piece: string })[] }>;

export function markMap(marks: Marks = {}) {
  if (!find("#board")) return;
  const { pieces = [], places = [], area, chosen = [], plans = [], pins = [], reaches = [] } = marks;
  const [offeredPieces, offeredPlaces] = [new Set(pieces), new Set(places)];
  for (const counter of all(".counter")) {
    const here = counter.dataset.pieces?.split(" ") ?? [];
    counter.classList.toggle(
      "offered",
      here.some((id) => offeredPieces.has(id)),
    );
    counter.classList.toggle(
      "chosen",
      here.some((id) => chosen.includes(id)),
    );
  }
  for (const place of all(".place")) {
    place.classList.toggle("offered", offeredPlaces.has(place.dataset.place ?? ""));
    place.classList.toggle("chosen", chosen.includes(place.dataset.place ?? ""));
  }
  const moving = reaches.filter(({ piece }) => chosen.includes(piece) || reaches.length === 1);
  $("#guides").replaceChildren(area ? bounds(area) : "", ...moving.flatMap(rings));
  $("#plans").replaceChildren(...plans.map(arrow), ...pins.flatMap(pin));
}

function rings({ at: [cx, cy], usual, most }: Reach) {
  return [most, usual].map((r) => shape("circle", { cx, cy, r }));
}

function bounds([[left, top], [right, bottom]]: Area) {
  return shape("rect", { x: left, y: top, width: right - left, height: bottom - top });
}

function arrow({ piece, to }: Plan) {
  const counter = find<SVGGElement>(`.counter[data-pieces~="${CSS.escape(piece)}"]`);
  const centre = find(`.place[data-place="${CSS.escape(to)}"]`)?.dataset.centre;
  if (!counter || !centre) return "";
  const from = new DOMPoint(50, 50).matrixTransform(counter.transform.baseVal.consolidate()?.matrix);
  const [x2, y2] = centre.split(",");
  return shape("line", { x1: from.x, y1: from.y, x2, y2, "marker-end": "url(#arrowhead)" });
}

function pin({ at: [x, y], name = "" }: Pin) {
  const label = shape("text", { x, y, dx: "0.7em", dy: "0.35em" });
  label.textContent = name;
  return [shape("circle", { cx: x, cy: y, r: "0.4em" }), label];
}

function shape(name: string, attributes: object) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  return node;
}
