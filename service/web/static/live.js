// Follows the game. The socket only says that something happened, and the server draws what.

import { $, setup } from "./dom.js";
import { Refusal, call, chair, isPassing, pause } from "./http.js";

// The server says something every fifteen seconds, so a longer silence is a dead connection.
const LONGEST_SILENCE_MS = 20_000;

/** Calls `onNews` with the game as it stands, whenever it changes. Gives a way to ask at once. */
export function follow(onNews) {
  let toldTo = 0;
  let queue = Promise.resolve();
  let isQueued = false;

  async function fetchNews() {
    isQueued = false;
    let news;
    do {
      news = await call("GET", chair("live", { after: toldTo }));
      $("#offline").hidden = true;
      if (await hasMovedOn(news)) return;
      toldTo = news.toldTo;
      try {
        onNews(news);
      } catch (error) {
        reportError(error);
      }
    } while (toldTo < news.version);
  }

  /** One request at a time, and a burst of events costs at most one more. */
  function refresh() {
    if (!isQueued) queue = queue.catch(() => {}).then(fetchNews);
    isQueued = true;
    return queue;
  }

  function listenUntilBroken() {
    const socket = new WebSocket(location.origin.replace("http", "ws") + chair("changes", { after: toldTo }));
    let silence;
    return new Promise((broken) => {
      const wait = () => (silence = setTimeout(broken, LONGEST_SILENCE_MS));
      socket.onmessage = ({ data }) => {
        clearTimeout(silence);
        wait();
        if (data === "changed") refresh().catch(broken);
      };
      socket.onclose = window.onoffline = broken;
      wait();
    }).finally(() => {
      clearTimeout(silence);
      socket.close();
    });
  }

  async function keepUp() {
    for (; ; await pause(1000)) {
      try {
        await refresh();
        await listenUntilBroken();
      } catch (error) {
        if (!isPassing(error) && !(error instanceof Refusal)) throw error;
        $("#offline").hidden = false;
        if (error instanceof Refusal) return ($("#offline").textContent = error.message);
      }
    }
  }

  keepUp();
  return () => refresh().catch(() => {});
}

/** The debrief changes all that a page may show, and a game that is carried on has a new address. */
async function hasMovedOn({ debrief, isCarriedOn }) {
  if (isCarriedOn && !new URLSearchParams(location.search).has("at")) {
    const { next } = await call("POST", chair("onward"));
    location.replace(location.pathname.endsWith("/projector") ? `${next}/projector` : next);
    return true;
  }
  if (debrief !== setup.debrief) location.reload();
  return debrief !== setup.debrief;
}
