// Follows the game. The stream only says that something happened, and the server draws what.

import { coalesced } from "../shared/coalesced";
import { $ } from "../shared/dom";
import { unpacked } from "../shared/frames";
import { setup } from "../shared/setup";
import { watch } from "../trust/watching";
import { call, chair, isPassing, pause, Refusal } from "./http";
import type { News } from "./news";

/** Only the `parts` that the frame held by the page lacks are sent. */
type Difference = { frameName: string; slots: Record<string, string[]>; parts: Record<string, string> };

// The server says something every fifteen seconds, so a longer silence is a dead connection.
const LONGEST_SILENCE_MS = 20_000;

/** Calls `onNews` with the game as it stands, whenever it changes. Gives a way to ask at once. */
export function follow(onNews: (news: News) => void) {
  let toldTo = 0;
  let held: Difference = { frameName: "", slots: {}, parts: {} };
  const refresh = coalesced(fetchNews);

  async function fetchNews() {
    watch();
    let news: News & Difference;
    do {
      news = await call("GET", chair("live", { after: toldTo, held: held.frameName }));
      $("#offline").hidden = true;
      if (await hasMovedOn(news)) return;
      toldTo = news.toldTo;
      const { frameName, slots, parts } = news;
      const inUse = Object.values(slots).flatMap((keys) => keys.map((key) => [key, parts[key] ?? held.parts[key]]));
      held = { frameName, slots, parts: Object.fromEntries(inUse) };
      try {
        onNews({ ...news, frame: unpacked(slots, held.parts) });
      } catch (error) {
        reportError(error);
      }
    } while (toldTo < news.version);
  }

  // A browser allows a server six connections, so only the tab that was used last holds a stream.
  // It passes the word to the others, which also ask once a second in case theirs is another game.
  const tabs = new BroadcastChannel("following");
  let hasTheStream = false;
  let letGo = (_?: unknown) => {};
  let pulse: number;

  function takeTheStream() {
    hasTheStream = true;
    tabs.postMessage({ takes: true });
  }

  tabs.onmessage = ({ data }) => {
    if (data.changed === setup.game) refresh().catch(() => {});
    if (!data.takes) return;
    hasTheStream = false;
    letGo();
  };
  addEventListener("focus", takeTheStream);
  takeTheStream();

  function listenUntilBroken() {
    const stream = new EventSource(chair("changes", { after: toldTo }));
    let silence: number;
    return new Promise((broken) => {
      const wait = () => (silence = setTimeout(broken, LONGEST_SILENCE_MS));
      stream.onmessage = ({ data }) => {
        clearTimeout(silence);
        wait();
        if (data === "draft") dispatchEvent(new Event("drafted"));
        if (data !== "changed") return;
        tabs.postMessage({ changed: setup.game });
        refresh().catch(broken);
      };
      letGo = stream.onerror = window.onoffline = broken;
      wait();
    }).finally(() => {
      clearTimeout(silence);
      stream.close();
    });
  }

  async function keepUp() {
    for (; ; await pause(1000)) {
      try {
        const latest = await call<number>("GET", chair("pulse"));
        if (latest !== pulse) await refresh();
        pulse = latest;
        $("#offline").hidden = true;
        dispatchEvent(new Event("drafted"));
        if (hasTheStream) await listenUntilBroken();
      } catch (error) {
        if (!isPassing(error) && !(error instanceof Refusal)) throw error;
        $("#offline").hidden = false;
        if (!(error instanceof Refusal)) continue;
        $("#offline").textContent = error.message;
        // A member who has been moved has a new seat. One who has been removed is shown only why.
        if (setup.member && error.problem.status === 401) await goOnward().catch(() => location.reload());
        return;
      }
    }
  }

  keepUp();
  return () => refresh().catch(() => {});
}

/** The debrief or a new role changes what a page may show, and a game that is carried on has a new address. */
async function hasMovedOn({ debrief, standing, isCarriedOn }: News) {
  if (isCarriedOn && !new URLSearchParams(location.search).has("at")) {
    await goOnward();
    return true;
  }
  const isOutdated = debrief !== setup.debrief || standing !== setup.standing;
  if (isOutdated) location.reload();
  return isOutdated;
}

async function goOnward() {
  const { next } = await call<{ next: string }>("POST", chair("onward"));
  location.replace(location.pathname.endsWith("/projector") ? `${next}/projector` : next);
}
