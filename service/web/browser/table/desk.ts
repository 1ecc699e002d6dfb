// What is in front of a seat: the queue of its prompts, and the actions and tools that it has opened.

import { fingerprint } from "../drafts/binding";
import { SharedDraft } from "../drafts/shared-draft";
import { isShown } from "../forms/form";
import { randomText } from "../net/http";

import type { Action, News, Prompt } from "../net/news";
import { $, all, button, find, isTouched } from "../shared/dom";

import { setup } from "../shared/setup";
import { kept } from "../shared/storage";
import { finishSending } from "./commands";
import { actionCard, type Card, type Offer, type Page, promptCard, toolCard, wordsIn } from "./desk-cards";
import { addEntries } from "./palette";
import { show } from "./panels";
import { showLeftBehind, showUnsent, takeUpAgain } from "./unsent";

const DRAFTS = `drafts/${setup.game}/${setup.seat}/`;
const MOST_BUTTONS = 4;

const cards = new Map<string, Card>();
const buttons = new Map<Card, HTMLElement>();
let page: Page;
let latest: News;
let lastTouched: Card | undefined;
/** The prompt whose form is out. Any others wait in a queue. */
let inHand: Card | undefined;
let isReady = false;

export const seen = () => latest.version;

/** No form is shown until what was on its way has been answered, or its draft could pass for unsent. */
export async function setUpDesk(refresh: Page["refresh"]) {
  page = { seen, refresh };
  addEntries(() => {
    const openable = [...cards.values()].filter((card) => card.open && !document.body.matches(".past"));
    // The ruling is the power that is wanted most.
    openable.sort(
      (one, other) => Number(other === cards.get("tool-ruling")) - Number(one === cards.get("tool-ruling")),
    );
    return openable.map((card) => ({
      title: card.title,
      hint: card.hint,
      isFound: Boolean(card.hint),
      run: () => open(card),
    }));
  });
  const unanswered = finishSending();
  if (unanswered.length) await Promise.all(unanswered).then(refresh);
  isReady = true;
  if (latest) layDesk(latest);
}

/** The form that a click on the map is for: the one last touched, or else the prompt in hand. */
export function formOnMap() {
  const isOut = (card?: Card) => card?.node.isConnected && card.node.matches(":not([hidden], .queued)");
  return [lastTouched, inHand].find((card) => isOut(card) && card?.form?.marks)?.form;
}

export const openTool = (id: string) => formOf(cards.get(`tool-${id}`));

/** One of the seat's own. */
export const openAction = (id: string) =>
  formOf([...cards].find(([key]) => key.startsWith(`${id}-${setup.seat}-`))?.[1]);

async function formOf(card?: Card) {
  if (card) await open(card);
  return card?.form;
}

export function layDesk(news: News) {
  latest = news;
  if (!isReady) return;
  const isFirst = cards.size === 0;
  const wasInUse = $("#desk").contains(document.activeElement) || document.activeElement === document.body;
  const wanted = new Map(
    [...news.prompts, ...news.actions.filter(mayOpen), ...news.tools].map((offer) => [keyOf(offer), offer]),
  );
  for (const [key, card] of cards) {
    if (!wanted.has(key)) clearAway(key, card);
  }
  const hasNewOwn = news.prompts.some((prompt) => prompt.seat === setup.seat && !cards.has(keyOf(prompt)));
  for (const [key, offer] of wanted) (cards.get(key) ?? lay(key, offer)).update(offer);
  const isInUse = (draft: string) => [...cards.values()].some((card) => card.draft === draft);
  if (isFirst && !setup.lookingAs) showLeftBehind(kept.keys(DRAFTS).filter((draft) => !isInUse(draft)));
  const before = inHand;
  takeUp(nextInHand(hasNewOwn));
  for (const each of buttons.values()) each.hidden = buttons.size > MOST_BUTTONS && setup.seat === "umpire";
  if (!wasInUse || document.activeElement !== document.body || !inHand) return;
  // One person can run the room from the keyboard: when a form goes, the next one has the focus.
  if (inHand !== before) $("#play").scrollTo(0, 0);
  if (!isTouched()) focusOn(inHand);
}

function keyOf(offer: Offer) {
  if ("kind" in offer) return `prompt-${offer.id}`;
  if ("command" in offer) return `tool-${offer.id}`;
  // A cell that amends something starts a new draft from each version of it.
  const version = isShared(offer) ? `-${latest.turn}-${fingerprint(JSON.stringify(offer.schema.default))}` : "";
  return `${offer.id}-${offer.seat}-${offer.about}${version}`;
}

