// Shows on the map what a form offers, and what has been chosen in it so far.

import { $, all, find } from "../shared/dom";
import { centreOf, counterOf, listed, squareOf } from "./finding";
import { type Area, circle, line, type Point, shape } from "./shapes";

export type Reach = { at: Point; usual: number; most: number };
type Plan = { piece: string; to: string };
type Pin = { at: Point; name?: string };
/** `pieces`, `places` and `area` may be clicked, and `chosen` have been. */
export type Marks = Partial<Record<"pieces" | "places" | "chosen", string[]>> &
  Partial<{ area: Area; plans: Plan[]; routes: string[][]; pins: Pin[]; reaches: (Reach & { piece: string })[] }>;

/** Says whether there is anything on the map to click. */
export function markMap(marks: Marks = {}) {
  if (!find("#board")) return false;
  const { pieces = [], places = [], area, chosen = [], plans = [], routes = [], pins = [], reaches = [] } = marks;
  for (const [selector, offered] of [
    [".counter", pieces],
    [".place", places],
  ] as const) {
    const byClass = Object.entries({ offered: new Set(offered), chosen: new Set(chosen) });
    for (const { dataset, classList } of all(selector)) {
      const ids = listed(dataset.pieces ?? dataset.place);
      for (const [name, marked] of byClass) classList.toggle(name, ids.some(marked.has, marked));
    }
  }
  const moving = reaches.filter(({ piece }) => chosen.includes(piece) || reaches.length === 1);
  $("#guides").replaceChildren(...(area ? [bounds(area)] : []), ...moving.flatMap(rings));
  $("#plans").replaceChildren(...plans.flatMap(arrow), ...routes.flatMap((each) => way(each)), ...pins.flatMap(pin));
  return Boolean(find("#board :is(.offered, .chosen), #guides > *"));
}

const rings = ({ at, usual, most }: Reach) => [circle(at, most), circle(at, usual)];

const bounds = ([[x, y], [right, bottom]]: Area) => shape("rect", { x, y, width: right - x, height: bottom - y });

function arrow({ piece, to }: Plan) {
  const [counter, centre] = [counterOf(piece), centreOf(to)];
  return counter && centre ? [line(squareOf(counter).at, centre, { "marker-end": "url(#plan-head)" })] : [];
}

/** A line through some places, with an arrowhead clear of the counters at its end. One place alone is ringed. */
export function way(places: string[], stroke = "#b34700") {
  const points = places.map(centreOf).filter((at) => at !== undefined);
  const [end, from] = points.toReversed();
  const size = $<SVGSVGElement>("#board").viewBox.baseVal.width / 45;
  if (!from) return points.map((at) => circle(at, size * 2.5, { class: "way", stroke }));
  const [x, y] = end.map((along, axis) => along + (from[axis] - along) * 0.4);
  const back = Math.atan2(from[1] - y, from[0] - x);
  const [left, right] = [back - 0.5, back + 0.5].map((to) => [x + size * Math.cos(to), y + size * Math.sin(to)]);
  return [shape("path", { class: "way", stroke, d: `M${points.join("L")}M${left}L${x},${y}L${right}` })];
}

function pin({ at: [x, y], name = "" }: Pin) {
  return [circle([x, y], "0.4em"), shape("text", { x, y, dx: "0.7em", dy: "0.35em" }, name)];
}
