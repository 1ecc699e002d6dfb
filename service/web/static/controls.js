// Builds a control from a field's schema.
//
// A control has a `node`, `get` (undefined while it is empty) and `set`. It may also have
//   blank       its answer when it is required and left empty
//   child       the control for one step of a path, so that a refusal can go beside it
//   submits     true if it has buttons of its own that send the answer
//   click, marks, isComplete      for answering on the map
// `context.submit` is given only where one choice is the whole answer.

import * as board from "./board-fields.js";
import { button, h } from "./dom.js";
import * as plain from "./fields.js";

const MOST_TICKS = 12;
const MOST_TABS = 5;

export function control(schema, context) {
  return KINDS[schema["x-kind"]](schema, context);
}

export const valueOf = (made) => made.get() ?? made.blank?.();

const isComplete = (made) => made.isComplete?.() ?? made.get() !== undefined;

function form(schema, context) {
  const required = schema.required ?? [];
  const kindOf = (name) => schema.properties[name]["x-kind"];
  const decisive = context.submit && required.length === 1 && kindOf(required[0]) === "choice" && required[0];
  const names = Object.keys(schema.properties).sort((a, b) => (a === decisive) - (b === decisive));
  const members = new Map(
    names.map((name) => {
      const submit = name === decisive ? context.submit : undefined;
      return [name, control(schema.properties[name], { required: required.includes(name), submit })];
    }),
  );
  const all = [...members.values()];
  const nodes = all.map((member) => member.node);

  function blank() {
    const read = (name, member) => (required.includes(name) ? valueOf(member) : member.get());
    return Object.fromEntries([...members].map(([name, member]) => [name, read(name, member)]));
  }

  // A click goes to the member that has the focus, or else to the first that still needs one.
  function clickable() {
    const onMap = all.filter((member) => member.click);
    const rank = (member) => (member.node.contains(document.activeElement) ? -1 : +isComplete(member));
    return onMap.sort((a, b) => rank(a) - rank(b));
  }

  return {
    node: context.bare ? h("div", {}, nodes) : plain.grouped(schema, nodes),
    get: () => (all.some((member) => member.get() !== undefined) ? blank() : undefined),
    set: (value) => members.forEach((member, name) => member.set(value?.[name])),
    blank,
    child: (name) => members.get(name),
    submits: all.some((member) => member.submits),
    isComplete: () => required.every((name) => isComplete(members.get(name))),
    ...(clickable().length && {
      click: (click) => firstToTake(clickable(), click),
      marks: () => ({ chosen: clickable().flatMap((m) => m.marks().chosen ?? []), ...clickable()[0].marks() }),
    }),
  };
}

function firstToTake(controls, click) {
  for (const each of controls) {
    const taken = each.click?.(click);
    if (taken) return taken;
  }
  return false;
}

function allocation(schema, context) {
  const shares = form(schema, context);
  const left = h("output", { className: "hint" });
  function count() {
    const spent = Object.values(shares.blank()).reduce((sum, points) => sum + (points ?? 0), 0);
    left.textContent = `${schema["x-total"] - spent} of ${schema["x-total"]} left to share`;
  }
  shares.node.classList.add("shares");
  shares.node.append(left);
  shares.node.addEventListener("input", count);
  count();
  return {
    ...shares,
    set(value) {
      shares.set(value);
      count();
    },
  };
}

function list(schema, context) {
  const kind = schema.items["x-kind"];
  if (kind === "text") return plain.lines(schema, context);
  if (kind === "choice" && schema.uniqueItems && schema.items.enum.length <= MOST_TICKS) {
    return plain.ticks(schema);
  }
  let items = [];
  const isFixed = schema.minItems === schema.maxItems;
  const rows = h("div", { className: `items ${kind}` });
  const newItem = () => control(schema.items, { required: true });
  const more = button("+ Add", () => add(newItem()).node.querySelector("input, select")?.focus(), "quiet");
  more.setAttribute("aria-label", `Add to: ${schema.title}`);

  function add(item) {
    const remove = button("✕", () => drop(item, row), "quiet");
    remove.setAttribute("aria-label", "Remove this item");
    const row = h("div", { className: isFixed ? "" : "item" }, item.node, !isFixed && remove);
    items.push(item);
    rows.append(row);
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
    rows.replaceChildren();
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
    node: plain.grouped(schema, rows, more),
    get: () => (filled().length ? filled().map(valueOf) : undefined),
    set,
    blank: () => [],
    child: (index) => filled()[index],
    isComplete: () => !unfinished() && items.length >= schema.minItems,
    ...(specimen.click && { click, marks: () => (unfinished() ?? specimen).marks() }),
  };
}

