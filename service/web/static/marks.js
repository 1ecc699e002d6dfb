// Shows on the map what a form offers, and what has been chosen in it so far.

import { $ } from "./dom.js";

const svg = $("#board");

export function markMap({ pieces = [], places = [], area, chosen = [], plans = [], pins = [], reaches = [] } = {}) {
  if (!svg) return;
  const [offeredPieces, offeredPlaces] = [new Set(pieces), new Set(places)];
  for (const counter of svg.querySelectorAll(".counter")) {
    const here = counter.dataset.pieces.split(" ");
    counter.classList.toggle("offered", here.some((id) => offeredPieces.has(id)));
    counter.classList.toggle("chosen", here.some((id) => chosen.includes(id)));
  }
  for (const place of svg.querySelectorAll(".place")) {
    place.classList.toggle("offered", offeredPlaces.has(place.dataset.place));
    place.classList.toggle("chosen", chosen.includes(place.dataset.place));
  }
  const moving = reaches.filter(({ piece }) => chosen.includes(piece) || reaches.length === 1);
  $("#guides").replaceChildren(area ? bounds(area) : "", ...moving.flatMap(rings));
  $("#plans").replaceChildren(...plans.map(arrow), ...pins.flatMap(pin));
}

function rings({ at: [cx, cy], usual, most }) {
  return [most, usual].map((r) => shape("circle", { cx, cy, r }));
}

function bounds([[left, top], [right, bottom]]) {
  return shape("rect", { x: left, y: top, width: right - left, height: bottom - top });
}

function arrow({ piece, to }) {
  const counter = svg.querySelector(`.counter[data-pieces~="${CSS.escape(piece)}"]`);
  const centre = svg.querySelector(`.place[data-place="${CSS.escape(to)}"]`)?.dataset.centre;
  if (!counter || !centre) return "";
  const from = new DOMPoint(50, 50).matrixTransform(counter.transform.baseVal.consolidate().matrix);
  const [x2, y2] = centre.split(",");
  return shape("line", { x1: from.x, y1: from.y, x2, y2, "marker-end": "url(#arrowhead)" });
}

function pin({ at: [x, y], name }) {
  const label = shape("text", { x, y, dx: "0.7em", dy: "0.35em" });
  label.textContent = name;
  return [shape("circle", { cx: x, cy: y, r: "0.4em" }), label];
}

function shape(name, attributes) {
  const node = document.createElementNS(svg.namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  return node;
}
