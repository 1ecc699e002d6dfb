// The live map: tapping it, and dragging its counters.

import { $, all, find, hit, isPhone } from "../shared/dom";
import { drag } from "../shared/dragging";
import { tendCounters, transformOf } from "./counters";
import { closeFan, fanOut } from "./fan";
import { type Click, listed, squareOf, whatIsAt } from "./finding";
import { around } from "./shapes";
import { Viewport } from "./viewport";

const LEGIBLE_PIXELS = 38;
const FEWEST_TO_FRAME = 8;
const CLOSEST_AT_FIRST = 2.2;

export interface Hands {
  /** Says whether anything took the click. */
  click(click: Click): unknown;
  /** For somebody who may move any piece with a mouse, and not only those on offer. */
  move?(pieces: string[], to: string): void;
  /** What can be done there at once. A long press or the other button asks for it. */
  deeds?(click: Click, isAskedFor: boolean): Node | undefined;
}

/** Nothing, for a game with no map. */
export function showBoard(milliseconds?: number) {
  const svg = find<SVGSVGElement>("#board");
  if (!svg) return undefined;
  const viewport = new Viewport(milliseconds);
  tendCounters(viewport);
  viewport.hold(svg.viewBox.baseVal.width, svg.viewBox.baseVal.height);
  return viewport;
}

/** Where counters are small on the whole map, a page opens on those that matter. */
export function lookAtThePieces(viewport: Viewport) {
  const squares = all("#counters .counter").map(squareOf);
  const largest = Math.max(...squares.map(({ side }) => side));
  if (squares.length < FEWEST_TO_FRAME || largest * viewport.scale >= LEGIBLE_PIXELS) return;
  const offered = isPhone() ? all(".counter.offered").map(squareOf) : [];
  // A map with a close-up has said where its crowd is.
  const closeUp = find("[data-area]")?.dataset.area;
  if (closeUp && !offered.length) return viewport.show(JSON.parse(closeUp), CLOSEST_AT_FIRST, 0);
  const points = (offered.length ? offered : squares).map(({ at }) => at);
  viewport.show(around(points, 1.6 * largest), LEGIBLE_PIXELS / (largest * viewport.scale), 0);
}

export function handleBoard(viewport: Viewport, hands: Hands) {
  const clickOf = (event: MouseEvent) => ({ ...whatIsAt(event), point: viewport.pointOf(event) });

  function handleAt(press: Event) {
    const isMouse = press.type === "mousedown" || (press as PointerEvent).pointerType === "mouse";
    const isFree = hands.move && isMouse && !document.body.matches(".past, .ended");
    return hit(press, isFree ? "#counters .counter" : ".counter.offered");
  }

  function carry(counter: HTMLElement, press: PointerEvent) {
    const [pieces, place] = [listed(counter.dataset.pieces), counter.dataset.at ?? ""];
    const [isOffered, { side }] = [counter.matches(".offered"), squareOf(counter)];
    const ghost = counter.cloneNode(true) as Element;
    ghost.setAttribute("class", "ghost");
    drag(press, {
      begin() {
        if (isOffered && !counter.matches(".chosen")) hands.click({ pieces, place });
        $("#board").append(ghost);
      },
      move: (to) => ghost.setAttribute("transform", transformOf(viewport.pointOf(to), side)),
      end: () => ghost.remove(),
      drop(at) {
        const there = clickOf(at);
        if (there.place === place || !document.elementFromPoint(at.x, at.y)?.closest("#board")) return;
        if (isOffered) hands.click(there);
        else hands.move?.(pieces, there.place || there.point.join(","));
      },
    });
  }

  viewport.isHandle = (press) => Boolean(handleAt(press));
  viewport.node.onpointerdown = (press) => {
    closeFan();
    const counter = handleAt(press);
    if (counter && !press.button) carry(counter, press);
  };
  viewport.node.addEventListener("wheel", closeFan, { capture: true, passive: true });
  addEventListener("keydown", ({ key }) => key === "Escape" && closeFan());
  $("#board").onclick = (event) => {
    const click = clickOf(event);
    if (!hands.click(click)) fanOut(click.place, event, hands.click, hands.deeds?.(click, false));
  };
  // A long press or the other button picks one piece out of a stack that a form is asking about.
  $("#board").oncontextmenu = (event) => {
    event.preventDefault();
    const click = clickOf(event);
    fanOut(click.place, event, hands.click, hands.deeds?.(click, true));
  };
}
