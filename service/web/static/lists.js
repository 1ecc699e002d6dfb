// Controls for a list.

import { control, isComplete, marksOf, valueOf } from "./controls.js";
import { button, h } from "./dom.js";
import { grouped, lines, select, ticks } from "./fields.js";
import { factSearch } from "./older-facts.js";
import { readers } from "./readers.js";

const MOST_TICKS = 12;

export function list(schema, context) {
  if ("x-everybody" in schema) return readers(schema);
  const made = suitedTo(schema, context);
  const name = schema["x-empty"] ?? `No ${schema.title?.toLowerCase() || "items"}`;
  return { ...made, empty: () => (schema.minItems || made.get() ? undefined : { name, value: [] }) };
}

function suitedTo(schema, context) {
  const { "x-kind": kind, enum: options } = schema.items;
  if (kind === "text") return lines(schema, context);
  if (schema.items["x-search"]) return chips(schema);
  if (!options || !schema.uniqueItems) return rows(schema, context);
  return kind === "choice" && options.length <= MOST_TICKS ? ticks(schema) : chips(schema);
}

/** Several of many options, or of things on the map. */
function chips(schema) {
  const { "x-kind": kind, enum: ids, "x-labels": labels } = schema.items;
  const howMany = schema.minItems === schema.maxItems ? ` ${schema.minItems}` : "";
  const picker = select([], kind === "choice" ? `Choose${howMany}…` : `Click${howMany} on the map, or choose…`);
  const picked = h("div", { className: "chips" });
  const search = schema.items["x-search"] && factSearch(schema.items, () => set(chosen));
  const labelOf = (id) => search?.label(id) ?? labels[id];
  let chosen = [];

  function set(value) {
    chosen = (value ?? []).filter((id) => search || ids.includes(id)).slice(-schema.maxItems);
    picked.replaceChildren(...chosen.map((id) => button(`${labelOf(id)} ✕`, () => drop([id]), "chip")));
    const rest = (search?.ids() ?? ids).filter((id) => !chosen.includes(id));
    picker.replaceChildren(picker.firstChild, ...rest.map((value) => h("option", { value }, labelOf(value))));
    picker.value = "";
  }

  const drop = (unwanted) => set(chosen.filter((id) => !unwanted.includes(id)));

  // Each click on a stack picks up one more of it, and the click after the last puts them down.
  function click({ pieces, place }) {
    const offered = (kind === "piece" ? pieces : [place]).filter((id) => ids.includes(id));
    const next = offered.find((id) => !chosen.includes(id));
    if (next) set([...chosen, next]);
    else drop(offered);
    return offered.length > 0 && "item";
  }

  picker.setAttribute("aria-label", schema.title);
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

function rows(schema, context) {
  let items = [];
  const isFixed = schema.minItems === schema.maxItems;
  const node = h("div", { className: `items ${schema["x-titles"] ? "" : schema.items["x-kind"]}` });
  const titleOf = (index) => schema["x-titles"]?.[index] ?? schema.items.title;
  const newItem = () => control({ ...schema.items, title: titleOf(items.length) }, { required: true });
  const more = button("+ Add", () => add(newItem()).node.querySelector("input, select")?.focus(), "quiet");
  more.setAttribute("aria-label", `Add to: ${schema.title}`);

  function add(item) {
    const remove = button("✕", () => drop(item, row), "quiet");
    remove.setAttribute("aria-label", "Remove this item");
    const row = h("div", { className: isFixed ? "" : "item" }, item.node, !isFixed && remove);
    items.push(item);
    node.append(row);
    more.hidden = items.length >= schema.maxItems;
    return item;
  }

  function drop(item, row) {
    items = items.filter((other) => other !== item);
    row.remove();
    more.hidden = false;
  }

  function set(value) {
    items = [];
    node.replaceChildren();
    const length = Math.max(value?.length ?? 0, context.required ? schema.minItems : 0);
    for (let i = 0; i < length; i++) add(newItem()).set(value?.[i]);
  }

  const filled = () => items.filter((item) => item.get() !== undefined);
  const unfinished = () => items.find((item) => !isComplete(item));

  function click(click) {
    if (unfinished()) return unfinished().click(click) && "item";
    const item = newItem();
    return items.length < schema.maxItems && item.click(click) && add(item) && "item";
  }

  set();
  const specimen = newItem();
  return {
    node: grouped(schema, node, more),
    get: () => (filled().length ? filled().map(valueOf) : undefined),
    set,
    blank: () => [],
    child: (index) => filled()[index],
    isComplete: () => !unfinished() && items.length >= schema.minItems,
    ...(specimen.click && { click, marks: () => marksOf(unfinished() ?? specimen, items) }),
  };
}
