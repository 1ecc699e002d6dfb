// Keeps a form's controls and a Yjs document the same. Each text is merged letter by letter.
//
// Everything is at the top of the document, under its path, so two people who begin a field at once begin the same one.

import diff from "fast-diff";
import * as Y from "yjs";
import type { Control, Shared, TextBox } from "../forms/control";

/** Gives a function that passes the form's changes to the document, and then the document's to the form. */
export function bind(doc: Y.Doc, sync: (whole: Shared) => void) {
  const values = doc.getMap<unknown>("values");
  /** What each control held when it was last looked at. */
  const last = new Map<string, string>();
  const firstRows = new Map<string, string[]>();
  let isFirst = true;

  /** What a form opens with is nobody's change, and a field that is new here yields to the document. */
  const before = (path: string, now: string, empty: string) =>
    last.get(path) ?? (isFirst || values.has(path) ? now : empty);

  function text(path: string, box: TextBox) {
    const was = before(path, box.value, "");
    if (box.value !== was) {
      if (!values.has(path)) {
        Y.applyUpdate(doc, opening(path, was));
        values.set(path, true);
      }
      type(doc.getText(path), diff(was, box.value, box.selectionEnd ?? undefined));
    }
    if (values.has(path)) retype(box, doc.getText(path).toString());
    last.set(path, box.value);
  }

  function value(path: string, control: Pick<Control, "get" | "set">) {
    const held = () => JSON.stringify(control.get() ?? null);
    if (held() !== before(path, held(), "null")) values.set(path, held());
    const theirs = values.get(path) as string | undefined;
    if (theirs !== undefined && theirs !== held()) control.set(JSON.parse(theirs) ?? undefined);
    last.set(path, held());
  }

  function rows(path: string, own: string[]) {
    const prefix = `${path}#`;
    if (!firstRows.has(path)) firstRows.set(path, own);
    const was: string[] = JSON.parse(last.get(path) ?? JSON.stringify(own));
    for (const row of new Set([...own, ...was])) {
      if (own.includes(row) !== was.includes(row)) values.set(prefix + row, own.includes(row));
    }
    const added = [...values.keys()].filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
    const known = new Set([...(firstRows.get(path) ?? []), ...added.sort()]);
    const standing = [...known].filter((row) => values.get(prefix + row) !== false);
    last.set(path, JSON.stringify(standing));
    return standing;
  }

  const at = (path: string): Shared => ({
    part: (name) => at(`${path}/${name}`),
    text: (box) => text(path, box),
    value: (control) => value(path, control),
    rows: (own) => rows(path, own),
  });

  return () => {
    sync(at(""));
    isFirst = false;
  };
}

/** The words that a field opened with. Every device makes the very same update, so they go in only once. */
function opening(path: string, words: string) {
  const seed = new Y.Doc();
  seed.clientID = fingerprint(`${path}=${words}`);
  seed.getText(path).insert(0, words);
  return Y.encodeStateAsUpdate(seed);
}

export const fingerprint = (text: string) =>
  [...text].reduce((sum, letter) => Math.imul(sum ^ (letter.codePointAt(0) ?? 0), 16777619) >>> 0, 2166136261);

function type(text: Y.Text, changes: diff.Diff[]) {
  const step = ([kind, words]: diff.Diff) =>
    kind === diff.INSERT ? { insert: words } : { [kind === diff.DELETE ? "delete" : "retain"]: words.length };
  text.applyDelta(changes.map(step));
}

/** The cursor stays with the words that it was in. */
function retype(box: TextBox, wanted: string) {
  let at = 0;
  for (const [kind, words] of diff(box.value, wanted)) {
    if (kind === diff.DELETE) box.setRangeText("", at, at + words.length, "preserve");
    if (kind === diff.INSERT) box.setRangeText(words, at, at, "preserve");
    if (kind !== diff.DELETE) at += words.length;
  }
}
