import { setUpMap } from "../map/viewport";
import { follow } from "../net/live";
import { $, showFrame } from "../shared/dom";
import { addToLog, showLogUpTo } from "../table/log";

const SMALLEST_PERCENT = 55;

setUpMap();
follow((news) => {
  showFrame(news.frame);
  addToLog(news);
  showLogUpTo(Infinity, news.retracted);
  fitToScreen();
});
addEventListener("resize", fitToScreen);

/** Nobody scrolls a projector, so a long argument or many tracks get smaller type. */
function fitToScreen() {
  for (const panel of [$("#now"), $("#tracks")]) {
    for (let size = 100; size >= SMALLEST_PERCENT; size -= 5) {
      panel.style.setProperty("--fit", String(size / 100));
      if (panel.scrollHeight <= panel.clientHeight + 1) break;
    }
  }
}
