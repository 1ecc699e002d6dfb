// The Moves panel: written moves beside the map, and the way back from a result to its causes.

import { counterOf, listed } from "../map/finding";
import { way } from "../map/marks";
import { spotlight } from "../map/pointing";
import { openDialog } from "../shared/dialog";
import { $, all, find, h, hit } from "../shared/dom";
import { logLines } from "./log";

export function setUpMoves() {
  for (const type of ["pointerover", "focusin"]) {
    $("#moves").addEventListener(type, (event) => spotlight(hit(event, ".written")?.dataset ?? {}));
  }
  $("#moves").onpointerleave = () => spotlight();
  $("#log").addEventListener("click", (event) => {
    const line = hit(event, ".why")?.closest("li");
    if (line) openDialog("What led to this", h("ol", { className: "log" }, causesOf(line).map(opened)));
  });
}

export function showMoves() {
  $('#rail [data-opens="panel-moves"]').hidden = !find("#moves .sheets") && $("#panel-moves").hidden;
  const ways = all("#moves [data-way]").flatMap((answer) => {
    const colour = answer.closest<HTMLElement>("[data-colour]")?.dataset.colour;
    const places = listed(answer.dataset.way);
    const starts = places.length === 1 ? startsOf(answer).filter((start) => start !== places[0]) : [];
    return starts.length ? starts.flatMap((start) => way([start, ...places], colour)) : way(places, colour);
  });
  find("#ways")?.replaceChildren(...ways);
  for (const story of all("#moves [data-story-of]")) {
    story.replaceChildren(...all(`#log > [data-argument="${story.dataset.storyOf}"]:not(.to-come)`).map(copyOf));
  }
}

/** Where the pieces of an action stand. */
function startsOf(answer: HTMLElement) {
  const pieces = listed(answer.closest<HTMLElement>(".written")?.dataset.pieces);
  return [...new Set(pieces.flatMap((piece) => counterOf(piece)?.dataset.at ?? []))];
}

/** Its argument, what that was made of, and all that was said or rolled about any of them. */
function causesOf(result: HTMLElement) {
  const causes = new Set(listed(result.dataset.argument));
  for (const n of causes) {
    for (const part of listed(find(`#log > [data-n="${n}"]`)?.dataset.madeOf)) causes.add(part);
  }
  const isACause = ({ dataset }: HTMLElement) => causes.has(dataset.n ?? "") || causes.has(dataset.argument ?? "");
  return logLines().filter((line) => isACause(line) && Number(line.dataset.n) <= Number(result.dataset.n));
}

const copyOf = (line: HTMLElement) => Object.assign(line.cloneNode(true) as HTMLElement, { hidden: false });

function opened(line: HTMLElement) {
  const copy = copyOf(line);
  find("details", copy)?.setAttribute("open", "");
  return copy;
}
