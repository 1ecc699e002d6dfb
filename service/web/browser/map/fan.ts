// Fans out everything in a place, large enough to read and to pick from.

import { $, all, button, h } from "../shared/dom";
import { setup } from "../shared/setup";
import { type Click, listed } from "./finding";
import { clamp, shape } from "./shapes";

export const closeFan = () => ($("#fan").hidden = true);

export function fanOut(place: string, { x, y }: MouseEvent, onPick: (click: Click) => unknown, deeds?: Node) {
  const fan = $("#fan");
  const counters = all(":is(#counters, .picture.on-show) .counter").filter((counter) => counter.dataset.at === place);
  const pick = (piece: string) => {
    closeFan();
    onPick({ pieces: [piece], place });
  };
  const leaves = counters.flatMap((counter) => leavesOf(counter, pick));
  fan.hidden = !leaves.length && !deeds;
  fan.replaceChildren(h("b", {}, setup.places[place]), h("ul", {}, leaves), deeds ?? "");
  const board = $(".board").getBoundingClientRect();
  const within = (wanted: number, room: number) => `${clamp(wanted, 8, Math.max(room - 8, 8))}px`;
  Object.assign(fan.style, { left: 0, top: 0 });
  fan.style.top = within(y - board.top + 24, board.height - fan.offsetHeight);
  fan.style.left = within(x - board.left - fan.offsetWidth / 2, board.width - fan.offsetWidth);
}

function leavesOf(counter: HTMLElement, pick: (piece: string) => void) {
  const descriptions = $("title", counter).textContent.split("\n");
  return listed(counter.dataset.pieces).map((piece, index) => {
    const [name, ...notes] = descriptions[index].split(" · ");
    const layers = all(":scope > :not(title, .stacked)", counter).map((layer) => layer.cloneNode(true));
    const face = shape("svg", { viewBox: "0 0 100 100", "aria-hidden": true }, ...layers);
    return h(
      "li",
      {},
      button([face, h("bdi", {}, name), h("small", {}, notes.join(" · "))], () => pick(piece)),
    );
  });
}
