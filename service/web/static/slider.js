// Time travel. Frames are fetched a reel at a time and ahead of need, so that scrubbing never waits.

import { $, setup, showFrame } from "./dom.js";
import { call, chair } from "./http.js";
import { scrollLog, showLogUpTo, stops } from "./log.js";

const REELS_AHEAD = 12;

const slider = $("#slider");
const reels = new Map();
const frames = new Map();
let live;
let at = Number(new URLSearchParams(location.search).get("at")) || undefined;
let onTravel;

/** The event on show. It is undefined while the page follows live play. */
export const moment = () => at;

export function setUpSlider(callback) {
  onTravel = callback;
  slider.oninput = () => stepTo(Number(slider.value));
  slider.onpointerenter = slider.onfocus = fetchAround;
  $("#to-now").onclick = () => travelTo(undefined);
  document.addEventListener("click", (event) => {
    const link = event.target.closest('a[href^="?at="]');
    if (!link) return;
    event.preventDefault();
    travelTo(Number(link.search.slice(4)));
  });
  document.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const isTaken = event.altKey || event.target.closest("input, select, textarea, dialog");
    if (step && !isTaken) stepTo(Number(slider.value) + step);
  });
}

export function setLive(news) {
  // The last reel was cut off where play stood, so it is fetched again if it is wanted.
  if (live) reels.delete(reelOf(live.version));
  live = news;
  slider.max = stops().length - 1;
  travelTo(at, { isStill: frames.size > 0 });
}

function stepTo(index) {
  const all = stops();
  travelTo(index >= all.length - 1 ? undefined : all[Math.max(index, 0)]);
}

async function travelTo(n, { isStill = false } = {}) {
  const all = stops();
  const index = n === undefined ? all.length - 1 : Math.max(all.findLastIndex((stop) => stop <= n), 0);
  const hasMoved = at !== n || (n !== undefined && !isStill);
  at = n >= live.version ? undefined : n;
  slider.value = index;
  const words = at === undefined ? `Now: event ${live.version}` : `Event ${at} of ${live.version}`;
  slider.setAttribute("aria-valuetext", words);
  $("#moment").textContent = words;
  $("#moment").search = `at=${at ?? live.version}`;
  document.body.classList.toggle("past", at !== undefined);
  if (hasMoved) rememberInAddress();
  if (at !== undefined) {
    const ready = fetchReel(reelOf(all[index]));
    fetchAround();
    if (!frames.has(all[index])) await ready;
    if (at !== n) return;
  }
  const frame = at === undefined ? { ...live.frame, retracted: live.retracted } : frames.get(all[index]);
  showFrame(frame ?? {});
  showLogUpTo(at ?? Infinity, frame?.retracted ?? []);
  if (hasMoved) scrollLog();
  onTravel();
}

let addressTimer;

/** A moment later, because browsers limit how often the address may change. */
function rememberInAddress() {
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => {
    const address = new URL(location);
    if (at === undefined) address.searchParams.delete("at");
    else address.searchParams.set("at", at);
    history.replaceState(null, "", address);
  }, 150);
}

const reelOf = (n) => Math.floor((n - 1) / setup.reelEvents);

function fetchReel(reel) {
  if (!reels.has(reel)) {
    const fetching = call("GET", chair("reel", { after: reel * setup.reelEvents }));
    reels.set(reel, fetching.then(unpack, () => reels.delete(reel)));
  }
  return reels.get(reel);
}

function unpack({ parts, frames: packed, retracted: changes }) {
  for (const [n, slots] of Object.entries(packed)) {
    const unpacked = Object.entries(slots).map(([slot, part]) => [slot, parts[part]]);
    const [, retracted] = changes.findLast(([from]) => from <= n);
    frames.set(Number(n), { ...Object.fromEntries(unpacked), retracted });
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
