// What is drawn on the timeline: turns, bookmarks and branches.

import { $, h } from "../shared/dom";
import { logLines, stopAt, stops } from "./log";

export type Landmark = { n: number; title: string };

const LETTER_PIXELS = 6;
const pinned: Record<string, Landmark[]> = {};

export function pin(icon: "bookmark" | "branch", landmarks: Landmark[]) {
  pinned[icon] = landmarks;
  drawLandmarks();
}

export function drawLandmarks() {
  const [strip, all] = [$("#landmarks"), stops()];
  const shareOf = (n: number) => Math.max(stopAt(n, all), 0) / Math.max(all.length - 1, 1);
  const marks: HTMLElement[] = [];

  function mark({ n, title }: Landmark, settings: object, label = "") {
    const node = h("a", { href: `?at=${n}`, title, tabIndex: -1, ...settings }, label);
    node.style.left = `${100 * shareOf(n)}%`;
    marks.push(node);
  }

  // A turn that would be written over the one before is left out.
  let [turn, free] = ["0", 0];
  const width = strip.clientWidth;
  for (const line of logLines()) {
    const { dataset } = line;
    if (dataset.turn === turn) continue;
    turn = dataset.turn ?? "0";
    // A turn opens with its first phase's heading, which has the game's own name for it.
    const [n, [title]] = [Number(dataset.n), $("bdi", line).textContent.split(" · ")];
    const left = shareOf(n) * width;
    if (left < free || turn === "0" || !line.matches(".phase")) continue;
    free = left + (title.length + 2) * LETTER_PIXELS;
    mark({ n, title }, { className: "turn" }, free < width ? title : "");
  }
  for (const [icon, landmarks] of Object.entries(pinned)) {
    for (const landmark of landmarks) mark(landmark, { "data-icon": icon });
  }
  strip.replaceChildren(...marks);
}

new ResizeObserver(drawLandmarks).observe($("#landmarks"));
