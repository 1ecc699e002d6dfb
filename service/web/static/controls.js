// Builds a control from a field's schema. `context.submit` is given only where one choice is the whole answer.

import * as board from "./board-fields.js";
import { h } from "./dom.js";
import * as plain from "./fields.js";
import { list } from "./lists.js";
import { allocation, members } from "./members.js";
import { oneOf } from "./one-of.js";

/**
 * @typedef {object} Control
 * @property {HTMLElement} node
 * @property {() => any} get undefined while it is empty
 * @property {(value?: any) => void} set
 * @property {() => any} [blank] its answer when it is required and left empty
 * @property {() => EmptyAnswer | undefined} [empty] while nothing is filled in, if the rules would take that as an answer
 * @property {(step: string) => Control | undefined} [child] for one step of a path, so that a refusal can go beside it
 * @property {boolean} [submits] it has buttons of its own that send the answer
 * @property {Shortcut[]} [shortcuts] whole answers that each get a button beside Send
 * @property {() => string | undefined} [readers] who has been chosen to read the answer, in words
 * @property {Function} [click] this, `marks` and `isComplete` are for the map, as `board-fields.js` says
 * @property {Function} [marks]
 * @property {() => boolean} [isComplete]
 *
 * @typedef {{label: string, value: any}} Shortcut
 * @typedef {{name?: string, standIn?: string, value: any}} EmptyAnswer `standIn` does for a missing name
 */

/** @returns {Control} */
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
  const [offer, decline, otherwise] = schema.anyOf;
  const offered = control(offer, { ...context, required: Boolean(context.submit) });
  const inner = otherwise ? either(offered, control(otherwise, { required: true, bare: true })) : offered;
  if (decline.description) inner.node.prepend(h("p", { className: "hint" }, decline.description));
  const value = decline.const ?? null;
  if (!context.submit) return { ...inner, blank: () => value };
  return { ...inner, shortcuts: [...(inner.shortcuts ?? []), { label: decline.title, value }] };
}

/**
 * Two ways to say one thing, such as dice by their faces or by their total. Filling in one shuts the other.
 * @param {Control} usual
 * @param {Control} other its answer is an object
 * @returns {Control}
 */
function either(usual, other) {
  const [first, second] = [usual, other].map((way) => h("fieldset", { className: "field" }, way.node));
  second.prepend(h("legend", {}, "Or"));
  function shut() {
    first.disabled = other.get() !== undefined;
    second.disabled = usual.get() !== undefined;
  }
  return {
    node: h("div", { className: "either", oninput: shut }, first, second),
    get: () => usual.get() ?? other.get(),
    set(value) {
      const isOther = value?.constructor === Object;
      usual.set(isOther ? undefined : value);
      other.set(isOther ? value : undefined);
      shut();
    },
    child: (step) => other.child?.(step) ?? usual.child?.(step),
  };
}

const settled = () => ({ node: h("span"), get: () => undefined, set() {}, blank: () => null });

const KINDS = {
  ...{ confirm: plain.confirm, flag: plain.flag, number: plain.number, text: plain.text },
  ...{ choice: plain.choice, piece: board.piece, place: board.place, spot: board.spot, move: board.move },
  ...{ form: members, allocation, list, maybe, settled, "one-of": oneOf },
};
