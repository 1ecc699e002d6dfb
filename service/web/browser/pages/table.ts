// A seat's page, wired together.

import { known } from "../forms/board-fields";
import { markMap } from "../map/marks";
import { setUpMap } from "../map/viewport";
import { call, chair, create } from "../net/http";
import { follow } from "../net/live";
import type { News } from "../net/news";
import { $, all, find } from "../shared/dom";
import { kept } from "../shared/storage";
import { addEntropy, person, saveReceipts } from "../table/commands";
import { formOnMap, layDesk, setUpDesk } from "../table/desk";
import { addToLog, filterLog, stops } from "../table/log";
import { bookmark, branchFrom, openNotebook, retractTo } from "../table/moments";
import { moment, setLive, setUpSlider } from "../table/slider";
import { callToTheTable } from "../table/turn";

let latest: News;

const activeForm = () => (moment() === undefined ? formOnMap() : undefined);
const onShow = () => moment() ?? latest.version;
const on = <T extends Element = HTMLInputElement>(selector: string, type: string, handle: (node: T) => unknown) =>
  find(selector)?.addEventListener(type, () => handle($<T>(selector)));

function markWhatIsOffered() {
  markMap(activeForm()?.marks);
  // A prompt that has a form here needn't be announced as well.
  const mine = moment() === undefined ? latest.prompts.map((prompt) => String(prompt.id)) : [];
  for (const waiting of all(".waiting")) {
    waiting.classList.toggle("mine", mine.includes(waiting.dataset.prompt ?? ""));
  }
}

function addMessages(lines: HTMLElement[]) {
  const messages = lines.filter((line) => line.matches(".note"));
  $("#messages").append(...messages.map((line) => Object.assign(line.cloneNode(true), { hidden: false })));
  if (latest && messages.length) $<HTMLDetailsElement>("#messages-panel").open = true;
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

$<HTMLInputElement>("#person").value = kept.get("person") ?? "";
on("#person", "input", ({ value }) => kept.set("person", value));
on("#search", "input", filterLog);
on("#filter", "change", filterLog);
on<HTMLAnchorElement>("#analysis", "click", (link) => (link.search = moment() === undefined ? "" : `at=${moment()}`));
on("#receipts", "click", saveReceipts);
on("#branch", "click", () => branchFrom(onShow()));
on("#bookmark", "click", () => openNotebook().then(() => bookmark(onShow())));
on("#notebook", "toggle", openNotebook);
on("#undo", "click", () => retractTo(Number(stops().at(-1)) - 1, refresh));
on("#retract", "click", () => retractTo(onShow(), refresh, () => $("#to-now").click()));
on("#see-as", "change", ({ value }) => {
  const query = { as: value, at: String(moment() ?? "") };
  location.search = new URLSearchParams(Object.entries(query).filter(([, value]) => value)).toString();
});
on("#debrief", "click", () => afterTheEnd(call("PUT", chair("api/debrief"))));
on("#carry-on", "click", () => afterTheEnd(create(chair("api/continuation"), { person: person() })));

function afterTheEnd(asked: Promise<unknown>) {
  asked.then(refresh, (error) => ($("#debrief-said").textContent = error.message));
}
