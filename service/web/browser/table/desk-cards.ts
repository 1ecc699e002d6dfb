// The cards on the desk. Each holds the form for one prompt, action or tool.

import type { SharedDraft } from "../drafts/shared-draft";
import { AnswerForm, type FormSettings } from "../forms/form";
import { EVERYBODY } from "../forms/readers";
import type { Schema } from "../forms/schema";
import { call, chair, persist } from "../net/http";
import type { Action, Prompt, Tool } from "../net/news";
import { button, type Child, h } from "../shared/dom";
import { setup } from "../shared/setup";
import { shieldLatestClick } from "../shared/shield";
import { send } from "./commands";
import { whoSeesWhat } from "./previews";
import { showUnsent } from "./unsent";

export type Offer = Prompt | Action | Tool;
export interface Card {
  node: HTMLElement;
  draft: string;
  title: string;
  /** Whose it is, if it is not this seat's own. */
  hint?: string;
  /** An action's or a tool's is built when it is first opened, since a ruling's lists the whole table. */
  form?: AnswerForm;
  shared?: SharedDraft;
  update(offer: Offer): unknown;
  open?(): Promise<void>;
}

/** What a card needs of the page. `seen` is the version of the game that it shows. */
export type Page = { seen(): number; refresh(): Promise<void> };
type Asking = Partial<FormSettings<unknown>> & {
  speaker?: () => string | undefined;
  isPreviewed?: boolean;
  shared?: SharedDraft;
  onSent?(): void;
};

const HELD_BACK = {
  release: undefined,
  draft: "Your cell's lead sends this.",
  read: "Your role can read this, but not change it.",
  record: "Your role can read this, but not change it.",
};

export const wordsIn = (form: AnswerForm) => form.words.map(([, words]) => words).sort();

/** What a person's role leaves them of a move. */
const inRole = (shared?: SharedDraft) => ({
  shared,
  heldBack: HELD_BACK[setup.may],
  isReadOnly: setup.may !== "release" && !(setup.may === "draft" && shared),
});

const forWhom = (seat: string) =>
  seat === setup.seat ? undefined : `For ${setup.seats[seat]?.replace(/^The /, "the ") ?? "the umpire"}`;

/** Whoever enters for another seat can say who spoke. */
function speakerFor(seat: string) {
  const input = h("input", { dir: "auto", maxLength: 200, placeholder: "Speaker", "aria-label": "Speaker" });
  const whose = forWhom(seat);
  return {
    node: whose && h("p", { className: "speaker" }, h("b", {}, whose), input),
    name: () => whose && input.value.trim(),
  };
}

function answering(page: Page, schema: Schema, toCommand: (value: object) => object, asking: Asking) {
  // A preview may wait out a lost connection, so what the sender saw is noted before it.
  let seen: number;
  async function sendAndLook(value: object) {
    try {
      if (asking.shared) await asking.shared.release(wordsIn(form));
      await send({ ...toCommand(value), seen }, form.unsent, asking.speaker?.());
    } catch (error) {
      asking.shared?.release();
      throw error;
    } finally {
      await page.refresh();
      shieldLatestClick();
    }
    asking.onSent?.();
  }
  function caution(value: object) {
    seen = page.seen();
    if (asking.isPreviewed && form.readers) return whoSeesWhat(toCommand(value), () => form.readers === EVERYBODY);
  }
  const onStranded = (why: string) => showUnsent(form.unsent, why);
  const form: AnswerForm = new AnswerForm(schema, { ...asking, send: sendAndLook, caution, onStranded });
  if (asking.shared) asking.shared.onSaved = () => form.forget();
  return form;
}

