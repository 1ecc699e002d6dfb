// Controls for a list.

import type { Click } from "../map/finding";
import { randomText } from "../net/http";
import { button, h, pressing } from "../shared/dom";
import {
  answerOf,
  type Context,
  type Control,
  isComplete,
  type Make,
  marksOf,
  type Shared,
  sync,
  type Taken,
} from "./control";
import { grouped, lines, select, ticks } from "./fields";
import { factSearch } from "./older-facts";
import { readers } from "./readers";
import { route } from "./route";
import type { ChoiceSchema, ListSchema, Schema } from "./schema";
import { summarised } from "./summary";

const MOST_TICKS = 12;

const isText = (schema: Schema) => schema["x-kind"] === "text";

export function list(schema: ListSchema, context: Context, make: Make): Control {
  const { items } = schema;
  if ("x-everybody" in schema && "enum" in items) return readers({ ...schema, items });
  const made = suitedTo(schema, context, make);
  const name = schema["x-empty"] ?? noneOf(schema.title?.toLowerCase() || "items");
  return { ...made, empty: () => (schema.minItems || made.get() ? undefined : { name, value: [] }) };
}

/** A title may name the items, or ask for them. */
function noneOf(title: string) {
  if (/^who\b/.test(title)) return "Nobody";
  return /^(what|which|why|where)\b/.test(title) ? "Nothing" : `No ${title}`;
}

function suitedTo(schema: ListSchema, context: Context, make: Make): Control {
  const { items } = schema;
  if (items["x-kind"] === "text") return lines({ ...schema, items }, context);
  if (schema["x-route"] && ("enum" in items || "x-area" in items)) return route({ ...schema, items });
  if (!("enum" in items) || !(schema.uniqueItems || items["x-search"])) return rows(schema, context, make);
  const areFew = items["x-kind"] === "choice" && !items["x-search"] && items.enum.length <= MOST_TICKS;
  return (areFew ? ticks : chips)({ ...schema, items });
}

/** Several of many options, or of things on the map. */
function chips(schema: ListSchema<ChoiceSchema>): Control<string[]> {
  const { "x-kind": kind, enum: ids, "x-labels": labels } = schema.items;
  const howMany = schema.minItems === schema.maxItems ? ` ${schema.minItems}` : "";
  const prompt = kind === "choice" ? `Choose${howMany}…` : `${pressing()}${howMany} on the map, or choose…`;
  const picker = select([], prompt, schema.title);
  const picked = h("div", { className: "chips" });
  const search = schema.items["x-search"] ? factSearch(schema.items, () => set(chosen)) : undefined;
  const labelOf = (id: string) => search?.label(id) ?? labels[id];
  let chosen: string[] = [];

  function set(value?: string[]) {
    chosen = (value ?? []).filter((id) => search || ids.includes(id)).slice(-schema.maxItems);
    picked.replaceChildren(...chosen.map((id) => button(`${labelOf(id)} ✕`, () => drop([id]), "chip")));
    const rest = (search?.ids() ?? ids).filter((id) => !chosen.includes(id));
    picker.replaceChildren(picker.options[0], ...rest.map((value) => h("option", { value }, labelOf(value))));
    picker.value = "";
  }

  const drop = (unwanted: string[]) => set(chosen.filter((id) => !unwanted.includes(id)));

  // Each click on a stack picks up one more of it, and the click after the last puts them down.
  function click({ pieces, place }: Click): Taken {
    const offered = (kind === "piece" ? pieces : [place]).filter((id) => ids.includes(id));
    const next = offered.find((id) => !chosen.includes(id));
    if (next) set([...chosen, next]);
    else drop(offered);
    return offered.length > 0 && "item";
  }

  picker.onchange = () => set([...chosen, picker.value]);
  set();
  return {
    node: grouped(schema, picked, search?.node, picker),
    get: () => (chosen.length ? chosen : undefined),
    set,
    blank: () => [],
    isComplete: () => chosen.length >= schema.minItems,
    ...(kind !== "choice" && { click, marks: () => ({ [`${kind}s`]: ids, chosen }) }),
  };
}

function rows(schema: ListSchema, context: Context, make: Make): Control<unknown[]> {
  let items: Control[] = [];
  let touched: Control | undefined;
  /** A row's name is the same on every device that shares a draft. */
  const names = new Map<Control, string>();
  const isWritten = "properties" in schema.items && Object.values(schema.items.properties).some(isText);
  const isFixed = schema.minItems === schema.maxItems;
  const node = h("div", { className: `items ${schema["x-titles"] ? "" : schema.items["x-kind"]}` });
  const titleOf = (index: number) => schema["x-titles"]?.[index] ?? schema.items.title;
  const blankItem = () => make({ ...schema.items, title: titleOf(items.length) }, { required: true });
  const newItem = () => (schema["x-summarised"] ? summarised(blankItem(), schema.items) : blankItem());
  const more = button(
    `+ ${schema["x-add"] ?? "Add"}`,
    () => add(newItem()).node.querySelector<HTMLElement>("input, select")?.focus(),
    "quiet",
    schema["x-add"] ? undefined : `Add to: ${schema.title}`,
  );

  function add(item: Control, name = `${Date.now()}-${randomText().slice(0, 8)}`) {
    const remove = button("✕", () => drop(item), "quiet", "Remove this item");
    const row = h("div", { className: isFixed ? "" : "item" }, item.node, !isFixed && remove);
    row.addEventListener("focusin", () => (touched = item));
    names.set(item, name);
    items.push(item);
    node.append(row);
    more.hidden = items.length >= schema.maxItems;
    return item;
  }

  function drop(item: Control) {
    items = items.filter((other) => other !== item);
    item.node.parentElement?.remove();
    more.hidden = false;
  }

  function set(value?: unknown[]) {
    items = [];
    node.replaceChildren();
    const length = Math.max(value?.length ?? 0, context.required ? schema.minItems : 0);
    for (let i = 0; i < length; i++) add(newItem(), String(i)).set(value?.[i]);
  }

  function syncRows(shared: Shared) {
    const nameOf = (item: Control) => names.get(item) ?? "";
    const own = items.map(nameOf);
    const wanted = shared.rows(own);
    for (const item of items.filter((item) => !wanted.includes(nameOf(item)))) drop(item);
    for (const name of wanted.filter((name) => !own.includes(name))) add(newItem(), name);
    for (const item of items) sync(item, shared.part(nameOf(item)));
  }

  const filled = () => items.filter((item) => item.get() !== undefined);
  const unfinished = () => items.find((item) => !isComplete(item));

  // A row of words may be complete, and still want a place or a route.
  const inHand = () => (isWritten && items.find((item) => item === touched)) || unfinished();

  function click(click: Click): Taken {
    const item = inHand() ?? newItem();
    const isNew = !items.includes(item);
    if ((isNew && items.length >= schema.maxItems) || !item.click?.(click)) return false;
    if (isNew) add(item);
    return "item";
  }

  set();
  const specimen = newItem();
  return {
    node: grouped(schema, node, more),
    get: () => (filled().length ? filled().map(answerOf) : undefined),
    set,
    blank: () => [],
    sync: syncRows,
    child: (index) => filled()[Number(index)],
    isComplete: () => !unfinished() && items.length >= schema.minItems,
    ...(specimen.click && { click, marks: () => marksOf(inHand() ?? specimen, items) }),
  };
}
