// Finding things in the server's drawing of a board.

import { find } from "../shared/dom";
import type { Point } from "./shapes";

/** `point` is in map units. */
export type Click = { pieces: string[]; place: string; point?: Point };

export const listed = (ids?: string) => ids?.split(" ") ?? [];

export const counterOf = (piece: string) => find(`.counter[data-pieces~="${CSS.escape(piece)}"]`);

export const spaceOf = (place: string) => find(`.place[data-place="${CSS.escape(place)}"]`);

/** Where the server laid a counter, about its centre. */
export function squareOf(counter: HTMLElement) {
  const [x, y, side] = listed(counter.dataset.square).map(Number);
  return { at: [x, y] as Point, side };
}

/** On an open table, a place is its own coordinates. */
export function centreOf(place: string): Point | undefined {
  const [x, y] = (spaceOf(place)?.dataset.centre ?? place).split(",").map(Number);
  return Number.isFinite(x + y) ? [x, y] : undefined;
}

export function whatIsAt({ x, y }: MouseEvent): Click {
  const target = document.elementFromPoint(x, y);
  const counter = target?.closest<HTMLElement>(".counter");
  const place = counter?.dataset.at ?? target?.closest<HTMLElement>(".place")?.dataset.place ?? "";
  return { pieces: listed(counter?.dataset.pieces), place };
}
