// A control for each plain kind of field. `control.ts` says what a control is.

import { button, type Child, h } from "../shared/dom";
import type { Context, Control } from "./control";
import { known } from "./known";
import { factSearch } from "./older-facts";
import type { ChoiceSchema, ListSchema, NumberSchema, TextSchema, Titled } from "./schema";

const MOST_BUTTONS = 7;
const [MOST_SENTENCES, MOST_LETTERS] = [4, 180];
let groups = 0;

export type Option<Value = string> = [value: Value, label?: string, odds?: string];
type Box = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

const explained = (schema: Titled) => schema.description && h("small", { className: "hint" }, schema.description);

export function labelled(schema: Titled, input: Box, { required }: Context, layout = "") {
  const title = h("span", { dir: "auto" }, schema.title, !required && h("i", {}, " optional"), explained(schema));
  return h("label", { className: `field ${layout}` }, title, input);
}

export function grouped(schema: Titled, ...children: Child[]): HTMLElement {
  if (schema["x-folded"]) return h("details", { className: "fold" }, h("summary", {}, schema.title), children);
  const legend = schema.title && h("legend", { dir: "auto" }, schema.title, explained(schema));
  return h("fieldset", { className: "field" }, legend, children);
}

function percent(fraction: string) {
  const [above, below = 1] = fraction.split("/").map(Number);
  return `${Math.round((100 * above) / below)}%`;
}

function oddsOf(schema: ChoiceSchema, option: string) {
  const odds = Object.entries(schema["x-odds"]?.[option] ?? {});
  const said = odds.filter(([outcome]) => outcome !== "failure" || odds.length !== 2);
  return said.map(([outcome, chance]) => `${percent(chance)} ${outcome.replaceAll("-", " ")}`).join(", ");
}

function typed<T>(
  node: HTMLElement,
  input: Box,
  read: (text: string) => T,
  write = (value?: T) => `${value ?? ""}`,
): Control<T> {
  return {
    node,
    get: () => (input.value.trim() ? read(input.value) : undefined),
    set: (value) => (input.value = write(value)),
  };
}

export function text(schema: TextSchema, context: Context): Control<string> {
  const placeholder = schema.examples?.[0] && `e.g. ${schema.examples[0]}`;
  const settings = { dir: "auto", maxLength: schema.maxLength, placeholder };
  const input = schema["x-paragraphs"] ? h("textarea", { ...settings, rows: 4 }) : h("input", settings);
  return { ...typed(labelled(schema, input, context), input, (value) => value), sync: (shared) => shared.text(input) };
}

export function lines(schema: ListSchema<TextSchema>, context: Context): Control {
  const example = schema.items.examples?.[0];
  const placeholder = `One to a line${example ? `, e.g. ${example}` : ""}`;
  const input = h("textarea", { dir: "auto", rows: 3, placeholder });
  const read = (value: string) => value.split("\n").filter((line) => line.trim());
  const control = typed(labelled(schema, input, context), input, read, (v) => v?.join("\n") ?? "");
  return { ...control, blank: () => [], sync: (shared) => shared.text(input) };
}

export function number(schema: NumberSchema, context: Context) {
  const isBounded = schema.maximum - schema.minimum < 10000;
  const placeholder = isBounded ? `${schema.minimum} to ${schema.maximum}` : "";
  const input = h("input", { type: "number", min: `${schema.minimum}`, max: `${schema.maximum}`, placeholder });
  return typed(labelled(schema, input, context, "beside"), input, Number);
}

export function confirm(schema: Titled, { submit }: Context): Control {
  const node = submit ? button(schema.title, submit, "primary") : h("span");
  return { node, get: () => undefined, set() {}, blank: () => true, isBlank: () => false, submits: Boolean(submit) };
}

export function flag(schema: Titled, context: Context): Control {
  if (context.submit)
    return buttons(
      schema,
      [true, false].map((is) => [is, is ? "Yes" : "No"]),
      context.submit,
    );
  const input = h("input", { type: "checkbox" });
  return {
    node: h("label", { className: "tick" }, input, h("span", {}, schema.title, explained(schema))),
    get: () => input.checked || undefined,
    set: (value) => (input.checked = Boolean(value)),
    blank: () => false,
    empty: () => (input.checked ? undefined : { value: false }),
  };
}

