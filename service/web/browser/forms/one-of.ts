// The control for one of several kinds of answer.

import type { Click } from "../map/finding";
import { h } from "../shared/dom";
import { answerOf, type Context, type Control, isBlank, isComplete, type Make, sync, type Taken } from "./control";
import { choice, type Option, radios } from "./fields";
import type { OneOfSchema, Schema } from "./schema";

type Answer = string | Record<string, unknown>;

const MOST_TABS = 6;

export function oneOf(schema: OneOfSchema, context: Context, make: Make): Control<Answer> {
  const keyOf = (kind: OneOfSchema["oneOf"][0]) => kind.const ?? kind.required?.[0] ?? "";
  const instant = context.submit ? schema.oneOf.filter((kind) => kind.const) : [];
  const kinds = new Map(schema.oneOf.filter((kind) => !instant.includes(kind)).map((k) => [keyOf(k), k]));
  const options = [...kinds].map(([key, kind]): Option => [key, kind.title]);
  const hasTabs = context.required && options.length <= MOST_TABS;
  const first = hasTabs && !instant.length ? options[0][0] : undefined;
  const labels = Object.fromEntries(options);
  const picker = hasTabs
    ? radios(schema, options)
    : choice({ "x-kind": "choice", title: schema.title, enum: [...kinds.keys()], "x-labels": labels }, {});
  const body = h("div");
  const node = h("div", { className: "one-of" }, kinds.size > 0 && picker.node, body);
  const made = new Map<string, Control>();
  let shown: string | undefined;

  function details(key = "") {
    const inner = kinds.get(key)?.properties?.[key];
    if (inner && !made.has(key)) made.set(key, make(inner, { required: true, bare: true }));
    return made.get(key);
  }

  /** What has been typed for one kind goes with it to another that asks the same. */
  function carryWords(from = "", to = "") {
    const isWords = (member: Schema) => ("items" in member ? member.items : member)["x-kind"] === "text";
    const [there, here] = [from, to].map((key) => {
      const inner = kinds.get(key)?.properties?.[key];
      return inner?.["x-kind"] === "form"
        ? Object.keys(inner.properties).filter((name) => isWords(inner.properties[name]))
        : [];
    });
    for (const name of there.filter((name) => here.includes(name))) {
      details(to)?.child?.(name)?.set(details(from)?.child?.(name)?.get());
    }
  }

  function choose(key?: string) {
    shown = key;
    picker.set(key);
    body.replaceChildren(details(key)?.node ?? "");
    node.classList.toggle("undecided", !key);
  }

  function get() {
    const key = picker.get();
    const inner = details(key);
    return key && inner ? { [key]: answerOf(inner) ?? null } : key;
  }

  function set(value?: Answer) {
    const key = typeof value === "string" ? value : Object.keys(value ?? {})[0];
    choose(kinds.has(key) ? key : first);
    if (typeof value === "object") details(key)?.set(value?.[key]);
  }

  function empty() {
    const key = picker.get() ?? "";
    const inner = details(key)?.empty?.();
    if (!inner) return undefined;
    return { name: inner.name, standIn: `${labels[key]}, with nothing chosen`, value: { [key]: inner.value } };
  }

  const onMap = () => [...kinds.keys()].filter((key) => details(key)?.click);

  /** Until a kind is chosen, a click on a piece chooses the first kind that wants it. */
  function click(click: Click): Taken {
    if (picker.get()) return details(picker.get())?.click?.(click) ?? false;
    const key = click.pieces.length && onMap().find((key) => details(key)?.click?.({ ...click, point: undefined }));
    if (key) choose(key);
    return Boolean(key) && "piece";
  }

  function marks() {
    if (picker.get()) return details(picker.get())?.marks?.() ?? {};
    return { pieces: onMap().flatMap((key) => details(key)?.marks?.().pieces ?? []) };
  }

  picker.node.addEventListener("change", () => {
    carryWords(shown, picker.get());
    choose(picker.get());
  });
  picker.node.querySelector("i")?.toggleAttribute("hidden", Boolean(context.required));
  set();
  return {
    node,
    get,
    set,
    empty,
    sync(shared) {
      shared.value({ get: picker.get, set: choose });
      for (const key of kinds.keys()) {
        const inner = details(key);
        if (inner) sync(inner, shared.part(key));
      }
    },
    child: details,
    isBlank: () => isBlank(details(picker.get()) ?? picker),
    submits: kinds.size === 0,
    shortcuts: instant.map((kind) => ({ label: kind.title ?? "", value: kind.const })),
    isComplete: () => Boolean(picker.get()) && isComplete(details(picker.get()) ?? picker),
    ...(onMap().length && { click, marks }),
  };
}
