// A seat's page, wired together.

import { known } from "../forms/known";
import { handleBoard, lookAtThePieces, showBoard } from "../map/board";
import type { Click } from "../map/finding";
import { markMap } from "../map/marks";
import { call, chair, create } from "../net/http";
import { follow } from "../net/live";
import type { News } from "../net/news";
import { $, find } from "../shared/dom";
import { setup } from "../shared/setup";
import { kept } from "../shared/storage";
import { showClaims } from "../table/claims";
import { setTheTime, tick } from "../table/clock";
import { addEntropy, person, saveReceipts } from "../table/commands";
import { deedsAt, showOverlay } from "../table/contacts";
import { setUpDeeds } from "../table/deeds";
import { setUpDeliberation } from "../table/deliberation";
import { formOnMap, layDesk, openTool, setUpDesk } from "../table/desk";
import { redrawPanels } from "../table/drawn-panels";
import { showFamily } from "../table/family";
import { setUpInjects } from "../table/injects";
import { drawLandmarks } from "../table/landmarks";
import { addToLog, stops } from "../table/log";
import { offerMail, setUpMail } from "../table/mail";
import { showWhatWasMissed } from "../table/missed";
import { branchFrom, retractTo } from "../table/moments";
import { setUpMoves, showMoves } from "../table/moves";
import { bookmark, openNotebook } from "../table/notebook";
import { openPalette } from "../table/palette";
import { countWhatIsNew, setUpPanels, whenOpened } from "../table/panels";
import { setUpPeople } from "../table/people";
import { announce } from "../table/private-news";
import { offerQuestionnaires, setUpQuestionnaires } from "../table/questionnaires";
import { filterLists, offerPieces, setUpSearching } from "../table/searching";
import { moment, setLive, setUpSlider } from "../table/slider";
import { callToTheTable, followTheForm } from "../table/turn";
import { shareInTheDice } from "../trust/device";

let latest: News | undefined;

const activeForm = () => (moment() === undefined ? formOnMap() : undefined);
const recap = () => showWhatWasMissed().catch(() => {});
const onShow = () => moment() ?? latest?.version ?? 0;

function on<T extends Element = HTMLInputElement>(selector: string, type: string, handle: (node: T) => unknown) {
  find(selector)?.addEventListener(type, () => handle($<T>(selector)));
}

const markWhatIsOffered = () => followTheForm(markMap(activeForm()?.marks));

/** After each frame, live or past. */
function fillInTheFrame() {
  markWhatIsOffered();
  showMoves();
  tick();
  showClaims();
  redrawPanels();
}

function addMessages(lines: HTMLElement[]) {
  for (const line of lines.filter((line) => line.matches(".note"))) {
    const message = line.cloneNode(true) as HTMLElement;
    if (line.dataset.seat !== setup.seat) message.dataset.item = line.dataset.n;
    $("#messages").prepend(message);
  }
}

function clickOnMap(click: Click) {
  const taken = activeForm()?.click(click);
  markWhatIsOffered();
  return taken;
}

/** The umpire moves any piece by a ruling, which still needs its reason. */
async function moveByRuling(pieces: string[], to: string) {
  const moves = pieces.map((piece) => ({ move: { piece, to } }));
  const form = await openTool("ruling");
  form?.amend((ruling: { effects?: object[] } = {}) => ({ ...ruling, effects: [...(ruling.effects ?? []), ...moves] }));
  markWhatIsOffered();
}

const afterADeed = (): Promise<unknown> => refresh().then(markWhatIsOffered);

const viewport = showBoard();
if (viewport) {
  handleBoard(viewport, {
    click: clickOnMap,
    move: setup.seat === "umpire" ? moveByRuling : undefined,
    deeds: (click, isAskedFor) =>
      latest && moment() === undefined ? deedsAt(click, latest, isAskedFor, afterADeed) : undefined,
  });
}

const refresh = follow((news) => {
  const lines = addToLog(news);
  addMessages(lines);
  announce(lines);
  const isFirst = !latest;
  if (isFirst) openNotebook();
  if (isFirst || lines.some((line) => line.matches(".ruling"))) showFamily().catch(() => {});
  const wasLoading = !latest || latest.toldTo < latest.version;
  if (wasLoading && news.toldTo === news.version) recap();
  latest = news;
  setTheTime(news.now);
  Object.assign(known, { pieces: news.pieces, cards: news.cards });
  document.body.classList.toggle("ended", news.ended);
  layDesk(news);
  offerMail(news);
  showClaims(news);
  setLive(news);
  showOverlay();
  markWhatIsOffered();
  if (isFirst && viewport) lookAtThePieces(viewport);
  offerPieces();
  filterLists();
  drawLandmarks();
  countWhatIsNew({ "panel-messages": news.unread, "panel-people": news.knocking });
  if (!news.started && !news.ended) addEntropy();
  shareInTheDice(news);
  callToTheTable(news);
  offerQuestionnaires(news);
});

setUpDesk(refresh);
setUpPanels();
setUpSearching(viewport);
setUpSlider(() => {
  fillInTheFrame();
  showOverlay();
});
setUpDeeds(refresh);
setUpMail(refresh);
setUpMoves();
setUpInjects();
setUpPeople();
setUpDeliberation();
setUpQuestionnaires();
document.addEventListener("visibilitychange", () => document.hidden || refresh().then(recap));
whenOpened("notebook", openNotebook);
whenOpened("branches", showFamily);
for (const type of ["focusin", "change", "click", "keyup"]) {
  $("#desk").addEventListener(type, () => setTimeout(markWhatIsOffered), { capture: true });
}
addEventListener("redrafted", markWhatIsOffered);

if (!setup.member) $<HTMLInputElement>("#person").value = kept.get("person") ?? "";
on("#person", "input", ({ value }) => kept.set("person", value));
on("#open-palette", "click", () => openPalette());
on("#powers", "click", () => openPalette());
on<HTMLAnchorElement>("#analysis", "click", (link) => (link.search = moment() === undefined ? "" : `at=${moment()}`));
on("#overlay", "change", showOverlay);
on("#receipts", "click", saveReceipts);
on("#branch", "click", () => branchFrom(onShow()));
on("#study", "click", () => location.assign(`/studies/new?game=${setup.game}&at=${onShow()}`));
on("#beside", "click", () => location.assign(chair("beside", { at: onShow() })));
on("#bookmark", "click", () => openNotebook().then(() => bookmark(onShow())));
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
