// Builds a control from a field's schema.

import { h, hintLine } from "../shared/dom";
import * as board from "./board-fields";
import type { Context, Control, Make } from "./control";
import * as plain from "./fields";
import { files } from "./files";
import { list } from "./lists";
import { members } from "./members";
import { allocation, number } from "./numbers";
import { oneOf } from "./one-of";
import { forecast, scale } from "./questions";
import type { MaybeSchema, Schema } from "./schema";

type Builder<Kind> = (schema: Schema & { "x-kind": Kind }, context: Context, make: Make) => Control;

export const control: Make = (schema, context) => {
  const made = ((KINDS[schema["x-kind"]] ?? unknown) as Builder<string>)(schema, context, control);
  if (schema.default !== undefined) made.set(schema.default);
  return made;
};

/** A ruleset from elsewhere may have a kind of its own. The rest of its form still works. */
function unknown({ title }: Schema): Control {
  const node = hintLine(`“${title}” can't be filled in on this page.`);
  return { node, get: () => undefined, set() {} };
}

function maybe(schema: MaybeSchema, context: Context): Control {
  const [offer, decline, otherwise] = schema.anyOf;
  const offered = control(offer, { ...context, required: Boolean(context.submit) });
  const inner = otherwise ? either(offered, control(otherwise, { required: true, bare: true })) : offered;
  if (decline.description) inner.node.prepend(hintLine(decline.description));
  const value = decline.const ?? null;
  if (!context.submit)
    return { ...inner, blank: () => value, empty: () => (inner.get() === undefined ? { value } : undefined) };
  return { ...inner, shortcuts: [...(inner.shortcuts ?? []), { label: decline.title ?? "", value }] };
}

/** Two ways to say one thing, such as dice by their faces or by their total. Filling in one shuts the other. */
function either(usual: Control, other: Control): Control {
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

const settled = () => ({
  node: h("span"),
  get: () => undefined,
  set() {},
  blank: () => null,
  empty: () => ({ value: null }),
});

const KINDS: { [Kind in Schema["x-kind"]]: Builder<Kind> } = {
  ...{ confirm: plain.confirm, flag: plain.flag, files, number, text: plain.text, scale, forecast },
  ...{ choice: plain.choice, piece: board.piece, place: board.place, spot: board.spot, move: board.move },
  ...{ form: members, allocation, list, maybe, settled, "one-of": oneOf },
};
