// Puts in the pieces of HTML that the server drew, and touches only those that have changed.

import { Idiomorph } from "idiomorph";

/** By the id of the element that they go in. */
export type Frame = Record<string, string[]>;
type Redrawn = (added: Element[], removed: Element[]) => void;

const shown = new Map<string, string>();
const keyed = new Map<string, Map<string, Element>>();
const watchers = new Map<string, Redrawn>();

/** For a slot that is `data-keyed`. */
export const whenRedrawn = (slot: string, redrawn: Redrawn) => watchers.set(slot, redrawn);

export function unpacked<Key extends string | number>(slots: Record<string, Key[]>, parts: Record<Key, string>): Frame {
  return Object.fromEntries(Object.entries(slots).map(([slot, keys]) => [slot, keys.map((key) => parts[key])]));
}

export function showFrame(frame: Frame) {
  for (const [slot, parts] of Object.entries(frame)) {
    const node = document.getElementById(slot);
    if (node?.hasAttribute("data-keyed")) swapItems(node, parts);
    else if (node) morph(node, parts.join(""));
  }
}

/** A copy of the slot parses SVG as SVG. */
const parsed = (slot: Element, innerHTML: string) => Object.assign(slot.cloneNode() as Element, { innerHTML });

/** Whatever the reader had opened stays open. */
function morph(slot: Element, html: string) {
  if (shown.get(slot.id) === html) return;
  const callbacks = { beforeAttributeUpdated: (name: string) => name !== "open" };
  Idiomorph.morph(slot, [...parsed(slot, html).childNodes], { morphStyle: "innerHTML", callbacks });
  shown.set(slot.id, html);
}

/** Each part is one element, which is known by its HTML. */
function swapItems(slot: Element, parts: string[]) {
  const [items, wanted] = [keyed.get(slot.id) ?? new Map<string, Element>(), new Set(parts)];
  const removed: Element[] = [];
  for (const [html, item] of items) {
    if (wanted.has(html)) continue;
    items.delete(html);
    item.remove();
    removed.push(item);
  }
  const fresh = [...wanted].filter((html) => !items.has(html));
  const added = [...parsed(slot, fresh.join("")).children];
  for (const [index, html] of fresh.entries()) items.set(html, added[index]);
  let next = slot.firstElementChild;
  for (const html of wanted) {
    const item = items.get(html) as Element;
    if (item === next) next = item.nextElementSibling;
    else slot.insertBefore(item, next);
  }
  keyed.set(slot.id, items);
  watchers.get(slot.id)?.(added, removed);
}
