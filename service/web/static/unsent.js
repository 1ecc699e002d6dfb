// What could not be sent stays in sight, with its words, until its author lets it go.

import { $, button, h, kept } from "./dom.js";

/**
 * @typedef {object} Unsent
 * @property {string} [draft] the key that it is kept under
 * @property {string} title
 * @property {[label: string, text: string][]} words
 */

/** @type {Map<string | undefined, HTMLElement>} */
const shown = new Map();

/**
 * @param {Unsent} unsent
 * @param {string} [why]
 */
export function showUnsent({ draft, title, words }, why = "Play has moved on.") {
  function discard() {
    if (draft) kept.set(draft, undefined);
    takeUpAgain(draft);
  }
  const box = ([label, value]) =>
    h("label", { className: "field" }, h("span", {}, label), h("textarea", { dir: "auto", readOnly: true, rows: 2, value }));
  const card = h(
    "div",
    { className: "card closed" },
    h("h2", { dir: "auto" }, title),
    h("p", { className: "refusal", role: "alert" }, `Not sent. ${why}`, words.length > 0 && " Your words are here to copy."),
    words.map(box),
    button("Discard", discard),
  );
  takeUpAgain(draft);
  shown.set(draft, card);
  $("#prompts").after(card);
}

/**
 * Its form is open again, and has its words.
 * @param {string | undefined} draft
 */
export function takeUpAgain(draft) {
  shown.get(draft)?.remove();
  shown.delete(draft);
}

/**
 * Shows the drafts whose forms closed while the page was away.
 * @param {string[]} drafts
 */
export function showLeftBehind(drafts) {
  for (const draft of drafts.filter((each) => !shown.has(each))) {
    const { title, words } = kept.get(draft);
    if (words.length) showUnsent({ draft, title, words });
    else kept.set(draft, undefined);
  }
}
