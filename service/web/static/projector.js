import { showFrame } from "./dom.js";
import { follow } from "./live.js";
import { addToLog } from "./log.js";
import { setUpMap } from "./map.js";

setUpMap();
follow((news) => {
  showFrame(news.frame);
  addToLog(news);
});
