// Points at the map for the story: the trails of the last moves, and a ring round what a line is about.

import { find } from "../shared/dom";
import { centreOf, counterOf, listed, spaceOf, squareOf } from "./finding";
import { circle, line, type Point } from "./shapes";

export type Subject = { pieces?: string; places?: string };

const TRAILS = 3;

/** `lines` are those of the story that stand, in order. */
export function drawTrails(lines: HTMLElement[]) {
  const moves = lines.filter(({ dataset }) => dataset.route).slice(-TRAILS);
  const trails = moves.filter(({ dataset }) => dataset.turn === moves.at(-1)?.dataset.turn).flatMap(trailOf);
  find("#trails")?.replaceChildren(...trails);
}

/** It stops short, so that its head is not under the counter. */
function trailOf({ dataset }: HTMLElement) {
  const [from, to] = listed(dataset.route).map(centreOf);
  if (!from || !to) return [];
  const counter = counterOf(listed(dataset.pieces)[0]);
  const short =
    Math.min((counter ? squareOf(counter).side * 0.8 : 0) / Math.hypot(to[0] - from[0], to[1] - from[1]), 0.5) || 0;
  const end = to.map((along, axis) => along + (from[axis] - along) * short) as Point;
  return [line(from, end, { "marker-end": "url(#trail-head)" })];
}

/** Rings whatever has these `data-pieces` and `data-places`, and gives where they are. */
export function spotlight(...subjects: Subject[]): Point[] {
  const counters = subjects.flatMap(({ pieces }) => listed(pieces).flatMap((id) => counterOf(id) ?? []));
  const places = subjects.flatMap(({ places }) => listed(places));
  const squares = counters.map(squareOf);
  const rings = squares.map(({ at, side }) => circle(at, side * 0.95));
  find("#spotlight")?.replaceChildren(...places.flatMap(outlineOf), ...rings);
  return [...squares.map(({ at }) => at), ...places.map(centreOf).filter((at) => at !== undefined)];
}

function outlineOf(place: string) {
  const [space, centre] = [spaceOf(place), centreOf(place)];
  if (!space) return centre ? [circle(centre, "0.6%")] : [];
  const outline = space.cloneNode() as Element;
  for (const name of ["class", "data-place"]) outline.removeAttribute(name);
  return [outline];
}
