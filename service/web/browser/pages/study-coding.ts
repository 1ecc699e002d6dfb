// Coding a study's texts, and reconciling them. Every act has a key.

import { call, messageOf, persist } from "../net/http";
import { $, all, hit } from "../shared/dom";
import { pageData } from "../shared/setup";
import { kept } from "../shared/storage";
import { api, askFrom, study } from "../studies/api";
import { CODE_KEYS, CODER_KEYS, type Code, CodingView, codersOf, type Play, type Text } from "../studies/coding-view";
import { Outbox } from "../studies/outbox";
import {
  selectedPassage,
  selectNextSentence,
  selectNothing,
  selectWord,
  type Tag,
  type Tags,
} from "../studies/passages";

type Place = { play: Play; index: number };

const { you, reconciles } = pageData<{ you: string; reconciles: boolean }>();
const BOOKMARK = `coding-place/${study}/${you}`;
const [desk, finder] = [$("#coding"), $<HTMLInputElement>("#find-code")];
const textsByGame = new Map<string, Text[]>();
const undoable: { place: Place; tags: Tags }[] = [];
let [plays, codebook]: [Play[], Code[]] = [[], []];
let view: CodingView;
let here: Place;
let queue: Promise<unknown> = Promise.resolve();

const outbox = new Outbox(`coding/${study}/${you}/`, (why) =>
  inTurn(async () => {
    textsByGame.clear();
    await goTo(here);
    $("#trouble").textContent = `Some tags were not saved. ${why}`;
  }),
);

/** Keys that are pressed while a play is loading act on it, in their order. */
function inTurn(act: () => unknown) {
  queue = queue.then(act).catch((error) => ($("#trouble").textContent = messageOf(error)));
}

const say = (words: string) => ($("#said").textContent = words);
const loaded = () => textsByGame.get(here.play.game) ?? [];
const inHand = () => loaded().at(here.index);
const isRead = ({ tags, coders }: Text) => Boolean(tags || Object.keys(coders).length);
const isWanted = (text: Text) => (reconciles ? text.awaits_reconciling : text.needs_reading && !text.is_reconciled);

async function textsOf({ game }: Play) {
  if (!textsByGame.has(game)) {
    const unsent = outbox.unsentOf(game);
    const texts = await call<Text[]>("GET", api(`coding/${game}`));
    for (const text of texts.filter(({ event }) => unsent.has(event))) apply(text, unsent.get(text.event) ?? null);
    textsByGame.set(game, texts);
  }
  return textsByGame.get(game) ?? [];
}

function apply(text: Text, tags: Tags) {
  text.tags = tags;
  text.needs_reading = tags === null;
  if (!reconciles) return;
  const codesIn = (given: Tag[]) => String([...new Set(given.map(({ code }) => code))].sort());
  text.is_reconciled = tags !== null;
  text.awaits_reconciling = !tags && new Set(Object.values(text.coders).map(codesIn)).size > 1;
}

async function goTo({ play, index }: Place) {
  const { length } = await textsOf(play);
  here = { play, index: index < 0 ? length - 1 : Math.min(index, length - 1) };
  kept.set(BOOKMARK, [play.game, here.index]);
  $("#trouble").textContent = "";
  draw();
}

function draw() {
  const texts = loaded();
  here.play.coded = texts.filter(isRead).length;
  here.play.to_reconcile = texts.filter((text) => text.awaits_reconciling).length;
  const hadTheFocus = $("#tags").contains(document.activeElement);
  view.showPlays(plays, here.play);
  view.show(texts, here.index, here.play.coded);
  if (hadTheFocus) $("#text").focus();
}

async function step(by: 1 | -1) {
  if (loaded()[here.index + by]) return goTo({ ...here, index: here.index + by });
  const play = plays[plays.indexOf(here.play) + by];
  if (!play) return say(by > 0 ? "That was the last text." : "This is the first text.");
  await goTo({ play, index: by > 0 ? 0 : -1 });
  say(`Now in ${play.name}.`);
}

/** The next text that needs this person, in this play or any other. */
async function seek() {
  const from = plays.indexOf(here.play);
  for (const [passed, play] of [...plays.slice(from), ...plays.slice(0, from + 1)].entries()) {
    if (reconciles && !play.to_reconcile) continue;
    const index = (await textsOf(play)).findIndex((text, at) => (passed || at > here.index) && isWanted(text));
    if (index >= 0) return goTo({ play, index });
  }
  say(reconciles ? "No text is disputed." : "You have read every text.");
}

/** Says whether it could. */
function setTags(tags: Tags, { isUndoing = false } = {}) {
  const text = inHand();
  if (!text) return false;
  if (text.is_reconciled && !reconciles) {
    say("This text has been reconciled, so your tags stay as they were.");
    return false;
  }
  if (!isUndoing) undoable.push({ place: here, tags: text.tags });
  apply(text, tags);
  outbox.put(here.play.game, text.event, tags);
  draw();
  return true;
}

