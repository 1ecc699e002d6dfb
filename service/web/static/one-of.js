// The control for one of several kinds of answer.

import { control, isComplete, valueOf } from "./controls.js";
import { h } from "./dom.js";
import { choice, radios } from "./fields.js";

const MOST_TABS = 6;

export function oneOf(schema, context) {
  const keyOf = (kind) => kind.const ?? kind.required[0];
  const instant = context.submit ? schema.oneOf.filter((kind) => kind.const) : [];
  const kinds = new Map(schema.oneOf.filter((kind) => !instant.includes(kind)).map((k) => [keyOf(k), k]));
  const options = [...kinds].map(([key, kind]) => [key, kind.title]);
  const hasTabs = context.required && options.length <= MOST_TABS;
  const first = hasTabs && !instant.length ? options[0][0] : undefined;
  const labels = Object.fromEntries(options);
  const picker = hasTabs
    ? radios(schema, options)
    : choice({ title: schema.title, enum: [...kinds.keys()], "x-labels": labels }, {});
  const body = h("div");
  const node = h("div", { className: "one-of" }, kinds.size > 0 && picker.node, body);
  const made = new Map();
  let shown;

  function details(key) {
    const inner = kinds.get(key)?.properties?.[key];
    if (inner && !made.has(key)) made.set(key, control(inner, { required: true, bare: true }));
    return made.get(key);
  }

  /** What has been typed for one kind goes with it to another that asks the same. */
  function carryWords(from, to) {
    const [there, here] = [from, to].map((key) => kinds.get(key)?.properties?.[key].properties ?? {});
    const isWords = (member) => (member?.items ?? member)?.["x-kind"] === "text";
    for (const name of Object.keys(there).filter((name) => isWords(there[name]) && isWords(here[name]))) {
      details(to).child(name).set(details(from).child(name).get());
    }
  }

  function choose(key) {
    shown = key;
    picker.set(key);
    body.replaceChildren(details(key)?.node ?? "");
    node.classList.toggle("undecided", !key);
  }

  function get() {
    const key = picker.get();
    return key && details(key) ? { [key]: valueOf(details(key)) ?? null } : key;
  }

  function set(value) {
    const key = typeof value === "string" ? value : Object.keys(value ?? {})[0];
    choose(kinds.has(key) ? key : first);
    details(key)?.set(value[key]);
  }

  /** @returns {import("./controls.js").EmptyAnswer | undefined} */
  function empty() {
    const key = picker.get();
    const inner = details(key)?.empty?.();
    if (!inner) return undefined;
    return { name: inner.name, standIn: `${labels[key]}, with nothing chosen`, value: { [key]: inner.value } };
  }

  const onMap = () => [...kinds.keys()].filter((key) => details(key)?.click);

  /** Until a kind is chosen, a click on a piece chooses the first kind that wants it. */
  function click(click) {
    if (picker.get()) return details(picker.get())?.click?.(click);
    const key = click.pieces.length && onMap().find((key) => details(key).click({ ...click, point: undefined }));
    if (key) choose(key);
    return Boolean(key) && "piece";
  }

  function marks() {
    if (picker.get()) return details(picker.get())?.marks?.() ?? {};
    return { pieces: onMap().flatMap((key) => details(key).marks().pieces ?? []) };
  }

  picker.node.addEventListener("change", () => {
    carryWords(shown, picker.get());
    choose(picker.get());
  });
  picker.node.querySelector("i")?.toggleAttribute("hidden", context.required);
  set();
  return {
    node,
    get,
    set,
    empty,
    child: details,
    submits: kinds.size === 0,
    shortcuts: instant.map((kind) => ({ label: kind.title, value: kind.const })),
    isComplete: () => Boolean(picker.get()) && (!details(picker.get()) || isComplete(details(picker.get()))),
    ...(onMap().length && { click, marks }),
  };
}
