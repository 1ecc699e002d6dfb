// The map: panning, zooming, clicking, and marking what a form offers.

import { $ } from "./dom.js";

const DRAG_PIXELS = 6;
const MOST_ZOOM = 12;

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
    const { x, y } = onMap(event.x, event.y);
    onClick({
      pieces: counter?.dataset.pieces.split(" ") ?? [],
      place: counter?.dataset.at ?? event.target.closest(".place")?.dataset.place,
      point: [Math.round(x), Math.round(y)],
    });
    // A phone has no hover, so a tap says what a counter is.
    $("#inspected").hidden = !counter;
    $("#inspected").textContent = counter?.querySelector("title").textContent ?? "";
  };
}

export function markMap({ pieces = [], chosen = [], places = [], target, guide } = {}) {
  if (!svg) return;
  for (const counter of svg.querySelectorAll(".counter")) {
    const here = counter.dataset.pieces.split(" ");
    counter.classList.toggle("offered", here.some((id) => pieces.includes(id)));
    counter.classList.toggle("chosen", here.some((id) => chosen.includes(id)));
  }
  const offered = new Set(places);
  for (const place of svg.querySelectorAll(".place")) {
    place.classList.toggle("offered", offered.has(place.dataset.place));
    place.classList.toggle("chosen", place.dataset.place === target);
  }
  $("#guides").replaceChildren(...(guide ? guides(guide) : []));
}

function guides({ area: [[left, top], [right, bottom]], origin, reach, at }) {
  const bounds = origin
    ? shape("circle", { cx: origin[0], cy: origin[1], r: reach })
    : shape("rect", { x: left, y: top, width: right - left, height: bottom - top });
  const [, cx, cy] = at.match(/^(\d+),(\d+)$/) ?? [];
  return cx ? [bounds, shape("circle", { cx, cy, r: svg.viewBox.baseVal.width / 120 })] : [bounds];
}

function shape(name, attributes) {
  const node = document.createElementNS(svg.namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  return node;
}
