// The show: a roll or a ruling is held in front of the room, and only then does the table change.

import { showBoard } from "../map/board";
import { spotlight } from "../map/pointing";
import { around, clamp } from "../map/shapes";
import { pause } from "../net/http";
import { follow } from "../net/live";
import type { News } from "../net/news";
import { $, all, h } from "../shared/dom";
import { showFrame } from "../shared/frames";
import { setTheTime, tick } from "../table/clock";
import { addToLog, showLogUpTo } from "../table/log";

const SMALLEST_PERCENT = 50;
const BEATS = ".outcome:has(.die), .ruling, .note";
const MOST_BEATS = 3;
const CLOSE_UP_MS = 7000;

const viewport = showBoard(900);
const waiting: News[] = [];
let isOpening = true;
let pullBack: number;

follow((news) => {
  setTheTime(news.now);
  showFrame({ clock: news.frame.clock });
  tick();
  if (waiting.push(news) === 1) perform().catch(reportError);
});
addEventListener("resize", fitToScreen);
document.fonts.addEventListener("loadingdone", fitToScreen);

async function perform() {
  for (; waiting.length; waiting.shift()) {
    const [news] = waiting;
    const beats = isOpening ? [] : all(BEATS, h("ol", { innerHTML: news.log })).slice(-MOST_BEATS);
    for (const line of beats) await hold(line);
    const { clock: _, ...table } = news.frame;
    showFrame(table);
    const lines = addToLog(news);
    showLogUpTo(Infinity, news.retracted);
    fitToScreen();
    if (!isOpening) lookAt(lines);
    isOpening &&= news.toldTo < news.version;
  }
}

/** Long enough to read, unless play is running ahead of the show. */
async function hold(line: HTMLElement) {
  if (waiting.length > MOST_BEATS) return;
  const beat = $("#beat");
  beat.replaceChildren(...$("summary, p", line).childNodes);
  beat.hidden = false;
  await pause(clamp(1500 + 30 * beat.textContent.length, 2500, 7000) / waiting.length);
  beat.hidden = true;
}

function lookAt(lines: HTMLElement[]) {
  const subjects = lines.filter((line) => line.matches("[data-pieces], [data-places]")).map(({ dataset }) => dataset);
  if (!viewport || !subjects.length) return;
  const points = spotlight(...subjects.slice(-6));
  if (points.length) viewport.show(around(points, $<SVGSVGElement>("#board").viewBox.baseVal.width / 10), 2);
  clearTimeout(pullBack);
  pullBack = setTimeout(() => {
    spotlight();
    viewport.show();
  }, CLOSE_UP_MS);
}

/** Nobody scrolls a projector, so a long argument or many tracks get smaller type. */
function fitToScreen() {
  for (const panel of [$("#now"), $("#tracks")]) {
    for (let size = 100; size >= SMALLEST_PERCENT; size -= 5) {
      panel.style.setProperty("--fit", String(size / 100));
      if (panel.scrollHeight <= panel.clientHeight + 1) break;
    }
  }
  // A line is shown whole, or not at all.
  const [lines, { top }] = [all("#log > :nth-last-child(-n + 8)"), $("#log").getBoundingClientRect()];
  for (const line of lines) line.hidden = false;
  for (const line of lines.filter((line) => line.getBoundingClientRect().top < top)) line.hidden = true;
}
