// The forms in front of a seat: its prompts, what it may do out of turn, and its tools.

import { AnswerForm, type FormSettings, isShown } from "../forms/form";
import { EVERYBODY } from "../forms/readers";
import type { Schema } from "../forms/schema";
import { call, chair, persist, randomText } from "../net/http";
import type { Action, News, Prompt, Tool } from "../net/news";
import { $, all, find, h } from "../shared/dom";
import { setup } from "../shared/setup";
import { shieldLatestClick } from "../shared/shield";
import { kept } from "../shared/storage";
import { finishSending, send } from "./commands";
import { whoSeesWhat } from "./previews";
import { showLeftBehind, showUnsent, takeUpAgain } from "./unsent";

type Offer = Prompt | Action | Tool;
type Card = { node: HTMLElement; form?: AnswerForm; draft?: string; isPrompt?: boolean; update(offer: Offer): void };
type Asking = Partial<FormSettings<unknown>> & { speaker?: ReturnType<typeof speakerFor>; isPreviewed?: boolean };

const DRAFTS = `drafts/${setup.game}/${setup.seat}/`;

const cards = new Map<string, Card>();
let refresh: () => Promise<void>;
let lastTouched: Card;
let latest: News;
let isReady = false;

/** No form is shown until what was on its way has been answered, or its draft could pass for unsent. */
export async function setUpDesk(askForNews: () => Promise<void>) {
  refresh = askForNews;
  const unanswered = finishSending();
  if (unanswered.length) await Promise.all(unanswered).then(refresh);
  isReady = true;
  if (latest) layDesk(latest);
}

export const seen = () => latest.version;

/** The form that a click on the map is for: the one last touched, or else the first prompt. */
export function formOnMap() {
  const open = [...cards.values()].filter((card) => !card.node.matches("details:not([open])") && card.form?.marks);
  return (open.includes(lastTouched) ? lastTouched : open.find((card) => card.isPrompt))?.form;
}

export function layDesk(news: News) {
  latest = news;
  if (!isReady) return;
  const { prompts, actions, tools } = news;
  const isFirst = cards.size === 0;
  const wasInUse = $("#desk").contains(document.activeElement) || document.activeElement === document.body;
  const wanted = new Map<string, [Offer, (draft: string) => Card]>();
  for (const each of prompts) wanted.set(`prompt-${each.id}`, [each, (draft) => promptCard(each, draft)]);
  for (const each of actions)
    wanted.set(`${each.id}-${each.seat}-${each.about}`, [each, (draft) => actionCard(each, draft)]);
  for (const each of tools) wanted.set(`tool-${each.id}`, [each, (draft) => toolCard(each, draft)]);
  const isNewPrompt = prompts.some((prompt) => !cards.has(`prompt-${prompt.id}`));
  const hadPrompt = Boolean(find("#prompts .prompt"));
  for (const [key, card] of cards) {
    if (!wanted.has(key)) clearAway(key, card);
  }
  for (const [key, [offer, makeCard]] of wanted) {
    if (!cards.has(key)) {
      const draft = draftOf(offer, key);
      takeUpAgain(draft);
      cards.set(key, Object.assign(makeCard(draft), { draft }));
    }
    cards.get(key)?.update(offer);
  }
  const isInUse = (draft: string) => [...cards.values()].some((card) => card.draft === draft);
  if (isFirst && !setup.lookingAs) showLeftBehind(kept.keys(DRAFTS).filter((draft) => !isInUse(draft)));
  if (!wasInUse || document.activeElement !== document.body) return;
  // One person can run the room from the keyboard: when a form goes, the next one has the focus.
  if (hadPrompt && isNewPrompt) $("#play").scrollTo(0, 0);
  if (matchMedia("(hover: hover)").matches) focusOnFirstPrompt();
}

/** The very same question, asked again after a retraction, gets back what was typed for it. No other does. */
function draftOf(offer: Offer, key: string) {
  return (
    DRAFTS + ("kind" in offer ? JSON.stringify([latest.turn, latest.phase, offer.seat, offer.kind, offer.about]) : key)
  );
}

function focusOnFirstPrompt() {
  const inputs = all(".prompt form :is(input, textarea, select, button)");
  inputs.find(isShown)?.focus({ preventScroll: true });
}

/** Somebody else may answer first. What was being typed here stays until its author lets it go. */
function clearAway(key: string, { node, form }: Card) {
  cards.delete(key);
  node.remove();
  if (form?.words.length && !form.isSending) return showUnsent(form.unsent);
  form?.forget();
  // An answer on its way may be the very thing that closed it, and must not fill in the next form.
  if (form?.isSending) form.settings.draft = DRAFTS + randomText();
}

