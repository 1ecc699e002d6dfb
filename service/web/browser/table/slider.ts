// Time travel. Frames are fetched a reel at a time and ahead of need, so that scrubbing never waits.

import { call, chair } from "../net/http";
import type { News, Retracted } from "../net/news";
import { $, hit } from "../shared/dom";
import { type Frame, showFrame, unpacked } from "../shared/frames";
import { setup } from "../shared/setup";
import { scrollLog, showLogUpTo, stopAt, stops } from "./log";

type Reel = { parts: string[]; frames: Record<number, Record<string, number[]>>; retracted: [number, Retracted][] };

const REELS_AHEAD = 12;

const slider = $<HTMLInputElement>("#slider");
const reels = new Map<number, Promise<unknown>>();
const frames = new Map<number, { frame: Frame; retracted: Retracted }>();
let live: News;
let at = Number(new URLSearchParams(location.search).get("at")) || undefined;
let onTravel: () => void;

/** The event on show. It is undefined while the page follows live play. */
export const moment = () => at;

export function setUpSlider(callback: () => void) {
  onTravel = callback;
  slider.oninput = () => stepTo(Number(slider.value));
  slider.onpointerenter = slider.onfocus = fetchAround;
  $("#to-now").onclick = () => travelTo(undefined);
  document.addEventListener("click", (event) => {
    const link = hit<HTMLAnchorElement>(event, 'a[href^="?at="]');
    if (!link) return;
    event.preventDefault();
    travelTo(Number(link.search.slice(4)));
  });
  document.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const isTaken = event.altKey || hit(event, "input, select, textarea, dialog, .hand");
    if (step && !isTaken) stepTo(Number(slider.value) + step);
  });
}

export function setLive(news: News) {
  // The last reel was cut off where play stood, so it is fetched again if it is wanted.
  if (live && live.version !== news.version) reels.delete(reelOf(live.version));
  live = news;
  slider.max = String(stops().length - 1);
  travelTo(at, { isStill: frames.size > 0 });
}

function stepTo(index: number) {
  const all = stops();
  travelTo(index >= all.length - 1 ? undefined : all[Math.max(index, 0)]);
}

async function travelTo(n?: number, { isStill = false } = {}) {
  const all = stops();
  const index = stopAt(n ?? Infinity, all);
  const hasMoved = at !== n || (n !== undefined && !isStill);
  at = n !== undefined && n < live.version ? n : undefined;
  slider.value = String(index);
  const words = at === undefined ? `Now: event ${live.version}` : `Event ${at} of ${live.version}`;
  slider.setAttribute("aria-valuetext", words);
  $("#moment").textContent = words;
  $<HTMLAnchorElement>("#moment").search = `at=${at ?? live.version}`;
  document.body.classList.toggle("past", at !== undefined);
  if (hasMoved) rememberInAddress();
  if (at !== undefined) {
    const ready = fetchReel(reelOf(all[index]));
    fetchAround();
    if (!frames.has(all[index])) await ready;
    if (at !== n) return;
  }
  const { frame = {}, retracted = [] } = (at === undefined ? live : frames.get(all[index])) ?? {};
  showFrame(frame);
  showLogUpTo(at ?? Infinity, retracted);
  if (hasMoved) scrollLog();
  onTravel();
}

let addressTimer: number;

/** A moment later, because browsers limit how often the address may change. */
function rememberInAddress() {
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => {
    const address = new URL(location.href);
    if (at === undefined) address.searchParams.delete("at");
    else address.searchParams.set("at", String(at));
    history.replaceState(null, "", address);
  }, 150);
}

const reelOf = (n: number) => Math.floor((n - 1) / setup.reelEvents);

function fetchReel(reel: number) {
  if (!reels.has(reel)) {
    const fetching = call<Reel>("GET", chair("reel", { after: reel * setup.reelEvents }));
    reels.set(
      reel,
      fetching.then(unpack, () => reels.delete(reel)),
    );
  }
  return reels.get(reel);
}

function unpack({ parts, frames: packed, retracted: changes }: Reel) {
  for (const [n, slots] of Object.entries(packed)) {
    const retracted = changes.findLast(([from]) => from <= Number(n))?.[1] ?? [];
    frames.set(Number(n), { frame: unpacked(slots, parts), retracted });
  }
}

/** Nearest first, and one at a time, so that live play is not kept waiting. */
async function fetchAround() {
  if (!live) return;
  const here = reelOf(at ?? live.version);
  for (let away = 0; away <= REELS_AHEAD; away++) {
    for (const reel of [here - away, here + away]) {
      if (reel >= 0 && reel <= reelOf(live.version)) await fetchReel(reel);
    }
  }
}