/** A cell's members write together whatever they are asked for in words, and any amendment of it. */
function isShared(offer: Prompt | Action) {
  const isTheCells = Boolean(setup.member) && offer.seat === setup.seat && setup.seat in setup.seats;
  const isWritten = () => JSON.stringify(offer.schema).includes('"x-kind":"text"');
  return isTheCells && ("kind" in offer || offer.schema.default !== undefined) && isWritten();
}

const mayOpen = (action: Action) => setup.may === "release" || isShared(action);

function lay(key: string, offer: Offer) {
  // The very same question, asked again after a retraction, gets back what was typed for it. No other does.
  const draft =
    DRAFTS + ("kind" in offer ? JSON.stringify([latest.turn, latest.phase, offer.seat, offer.kind, offer.about]) : key);
  takeUpAgain(draft);
  const home = "command" in offer ? find(`[data-home-of="${offer.id}"]`) : null;
  const isLodger = Boolean(home) && !home?.hasAttribute("data-on-demand");
  const shared = !("command" in offer) && isShared(offer) ? new SharedDraft(key) : undefined;
  let card: Card;
  if ("kind" in offer) {
    card = promptCard(page, offer, draft, () => focusOn(takeUp(card)), shared);
    $("#prompts").append(card.node);
  } else if ("command" in offer) {
    card = toolCard(page, offer, draft, isLodger);
    (home ?? $("#tools")).append(card.node);
  } else {
    card = actionCard(page, offer, draft, shared);
    $("#actions").append(card.node);
    if (!card.hint) buttons.set(card, $("#own-actions").appendChild(button(card.title, () => open(card))));
  }
  if (isLodger || kept.get(draft)) card.open?.();
  card.node.addEventListener("focusin", () => (lastTouched = card));
  cards.set(key, card);
  return card;
}

/** A button that only moves play on. It waits behind the seat's other work, which it would cut short. */
function onlyGoesOn(card: Card) {
  const prompt = latest.prompts.find((each) => cards.get(keyOf(each)) === card);
  return prompt?.schema["x-kind"] === "confirm" && !prompt.odds;
}

/** The seat's own come first, but never out from under something that has been begun. */
function nextInHand(hasNewOwn: boolean) {
  const queue = [...cards.values()].filter((card) => !card.open);
  const stays = inHand && queue.includes(inHand) && !(hasNewOwn && onlyGoesOn(inHand)) ? inHand : undefined;
  if (stays && (!stays.hint || stays === lastTouched || kept.get(stays.draft))) return stays;
  const own = queue.filter((card) => !card.hint);
  return own.find((card) => !onlyGoesOn(card)) ?? own[0] ?? stays ?? queue[0];
}

function takeUp(card?: Card) {
  inHand = card;
  const queue = all("#prompts > *");
  for (const node of queue) node.classList.toggle("queued", node !== card?.node);
  Object.assign($("#queue-title"), { hidden: queue.length < 2, textContent: `${queue.length} waiting, oldest first` });
  return card;
}

async function open(card: Card) {
  const panel = card.node.closest(".panel");
  for (const other of all(panel ? "[data-on-demand] .tool" : "#desk .tool")) other.hidden = true;
  show(panel?.id ?? "play");
  await card.open?.();
  lastTouched = card;
  card.node.scrollIntoView({ block: "nearest" });
  focusOn(card);
}

function focusOn(card?: Card) {
  if (!card) return;
  all("form :is(input, textarea, select, button, .summarised > summary)", card.node)
    .find(isShown)
    ?.focus({ preventScroll: true });
}

/** Somebody else may answer first. What was being typed here stays until its author lets it go. */
function clearAway(key: string, card: Card) {
  const { node, form, shared } = card;
  cards.delete(key);
  buttons.get(card)?.remove();
  buttons.delete(card);
  node.remove();
  const isLeftOver = Boolean(form?.words.length && !form.isSending);
  shared
    ?.close(() => (form ? wordsIn(form) : []))
    .then((isUnsent) => {
      if (form && isLeftOver && isUnsent && !form.settings.isReadOnly) showUnsent(form.unsent);
    });
  if (form && isLeftOver && !shared) return showUnsent(form.unsent);
  form?.forget();
  // An answer on its way may be the very thing that closed it, and must not fill in the next form.
  if (form?.isSending) form.settings.draft = DRAFTS + randomText();
}