function toggle(code: string) {
  const [tag, tags]: [Tag, Tag[]] = [{ code, ...selectedPassage() }, inHand()?.tags ?? []];
  const isAnother = (each: Tag) =>
    each.code !== code || (each.start ?? null) !== (tag.start ?? null) || (each.end ?? null) !== (tag.end ?? null);
  setTags(tags.every(isAnother) ? [...tags, tag] : tags.filter(isAnother));
}

async function undo() {
  const last = undoable.at(-1);
  if (!last) return say("There is nothing to undo.");
  await goTo(last.place);
  undoable.pop();
  if (setTags(last.tags, { isUndoing: true })) say("Undone.");
}

function take(column: number) {
  const text = inHand();
  const [, tags] = (text && codersOf(text)[column]) ?? [];
  if (tags) setTags(tags);
}

const ACTS: Record<string, () => unknown> = {
  next: () => step(1),
  previous: () => step(-1),
  none: () => setTags([]) && step(1),
  seek,
  undo,
};
const KEYS: Record<string, () => unknown> = {
  ...{ j: ACTS.next, k: ACTS.previous, n: ACTS.none, d: seek, u: undo },
  ...{ s: selectNextSentence, escape: selectNothing, "/": () => finder.focus() },
};

function actFor({ key, shiftKey }: KeyboardEvent) {
  const [letter, code] = [key.toLowerCase(), codebook[CODE_KEYS.indexOf(key.toLowerCase())]];
  if (key === "ArrowRight" || key === "ArrowLeft") return () => selectWord(key === "ArrowRight" ? 1 : -1, shiftKey);
  if (shiftKey && CODER_KEYS.includes(key)) return () => take(CODER_KEYS.indexOf(key));
  return code ? () => toggle(code.id) : KEYS[letter];
}

desk.onkeydown = (event) => {
  const isForAControl = hit(event, event.key.startsWith("Arrow") ? "input, select" : "input");
  const act = !(event.ctrlKey || event.metaKey || event.altKey || isForAControl) && actFor(event);
  if (!act) return;
  event.preventDefault();
  // A key that is held down must not mark a run of texts as read.
  if (!event.repeat || /^(Arrow|[jk]$)/.test(event.key)) inTurn(act);
};

// The keys work only while the focus is here, so a click on the margin must not take it away.
addEventListener("click", () => document.activeElement === document.body && desk.focus({ preventScroll: true }));
// A button must not take the selection that it is about to tag.
$("#codes").onmousedown = (event) => event.preventDefault();
for (const node of all("[data-act]")) node.onclick = () => inTurn(ACTS[node.dataset.act ?? ""]);

const picker = $<HTMLSelectElement>("#play-to-code");
picker.onchange = () => {
  const play = plays[picker.selectedIndex];
  inTurn(() => goTo({ play, index: 0 }));
};

function setUpTheFinder() {
  let passage: Range | undefined;
  const filter = () => {
    const words = finder.value.trim().toLowerCase();
    for (const row of all("#codes li")) row.hidden = !$("b", row).textContent.toLowerCase().includes(words);
  };
  // Typing takes the selection away, so it is put back.
  document.addEventListener("selectionchange", () => {
    if (document.activeElement !== finder) passage = selectedPassage() && getSelection()?.getRangeAt(0).cloneRange();
  });
  finder.oninput = filter;
  finder.onkeydown = ({ key }) => {
    if (key !== "Enter" && key !== "Escape") return;
    const [first, range] = [all("#codes li:not([hidden]) button").at(0), passage];
    finder.value = "";
    filter();
    $("#text").focus();
    selectNothing();
    if (range) getSelection()?.addRange(range);
    if (key === "Enter") first?.click();
  };
}

for (const asker of all<HTMLButtonElement>("#agreement > button")) {
  asker.onclick = async () => {
    const place = $("#agreement .working");
    type Findings = { agreement: Parameters<CodingView["showAgreement"]>[1]; agreement_is_on_bots: boolean };
    const found = await askFrom<Findings>(asker, place, "GET", api("findings"));
    if (found) view.showAgreement(place, found.agreement);
    if (found?.agreement_is_on_bots) place.prepend("This is on bots' texts, and not on people's.");
  };
}

inTurn(async () => {
  ({ plays, codebook } = await persist(() => call<{ plays: Play[]; codebook: Code[] }>("GET", api("coding"))));
  if (!plays.length || !codebook.length) return ($("#nothing-to-code").hidden = false);
  view = new CodingView(codebook, reconciles, {
    code: (id) => inTurn(() => toggle(id)),
    tags: (tags) => inTurn(() => setTags(tags)),
  });
  const [game, index = 0] = kept.get<[string, number]>(BOOKMARK) ?? [];
  const marked = plays.find((play) => play.game === game);
  await goTo(marked ? { play: marked, index } : { play: plays[0], index: 0 });
  desk.hidden = false;
  setUpTheFinder();
  $("#text").focus();
});