const seatName = (seat: string) => setup.seats[seat] ?? "the umpire";

/** Whoever enters for another seat can say who spoke. */
function speakerFor(seat: string) {
  const input = h("input", { dir: "auto", maxLength: 200, placeholder: "Speaker", "aria-label": "Speaker" });
  const isForAnother = seat !== setup.seat;
  return {
    node: isForAnother && h("p", { className: "speaker" }, h("b", {}, `For ${seatName(seat)}`), input),
    name: () => (isForAnother ? input.value.trim() : undefined),
  };
}

function answering(
  schema: Schema,
  toCommand: (value: object) => object,
  { speaker, isPreviewed, ...settings }: Asking,
) {
  // A preview may wait out a lost connection, so what the sender saw is noted before it.
  let seenAtThePress: number;
  async function sendAndLook(value: object) {
    try {
      await send({ ...toCommand(value), seen: seenAtThePress }, form.unsent, speaker?.name());
    } finally {
      await refresh();
      shieldLatestClick();
    }
  }
  function caution(value: object) {
    seenAtThePress = seen();
    if (isPreviewed && form.readers) return whoSeesWhat(toCommand(value), () => form.readers === EVERYBODY);
  }
  const form: AnswerForm = new AnswerForm(schema, {
    ...settings,
    send: sendAndLook,
    caution,
    onStranded: (why) => showUnsent(form.unsent, why),
  });
  return form;
}

function place(card: Card, where: string) {
  const touch = () => (lastTouched = card);
  card.node.addEventListener("focusin", touch);
  card.node.addEventListener("toggle", touch);
  $(where).append(card.node);
  return card;
}

function promptCard(prompt: Prompt, draft: string) {
  const speaker = speakerFor(prompt.seat);
  const toCommand = (value: unknown) => ({ type: "answer", prompt: prompt.id, value });
  const form = answering(prompt.schema, toCommand, {
    draft,
    speaker,
    title: prompt.text,
    isAMove: prompt.seat in setup.seats,
  });
  const title = h("h2", { dir: "auto" });
  const details = {
    className: "card prompt",
    "data-id": prompt.id,
    "data-kind": prompt.kind,
    "data-seat": prompt.seat,
  };
  const node = h("div", details, speaker.node, title, form.node);
  function update({ text, schema }: Prompt) {
    title.textContent = text;
    form.update(schema);
  }
  return place({ node, form, update, isPrompt: true }, "#prompts");
}

function actionCard({ id, seat, about, about_text: argument, text, schema }: Action, draft: string) {
  const speaker = speakerFor(seat);
  const toCommand = (value: unknown) => ({ type: "act", action: id, seat, about, value });
  const title = argument ? `${text}: “${argument}”` : text;
  const settings = { draft, speaker, title, isAMove: seat in setup.seats, isPreviewed: seat === "umpire" };
  const form = answering(schema, toCommand, settings);
  const subject = argument && h("p", { className: "hint", dir: "auto" }, `About “${argument}”`);
  const node = h("details", { className: "panel" }, h("summary", {}, text), subject, speaker.node, form.node);
  const card = { node, form, update: (offer: Action) => form.update(offer.schema) };
  return place(card, actionsOf(seat));
}

/** Other seats' actions are folded away, a seat at a time. */
function actionsOf(seat: string) {
  if (seat === setup.seat) return "#actions";
  if (!document.getElementById(`for-${seat}`)) {
    const summary = h("summary", {}, `Out of turn, for ${seatName(seat)}`);
    $("#actions").append(h("details", { id: `for-${seat}`, className: "panel group" }, summary));
  }
  return `#${CSS.escape(`for-${seat}`)}`;
}

/** Its form is built when it is opened, since a ruling's lists the whole table. */
function toolCard(tool: Tool, draft: string) {
  const node = h("details", { className: "panel", "data-tool": tool.id }, h("summary", {}, tool.text));
  const card: Card = { node, update };
  let offered = tool;

  async function update(offer: Tool) {
    offered = offer;
    if (!node.open) return;
    const schema = structuredClone(offer.schema);
    for (const [member, route] of Object.entries(offer.more ?? {})) {
      schema.properties[member] = await persist(() => call("GET", chair(`api/${route}`)));
    }
    const settings = { draft, title: tool.text, label: tool.label, isPreviewed: tool.command === "ruling" };
    card.form ??= answering(schema, (value) => ({ ...value, type: tool.command }), settings);
    card.form.update(schema);
    if (!node.contains(card.form.node)) node.append(card.form.node);
  }

  node.addEventListener("toggle", () => update(offered));
  return place(card, "#tools");
}
