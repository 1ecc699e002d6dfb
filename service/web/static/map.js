// The map: panning, zooming and clicking.

import { $, h, setup } from "./dom.js";

const DRAG_PIXELS = 6;
const MOST_ZOOM = 12;
const FINGER_PIXELS = 22;

const svg = $("#board");

/** `onClick` is given {pieces, place, point}, and says whether anything took the click. */
export function setUpMap(onClick = () => false) {
  if (!svg) return;
  const box = svg.viewBox.baseVal;
  const whole = { x: 0, y: 0, width: box.width, height: box.height };
  const pointers = new Map();
  let travelled = 0;

  const onMap = (x, y) => new DOMPoint(x, y).matrixTransform(svg.getScreenCTM().inverse());
  const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

  function show(x, y, width) {
    const height = (width * whole.height) / whole.width;
    [x, y] = [clamp(x, 0, whole.width - width), clamp(y, 0, whole.height - height)];
    svg.setAttribute("viewBox", [x, y, width, height].join(" "));
    svg.classList.toggle("zoomed", width < whole.width);
  }

  function zoom(factor, about = { x: box.x + box.width / 2, y: box.y + box.height / 2 }) {
    const width = clamp(box.width * factor, whole.width / MOST_ZOOM, whole.width);
    const kept = width / box.width;
    show(about.x - (about.x - box.x) * kept, about.y - (about.y - box.y) * kept, width);
  }

  for (const control of document.querySelectorAll("[data-zoom]")) {
    control.onclick = () => zoom(Number(control.dataset.zoom) || Infinity);
  }
  for (const control of document.querySelectorAll("[data-area]")) {
    const [[left, top], [right, bottom]] = JSON.parse(control.dataset.area);
    const share = clamp(Math.max((right - left) / whole.width, (bottom - top) / whole.height), 1 / MOST_ZOOM, 1);
    const [width, height] = [whole.width * share, whole.height * share];
    control.onclick = () => show((left + right - width) / 2, (top + bottom - height) / 2, width);
  }
  svg.onwheel = (event) => {
    event.preventDefault();
    zoom(Math.exp(event.deltaY / 400), onMap(event.x, event.y));
  };
  svg.onpointerdown = (event) => {
    pointers.set(event.pointerId, event);
    travelled = 0;
  };
  svg.onpointerup = svg.onpointerleave = svg.onpointercancel = (event) => pointers.delete(event.pointerId);
  svg.onpointermove = (event) => {
    const before = pointers.get(event.pointerId);
    if (!before) return;
    const other = [...pointers.values()].find((pointer) => pointer !== before);
    const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
    pointers.set(event.pointerId, event);
    travelled += apart(before, event);
    if (other) {
      zoom(apart(before, other) / apart(event, other), onMap(other.x, other.y));
    } else {
      const [from, to] = [onMap(before.x, before.y), onMap(event.x, event.y)];
      show(box.x + from.x - to.x, box.y + from.y - to.y, box.width);
    }
  };
  svg.onclick = (event) => {
    if (travelled > DRAG_PIXELS) return;
    const counter = event.target.closest(".counter");
    const place = counter?.dataset.at ?? event.target.closest(".place")?.dataset.place;
    const at = onMap(event.x, event.y);
    const pieces = counter?.dataset.pieces.split(" ") ?? [];
    const isTaken = holdingStill(() => onClick({ pieces, place, point: [Math.round(at.x), Math.round(at.y)] }));
    inspect(isTaken ? undefined : place);
    const isFiddly = counter?.getBoundingClientRect().width < FINGER_PIXELS;
    // A click that a form took is followed by another, which is aimed at the map as it was.
    if (!isTaken && isFiddly && matchMedia("(pointer: coarse)").matches) zoom(0.4, at);
  };
}

/**
 * On a phone the form is above the map, and would push it from under the finger as it grows.
 * @template T
 * @param {() => T} change
 * @returns {T}
 */
function holdingStill(change) {
  const before = svg.getBoundingClientRect().top;
  const result = change();
  scrollBy(0, svg.getBoundingClientRect().top - before);
  return result;
}

/** A phone has no hover, so a tap lists what is in a place. */
function inspect(place) {
  const here = [...svg.querySelectorAll(".counter")].filter((counter) => counter.dataset.at === place);
  const pieces = here.flatMap((counter) => counter.querySelector("title").textContent.split("\n"));
  $("#inspected").hidden = !pieces.length;
  $("#inspected").replaceChildren(h("b", {}, setup.places[place]), ...pieces.map((words) => h("bdi", {}, words)));
}
