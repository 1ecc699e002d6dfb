// A seat's page, wired together.

import { known } from "./board-fields.js";
import { addEntropy, saveReceipts } from "./commands.js";
import { formOnMap, layDesk, setUpDesk } from "./desk.js";
import { $, kept } from "./dom.js";
import { call, chair, create } from "./http.js";
import { follow } from "./live.js";
import { addToLog, filterLog, stops } from "./log.js";
import { setUpMap } from "./map.js";
import { markMap } from "./marks.js";
import { bookmark, branchFrom, openNotebook, retractTo } from "./moments.js";
import { moment, setLive, setUpSlider } from "./slider.js";
import { callToTheTable } from "./turn.js";

let latest;

const activeForm = () => (moment() === undefined ? formOnMap() : undefined);
const onShow = () => moment() ?? latest.version;
const on = (selector, type, handler) => $(selector)?.addEventListener(type, handler);

function markWhatIsOffered() {
  markMap(activeForm()?.marks);
  // A prompt that has a form here needn't be announced as well.
  const mine = moment() === undefined ? latest.prompts.map((prompt) => String(prompt.id)) : [];
  for (const waiting of document.querySelectorAll(".waiting")) {
    waiting.classList.toggle("mine", mine.includes(waiting.dataset.prompt));
  }
}

function addMessages(lines) {
  const messages = lines.filter((line) => line.matches(".note"));
  $("#messages").append(...messages.map((line) => Object.assign(line.cloneNode(true), { hidden: false })));
  if (latest && messages.length) $("#messages-panel").open = true;
}

const refresh = follow((news) => {
  addMessages(addToLog(news));
  latest = news;
  known.pieces = news.pieces;
  document.body.classList.toggle("ended", news.ended);
  layDesk(news);
  callToTheTable(news);
  setLive(news);
  markWhatIsOffered();
  if (!news.started && !news.ended) addEntropy();
});

setUpDesk(refresh);
setUpSlider(markWhatIsOffered);
setUpMap((click) => {
  const taken = activeForm()?.click(click);
  markWhatIsOffered();
  return taken;
});
for (const type of ["focusin", "change", "click", "toggle"]) {
  $("#desk").addEventListener(type, () => setTimeout(markWhatIsOffered), { capture: true });
}

$("#person").value = kept.get("person") ?? "";
on("#person", "input", (event) => kept.set("person", event.target.value));
on("#search", "input", filterLog);
on("#filter", "change", filterLog);
on("#analysis", "click", (event) => (event.target.search = moment() === undefined ? "" : `at=${moment()}`));
on("#receipts", "click", saveReceipts);
on("#branch", "click", () => branchFrom(onShow()));
on("#bookmark", "click", () => openNotebook().then(() => bookmark(onShow())));
on("#notebook", "toggle", openNotebook);
on("#undo", "click", () => retractTo(stops().at(-1) - 1, refresh));
on("#retract", "click", () => retractTo(moment(), refresh, () => $("#to-now").click()));
on("#see-as", "change", (event) => {
  const query = { as: event.target.value, at: moment() };
  location.search = new URLSearchParams(Object.entries(query).filter(([, value]) => value));
});
on("#debrief", "click", () => afterTheEnd(call("PUT", chair("api/debrief"))));
on("#carry-on", "click", () => afterTheEnd(create(chair("api/continuation"), { person: $("#person").value.trim() || undefined })));

function afterTheEnd(asked) {
  asked.then(refresh, (error) => ($("#debrief-said").textContent = error.message));
}
