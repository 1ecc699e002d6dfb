// Passages of the text on show. The server counts code points, and the browser counts UTF-16 units.

import { $, h } from "../shared/dom";

/** With no `start`, it is on the whole text. */
export type Tag = { code: string; start?: number | null; end?: number | null };
/** Null until the text has been read. None says that no code applies. */
export type Tags = Tag[] | null;
/** In UTF-16 units. */
type Span = [start: number, end: number];

const shown = $("#text");
/** The words at which the keyboard's selection began, and ends. */
let ends: [anchor: number, focus: number] | undefined;

const codePoints = (text: string) => [...text].length;

export const quoteOf = (text: string, { start, end }: Tag) =>
  start == null ? undefined : [...text].slice(start, end ?? undefined).join("");

/** The text, with whatever is tagged marked. */
export function marked(text: string, tags: Tag[]) {
  const [letters, passages] = [[...text], tags.filter(({ start }) => start != null)];
  const cuts = new Set([0, letters.length, ...passages.flatMap(({ start, end }) => [Number(start), Number(end)])]);
  const sorted = [...cuts].sort((a, b) => a - b);
  return sorted.slice(1).map((to, index) => {
    const part = letters.slice(sorted[index], to).join("");
    const isTagged = passages.some(({ start, end }) => Number(start) < to && to <= Number(end));
    return isTagged ? h("mark", {}, part) : part;
  });
}

export function showText(text: string, tags: Tag[]) {
  selectNothing();
  shown.replaceChildren(...marked(text, tags));
}

/** The part of the selection that lies in the text. */
function selectedSpan(): Span | undefined {
  const selection = getSelection();
  if (!selection?.rangeCount) return;
  const range = selection.getRangeAt(0);
  const whole = new Range();
  whole.selectNodeContents(shown);
  function place(node: Node, offset: number) {
    const side = whole.comparePoint(node, offset);
    if (side) return side < 0 ? 0 : shown.textContent.length;
    const before = whole.cloneRange();
    before.setEnd(node, offset);
    return before.toString().length;
  }
  const span: Span = [place(range.startContainer, range.startOffset), place(range.endContainer, range.endOffset)];
  return span[0] < span[1] ? span : undefined;
}

/** Without the spaces that a mouse catches. */
export function selectedPassage() {
  const [start, end] = selectedSpan() ?? [0, 0];
  const [before, words] = [shown.textContent.slice(0, start), shown.textContent.slice(start, end)];
  if (!words.trim()) return;
  const from = codePoints(before) + codePoints(words) - codePoints(words.trimStart());
  return { start: from, end: from + codePoints(words.trim()) };
}

function spansOf(granularity: "word" | "sentence") {
  const segments = [...new Intl.Segmenter(undefined, { granularity }).segment(shown.textContent)];
  const wanted = segments.filter(({ segment }) => /[^\s\p{P}]/u.test(segment));
  return wanted.map(({ index, segment }): Span => [index, index + segment.trimEnd().length]);
}

function select([start, end]: Span) {
  getSelection()?.setBaseAndExtent(...pointAt(start), ...pointAt(end));
  $("#said").textContent = `Selected: “${shown.textContent.slice(start, end)}”`;
}

function pointAt(offset: number): [Node, number] {
  const parts = document.createTreeWalker(shown, NodeFilter.SHOW_TEXT);
  let rest = offset;
  for (let part = parts.nextNode(); part instanceof Text; part = parts.nextNode()) {
    if (rest <= part.length) return [part, rest];
    rest -= part.length;
  }
  return [shown, 0];
}

/** `towards` is 1 for the right and -1 for the left. It goes on from a sentence, or from the mouse's selection. */
export function selectWord(towards: number, widens: boolean) {
  const step = getComputedStyle(shown).direction === "rtl" ? -towards : towards;
  const [words, span] = [spansOf("word"), selectedSpan()];
  if (!words.length) return;
  const within = (index: number) => Math.max(0, Math.min(words.length - 1, index));
  if (span) {
    const first = within(words.findIndex(([, end]) => end > span[0]));
    const last = within(words.findLastIndex(([start]) => start < span[1]));
    const [anchor, focus] = ends?.[0] === last ? [last, first] : [first, last];
    const next = within((widens ? focus : step > 0 ? last : first) + step);
    ends = [widens ? anchor : next, next];
  } else {
    const edge = step > 0 ? 0 : words.length - 1;
    ends = [edge, edge];
  }
  select([words[Math.min(...ends)][0], words[Math.max(...ends)][1]]);
}

export function selectNextSentence() {
  const [sentences, after] = [spansOf("sentence"), selectedSpan()?.[1] ?? 0];
  ends = undefined;
  if (sentences.length) select(sentences.find(([, end]) => end > after) ?? sentences[0]);
}

export function selectNothing() {
  ends = undefined;
  getSelection()?.removeAllRanges();
  $("#said").textContent = "";
}
