// Follows the game. The stream only says that something happened, and the server draws what.

import { $ } from "./dom.js";
import { call, chair, isPassing, pause } from "./http.js";

/** Calls `onNews` with the game as it stands, whenever it changes. Gives a way to ask at once. */
export function follow(onNews) {
  let toldTo = 0;
  let latest;
  let queue = Promise.resolve();
  let isQueued = false;

  async function fetchNews() {
    isQueued = false;
    do {
      latest = await call("GET", chair("live", { after: toldTo }));
      toldTo = latest.toldTo;
      onNews(latest);
    } while (toldTo < latest.version);
    $("#offline").hidden = true;
  }

  /** One request at a time, and a burst of events costs at most one more. */
  function refresh() {
    if (!isQueued) queue = queue.catch(() => {}).then(fetchNews);
    isQueued = true;
    return queue;
  }

  function listenUntilBroken() {
    const stream = new EventSource(chair("api/stream", { after: toldTo }));
    return new Promise((broken) => {
      stream.onmessage = (event) => {
        if (event.lastEventId > toldTo) refresh().catch(broken);
      };
      stream.onerror = broken;
      // A browser allows a server six connections, so a tab that is out of sight gives its up.
      document.onvisibilitychange = broken;
    }).finally(() => stream.close());
  }

  async function keepUp() {
    for (;;) {
      try {
        await refresh();
        if (latest.ended) return;
        if (document.hidden) await new Promise((seen) => (document.onvisibilitychange = seen));
        else await listenUntilBroken();
        await pause(200);
      } catch (error) {
        $("#offline").hidden = false;
        if (!isPassing(error)) return ($("#offline").textContent = error.message);
        await pause(1000);
      }
    }
  }

  keepUp();
  return () => refresh().catch(() => {});
}
