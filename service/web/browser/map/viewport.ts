// The map: panning, zooming and clicking.

import { pointer, select } from "d3-selection";
import { zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import { $, all, find, h, hit } from "../shared/dom";
import { setup } from "../shared/setup";
import type { Area, Click } from "./marks";

const MOST_ZOOM = 12;
const FINGER_PIXELS = 22;

/** `onClick` says whether anything took the click. */
export function setUpMap(onClick: (click: Click) => unknown = () => false) {
  const svg = find<SVGSVGElement>("#board");
  if (!svg) return;
  const [board, { width, height }] = [select(svg), svg.viewBox.baseVal];
  const view = zoom<SVGSVGElement, unknown>().scaleExtent([1, MOST_ZOOM]).clickDistance(6);
  view.translateExtent(view.extent().call(svg, undefined)).on("zoom", ({ transform }) => {
    $("#world").setAttribute("transform", transform);
    svg.classList.toggle("zoomed", transform.k > 1);
  });
  // One finger scrolls the page while the whole map is in sight.
  view.filter((event) => !event.button && (event.touches?.length !== 1 || svg.matches(".zoomed")));
  board.call(view).on("dblclick.zoom", null);

  for (const control of all("[data-zoom]")) control.onclick = () => view.scaleBy(board, Number(control.dataset.zoom));
  for (const control of all("[data-area]")) {
    const [[left, top], [right, bottom]]: Area = JSON.parse(control.dataset.area ?? "");
    control.onclick = () => {
      view.transform(board, zoomIdentity.scale(Math.max(Math.min(width / (right - left), height / (bottom - top)), 1)));
      view.translateTo(board, (left + right) / 2, (top + bottom) / 2);
    };
  }
  svg.onclick = (event) => {
    const counter = hit(event, ".counter");
    const place = counter?.dataset.at ?? hit(event, ".place")?.dataset.place ?? "";
    const [x, y] = zoomTransform(svg).invert(pointer(event, svg));
    const top = svg.getBoundingClientRect().top;
    const isTaken = onClick({
      pieces: counter?.dataset.pieces?.split(" ") ?? [],
      place,
      point: [Math.round(x), Math.round(y)],
    });
    // On a phone the form is above the map, and would push it from under the finger as it grows.
    scrollBy(0, svg.getBoundingClientRect().top - top);
    inspect(isTaken ? undefined : place);
    const isFiddly = counter && counter.getBoundingClientRect().width < FINGER_PIXELS;
    // A click that a form took is followed by another, which is aimed at the map as it was.
    if (!isTaken && isFiddly && matchMedia("(pointer: coarse)").matches) view.scaleBy(board, 2.5, pointer(event, svg));
  };
}

/** A phone has no hover, so a tap lists what is in a place. */
function inspect(place = "") {
  const here = all(".counter").filter((counter) => counter.dataset.at === place);
  const pieces = here.flatMap((counter) => $("title", counter).textContent.split("\n"));
  $("#inspected").hidden = !pieces.length;
  $("#inspected").replaceChildren(h("b", {}, setup.places[place]), ...pieces.map((words) => h("bdi", {}, words)));
}
