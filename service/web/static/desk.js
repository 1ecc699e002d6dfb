// The forms in front of a seat: its prompts, what it may do out of turn, and its tools.

import { send } from "./commands.js";
import { $, button, h, setup } from "./dom.js";
import { AnswerForm, isShown } from "./form.js";
import { call, chair } from "./http.js";
import { shieldLatestClick } from "./shield.js";

const cards = new Map();
let refresh;
let lastTouched;

export function setUpDesk(askForNews) {
  refresh = askForNews;
}

/** The form that a click on the map is for: the one last touched, or else the first prompt. */
export function formOnMap() {
  const open = [...cards.values()].filter((card) => card.node.open !== false && card.form?.marks);
  return (open.includes(lastTouched) ? lastTouched : open.find((card) => card.isPrompt))?.form;
}

export function layDesk({ prompts, actions, tools }) {
  const wasInUse = $("#desk").contains(document.activeElement) || document.activeElement === document.body;
  const wanted = new Map([
    ...prompts.map((prompt) => [`prompt-${prompt.id}`, [prompt, promptCard]]),
    ...actions.map((action) => [`${action.id}-${action.seat}`, [action, actionCard]]),
    ...tools.map((tool) => [`tool-${tool.id}`, [tool, toolCard]]),
  ]);
  const isNewPrompt = prompts.some((prompt) => !cards.has(`prompt-${prompt.id}`));
  const hadPrompt = Boolean($("#prompts .prompt"));
  for (const [key, card] of cards) {
    if (!wanted.has(key)) clearAway(key, card);
  }
  for (const [key, [offer, makeCard]] of wanted) {
    if (!cards.has(key)) cards.set(key, makeCard(offer, draftOf(offer, key)));
    cards.get(key).update(offer);
  }
  if (!wasInUse || document.activeElement !== document.body) return;
  // One person can run the room from the keyboard: when a form goes, the next one has the focus.
  if (hadPrompt && isNewPrompt) $("#play").scrollTo(0, 0);
  if (matchMedia("(hover: hover)").matches) focusOnFirstPrompt();
}

/** A prompt that is asked again, as after a retraction, gets back what was typed for it. */
function draftOf({ seat, kind, about }, key) {
  const draft = `draft/${setup.game}/${setup.seat}/${kind ? [seat, kind, about.argument].join("-") : key}`;
  for (const stranded of document.querySelectorAll("#desk .closed")) {
    if (stranded.dataset.draft === draft) stranded.remove();
  }
  return draft;
}

function focusOnFirstPrompt() {
  const inputs = document.querySelectorAll(".prompt:not(.closed) form :is(input, textarea, select, button)");
  [...inputs].find(isShown)?.focus({ preventScroll: true });
}

/** Somebody else may answer first. What was being typed here stays until its author lets it go. */
function clearAway(key, card) {
  const { node, form } = card;
  cards.delete(key);
  const discard = () => {
    form?.forget();
    node.remove();
  };
  if (!form?.words.length || form.isSending) return discard();
  node.classList.add("closed");
  node.dataset.draft = form.draft;
  const notice = "This can no longer be sent. Your words are here to copy. ";
  node.append(h("p", { className: "refusal", role: "status" }, notice, button("Discard", discard)));
}

function seatName(seat) {
  return setup.seats[seat] ?? "the umpire";
}

/** Whoever enters for another seat can say who spoke. */
function speakerFor(seat) {
  const input = h("input", { dir: "auto", maxLength: 200, placeholder: "Speaker", "aria-label": "Speaker" });
  const isForAnother = seat !== setup.seat;
  return {
    node: isForAnother && h("p", { className: "speaker" }, h("b", {}, `For ${seatName(seat)}`), input),
    name: () => (isForAnother ? input.value.trim() : undefined),
  };
}

function answering(schema, draft, toCommand, speaker, seat) {
  async function sendAndLook(value) {
    try {
      await send(toCommand(value), speaker?.name());
    } finally {
      await refresh();
      shieldLatestClick();
    }
  }
  return new AnswerForm(schema, { draft, send: sendAndLook, isAMove: seat in setup.seats });
}

function place(card, where) {
  const touch = () => (lastTouched = card);
  card.node.addEventListener("focusin", touch);
  card.node.addEventListener("toggle", touch);
  $(where).append(card.node);
  return card;
}

function promptCard(prompt, draft) {
  const speaker = speakerFor(prompt.seat);
  const toCommand = (value) => ({ type: "answer", prompt: prompt.id, value });
  const form = answering(prompt.schema, draft, toCommand, speaker, prompt.seat);
  const title = h("h2", { dir: "auto" });
  const details = { className: "card prompt", "data-id": prompt.id, "data-kind": prompt.kind, "data-seat": prompt.seat };
  const node = h("div", details, speaker.node, title, form.node);
  function update({ text, schema }) {
    title.textContent = text;
    form.update(schema);
  }
  return place({ node, form, update, isPrompt: true }, "#prompts");
}

function actionCard(action, draft) {
  const speaker = speakerFor(action.seat);
  const toCommand = (value) => ({ type: "act", action: action.id, seat: action.seat, value });
  const form = answering(action.schema, draft, toCommand, speaker, action.seat);
  const node = h("details", { className: "panel" }, h("summary", {}, action.text), speaker.node, form.node);
  const card = { node, form, update: ({ schema }) => form.update(schema) };
  return place(card, actionsOf(action.seat));
}

/** Other seats' actions are folded away, a seat at a time. */
function actionsOf(seat) {
  if (seat === setup.seat) return "#actions";
  if (!document.getElementById(`for-${seat}`)) {
    const summary = h("summary", {}, `Out of turn, for ${seatName(seat)}`);
    $("#actions").append(h("details", { id: `for-${seat}`, className: "panel group" }, summary));
  }
  return `#${CSS.escape(`for-${seat}`)}`;
}

/** Its form is built when it is opened, since a ruling's lists the whole table. */
function toolCard(tool, draft) {
  const node = h("details", { className: "panel", "data-tool": tool.id }, h("summary", {}, tool.text));
  const card = { node, update };
  let latest;

  async function update(offer) {
    latest = offer;
    if (!node.open) return;
    const schema = structuredClone(offer.schema);
    for (const [member, route] of Object.entries(offer.more ?? {})) {
      schema.properties[member] = await call("GET", chair(`api/${route}`));
    }
    card.form ??= answering(schema, draft, (value) => ({ ...value, type: tool.id }));
    card.form.update(schema);
    if (!node.contains(card.form.node)) node.append(card.form.node);
  }

  node.addEventListener("toggle", () => update(latest));
  return place(card, "#tools");
}