export function promptCard(page: Page, prompt: Prompt, draft: string, takeUp: () => void, shared?: SharedDraft): Card {
  const [speaker, hint] = [speakerFor(prompt.seat), forWhom(prompt.seat)];
  const toCommand = (value: unknown) => ({ type: "answer", prompt: prompt.id, value });
  const asking = { draft, speaker: speaker.name, title: prompt.text, isAMove: prompt.seat in setup.seats };
  const form = answering(page, prompt.schema, toCommand, { ...asking, ...inRole(shared) });
  const [preview, claim] = [h("div"), h("span", { className: "claim", "data-claim": `prompt-${prompt.id}` })];
  const [title, row] = [h("h2", { dir: "auto" }), button("", takeUp, "take-up one-line")];
  const details = {
    className: "card prompt",
    "data-id": prompt.id,
    "data-kind": prompt.kind,
    "data-seat": prompt.seat,
  };
  function update({ text, schema }: Prompt) {
    title.textContent = text;
    row.replaceChildren(h("b", {}, `${hint ?? "For you"}: `), text);
    form.update(schema);
    if (schema["x-preview"] !== undefined) foresee(schema["x-preview"]);
  }
  async function foresee(value: unknown) {
    // It is refused if somebody has answered meanwhile, and then this card is about to go.
    const told = await whoSeesWhat(toCommand(value), () => false).catch(() => undefined);
    if (told && !told.isEqualNode(preview.firstChild)) preview.replaceChildren(told);
  }
  return {
    node: h("div", details, speaker.node, title, shared?.status, preview, form.node, row, claim),
    shared,
    draft,
    title: prompt.text,
    hint,
    form,
    update,
  };
}

export function actionCard(page: Page, action: Action, draft: string, shared?: SharedDraft) {
  const { id, seat, about, about_text: argument, text } = action;
  const speaker = speakerFor(seat);
  const toCommand = (value: unknown) => ({ type: "act", action: id, seat, about, value });
  const title = argument ? `${text}: “${argument}”` : text;
  const asking = { speaker: speaker.name, title, isAMove: seat in setup.seats, isPreviewed: seat === "umpire" };
  const subject = argument && h("p", { className: "hint", dir: "auto" }, `About “${argument}”`);
  const card = closedCard(page, action, toCommand, { ...asking, ...inRole(shared), draft }, [
    subject,
    speaker.node,
    shared?.status,
  ]);
  return Object.assign(card, { hint: forWhom(seat), shared });
}

export function toolCard(page: Page, tool: Tool, draft: string, isLodger: boolean) {
  const asking = { draft, title: tool.text, label: tool.label, isPreviewed: tool.command === "ruling" };
  return closedCard(page, tool, (value) => ({ ...value, ...tool.given, type: tool.command }), asking, [], isLodger);
}

/** A lodger lives in a panel, where it stays open. */
function closedCard(
  page: Page,
  offer: Action | Tool,
  toCommand: (value: object) => object,
  asking: Asking & { draft: string },
  about: Child,
  isLodger = false,
) {
  const closer = h("button", { className: "icon", "data-icon": "close", "aria-label": "Close", onclick: close });
  const node = h(
    "div",
    { className: "card tool", hidden: true },
    h("header", {}, h("h2", {}, offer.text), !isLodger && closer),
    about,
  );
  const card: Card = { node, draft: asking.draft, title: offer.text, update, open };
  let latest = offer;

  async function update(offered: Action | Tool) {
    latest = offered;
    if (node.hidden) return;
    const schema = await filledOut(offered);
    card.form ??= answering(page, schema, toCommand, { ...asking, onSent: isLodger ? undefined : close });
    card.form.update(schema);
    if (!node.contains(card.form.node)) node.append(card.form.node);
  }

  function open() {
    node.hidden = false;
    return update(latest);
  }

  function close() {
    node.hidden = true;
    card.form?.forget();
  }

  node.onkeydown = ({ key }) => (key === "Escape" && !isLodger ? close() : undefined);
  return card;
}

/** With the members that are too large to be sent until they are wanted. */
async function filledOut(offer: Action | Tool) {
  if (!("command" in offer)) return offer.schema;
  const schema = structuredClone(offer.schema);
  for (const [member, route] of Object.entries(offer.more ?? {})) {
    schema.properties[member] = await persist(() => call("GET", chair(`api/${route}`)));
  }
  return schema;
}