function oneOf(schema, context) {
  const keyOf = (kind) => kind.const ?? kind.required[0];
  const instant = context.submit ? schema.oneOf.filter((kind) => kind.const) : [];
  const kinds = new Map(schema.oneOf.filter((kind) => !instant.includes(kind)).map((k) => [keyOf(k), k]));
  const options = [...kinds].map(([key, kind]) => [key, kind.title]);
  const isDecided = context.required && !instant.length;
  const made = new Map();
  const body = h("div");
  let pressed;

  function details(key) {
    const inner = kinds.get(key)?.properties?.[key];
    if (inner && !made.has(key)) made.set(key, control(inner, { required: true, bare: true }));
    return made.get(key);
  }

  const showChosen = () => body.replaceChildren(details(picker.get())?.node ?? "");
  const labels = Object.fromEntries(options);
  const picker =
    context.required && options.length <= MOST_TABS
      ? plain.radios(schema, options)
      : plain.choice({ title: schema.title, enum: [...kinds.keys()], "x-labels": labels }, {});
  picker.node.addEventListener("change", showChosen);
  picker.node.querySelector("i")?.toggleAttribute("hidden", context.required);

  function choose(key) {
    picker.set(key);
    showChosen();
  }

  function get() {
    const key = pressed ?? picker.get();
    return key && details(key) ? { [key]: valueOf(details(key)) ?? null } : key;
  }

  function set(value) {
    const key = typeof value === "string" ? value : Object.keys(value ?? {})[0];
    choose(key ?? (isDecided && options.length <= MOST_TABS ? options[0][0] : undefined));
    details(key)?.set(value[key]);
  }

  // The chosen kind has the first claim on a click, and any other may take it while that is empty.
  function onMap() {
    const chosen = picker.get();
    const keys = details(chosen)?.get() === undefined ? [chosen, ...kinds.keys()] : [chosen];
    return keys.filter((key) => details(key)?.click);
  }

  function click(click) {
    for (const key of onMap()) {
      const taken = details(key).click(click);
      if (taken) {
        choose(key);
        return taken;
      }
    }
    return false;
  }

  const press = (key) => () => {
    pressed = key;
    context.submit();
    pressed = undefined;
  };
  const row = h("div", { className: "options" }, instant.map((k) => button(k.title, press(k.const))));
  set();
  return {
    node: h("div", {}, kinds.size > 0 && picker.node, body, instant.length > 0 && row),
    get,
    set,
    child: details,
    submits: kinds.size === 0,
    isComplete: () => Boolean(picker.get()) && (!details(picker.get()) || isComplete(details(picker.get()))),
    ...(onMap().length && { click, marks: () => details(onMap()[0])?.marks() ?? {} }),
  };
}

function maybe(schema, context) {
  const [offer, decline] = schema.anyOf;
  const inner = control(offer, { ...context, required: Boolean(context.submit) });
  const declined = decline.const ?? null;
  if (!context.submit) return { ...inner, blank: () => declined };
  return { ...inner, decline: { label: decline.title, value: declined } };
}

const settled = () => ({ node: h("span"), get: () => undefined, set() {}, blank: () => null });

const KINDS = {
  ...{ confirm: plain.confirm, flag: plain.flag, number: plain.number, text: plain.text },
  ...{ choice: plain.choice, piece: board.piece, place: board.place, spot: board.spot, move: board.move },
  ...{ form, allocation, list, maybe, settled, "one-of": oneOf },
};
