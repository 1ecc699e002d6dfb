// Builds a control from a field's schema.
//
// A control has a `node`, `get` (undefined while it is empty) and `set`. It may also have
//   blank       its answer when it is required and left empty
//   child       the control for one step of a path, so that a refusal can go beside it
//   submits     true if it has buttons of its own that send the answer
//   shortcuts   whole answers, {label, value}, that each get a button beside Send
//   click, marks, isComplete      for answering on the map, as `board-fields.js` says
// `context.submit` is given only where one choice is the whole answer.

import * as board from "./board-fields.js";
import { h } from "./dom.js";
import * as plain from "./fields.js";
import { list } from "./lists.js";
import { allocation, members } from "./members.js";
import { oneOf } from "./one-of.js";

export function control(schema, context) {
  return KINDS[schema["x-kind"]](schema, context);
}

export const valueOf = (made) => made.get() ?? made.blank?.();

export const isComplete = (made) => made.isComplete?.() ?? made.get() !== undefined;

/** What the first of these controls offers, with what all of them have settled. */
export function marksOf(offering, all) {
  const pooled = (key) => [key, all.flatMap((each) => each.marks()[key] ?? [])];
  return { ...offering?.marks(), ...Object.fromEntries(["chosen", "plans", "pins", "reaches"].map(pooled)) };
}

function maybe(schema, context) {
  const [offer, decline] = schema.anyOf;
  const inner = control(offer, { ...context, required: Boolean(context.submit) });
  if (decline.description) inner.node.prepend(h("p", { className: "hint" }, decline.description));
  const value = decline.const ?? null;
  if (!context.submit) return { ...inner, blank: () => value };
  return { ...inner, shortcuts: [...(inner.shortcuts ?? []), { label: decline.title, value }] };
}

const settled = () => ({ node: h("span"), get: () => undefined, set() {}, blank: () => null });

const KINDS = {
  ...{ confirm: plain.confirm, flag: plain.flag, number: plain.number, text: plain.text },
  ...{ choice: plain.choice, piece: board.piece, place: board.place, spot: board.spot, move: board.move },
  ...{ form: members, allocation, list, maybe, settled, "one-of": oneOf },
};