export function choice(schema: ChoiceSchema, context: Context): Control<string | undefined> {
  if (schema["x-search"]) return searchable(schema);
  const options = schema.enum.map((id): Option => [id, schema["x-labels"][id], oddsOf(schema, id)]);
  if (context.submit && options.length <= MOST_BUTTONS) return buttons(schema, options, context.submit);
  // A long list of sentences would push the rest of the form out of sight.
  const isWordy =
    options.length > MOST_SENTENCES && options.flatMap(([, label]) => label).join("").length > MOST_LETTERS;
  if (context.required && options.length <= MOST_BUTTONS && !isWordy) return radios(schema, options);
  const input = select(options);
  return typed(labelled(schema, input, context), input, (value) => schema.enum.find((id) => String(id) === value));
}

function searchable(schema: ChoiceSchema): Control<string> {
  const input = select([], "Choose…", schema.title);
  const search = factSearch(schema, () => set(input.value));
  function set(id?: string) {
    const ids = [...new Set([id || [], search.ids()].flat())];
    input.replaceChildren(input.options[0], ...ids.map((value) => h("option", { value }, search.label(value))));
    input.value = id ?? "";
  }
  set();
  return { node: grouped(schema, search.node, input), get: () => input.value || undefined, set };
}

export function select(options: Option[], prompt = "Choose…", spokenAs?: string) {
  const option = ([value, label, odds]: Option) => h("option", { value }, odds ? `${label} (${odds})` : label);
  return h("select", { dir: "auto", "aria-label": spokenAs }, option(["", prompt]), options.map(option));
}

/** A card is shown with what it does. */
function worded(id: unknown, label?: string, odds?: string) {
  const effect = known.cards[String(id)];
  return [
    h("bdi", {}, label),
    odds && h("small", {}, odds),
    typeof effect === "string" && h("small", { className: "effect" }, effect),
  ];
}

/** When it is all there is to say, choosing is answering. */
function buttons<T>(schema: Titled, options: Option<T>[], submit: () => void): Control<T> {
  let chosen: T | undefined;
  const answer = (value: T) => () => {
    chosen = value;
    submit();
    chosen = undefined;
  };
  const row = options.map(([value, label, odds]) => button(worded(value, label, odds), answer(value)));
  const node = grouped(schema, h("div", { className: "options" }, row));
  return { node, get: () => chosen, set: (value) => (chosen = value), submits: true };
}

export function radios(schema: Titled, options: Option[]): Control<string> {
  const name = `group-${groups++}`;
  const inputs = options.map(([value]) => h("input", { type: "radio", name, value }));
  const row = options.map(([value, label, odds], i) => h("label", {}, inputs[i], worded(value, label, odds)));
  return {
    node: grouped(schema, h("div", { className: "options" }, row)),
    get: () => options.find((_, i) => inputs[i].checked)?.[0],
    set: (value) => inputs.map((input, i) => (input.checked = options[i][0] === value)),
  };
}

/** Several of a few options. They are numbered as they are ticked, since order can matter. */
export function ticks(schema: ListSchema<ChoiceSchema>): Control<string[]> {
  const { enum: ids, "x-labels": labels } = schema.items;
  let chosen: string[] = [];
  const toggle = (id: string) => set(chosen.includes(id) ? chosen.filter((x) => x !== id) : [...chosen, id]);
  const inputs = ids.map((id) => h("input", { type: "checkbox", onchange: () => toggle(id) }));
  const ranks = ids.map(() => h("b"));
  function set(value?: string[]) {
    chosen = (value ?? []).filter((id) => ids.includes(id));
    ids.forEach((id, i) => {
      inputs[i].checked = chosen.includes(id);
      ranks[i].textContent = schema.minItems > 1 && chosen.includes(id) ? `${chosen.indexOf(id) + 1}` : "";
    });
  }
  const row = ids.map((id, i) => h("label", {}, inputs[i], worded(id, labels[id]), ranks[i]));
  const node = grouped(schema, h("div", { className: "options" }, row));
  return { node, get: () => (chosen.length ? chosen : undefined), set, blank: () => [] };
}
