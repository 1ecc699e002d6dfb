// What could not be sent stays in sight, with its words, until its author lets it go.

import type { Unsent } from "../forms/form";
import { $, button, h, refusalLine } from "../shared/dom";
import { kept } from "../shared/storage";

const shown = new Map<string | undefined, HTMLElement>();

export function showUnsent({ draft, title, words }: Unsent, why = "Play has moved on.") {
  function discard() {
    if (draft) kept.drop(draft);
    takeUpAgain(draft);
  }
  const box = ([label, value]: string[]) =>
    h(
      "label",
      { className: "field" },
      h("span", {}, label),
      h("textarea", { dir: "auto", readOnly: true, rows: 2, value }),
    );
  const card = h(
    "div",
    { className: "card closed" },
    h("h2", { dir: "auto" }, title),
    refusalLine(`Not sent. ${why}${words.length ? " Your words are here to copy." : ""}`),
    words.map(box),
    button("Discard", discard),
  );
  takeUpAgain(draft);
  shown.set(draft, card);
  $("#prompts").after(card);
}

/** Its form is open again, and has its words. */
export function takeUpAgain(draft?: string) {
  shown.get(draft)?.remove();
  shown.delete(draft);
}

/** Shows the drafts whose forms closed while the page was away. */
export function showLeftBehind(drafts: string[]) {
  for (const draft of drafts.filter((each) => !shown.has(each))) {
    const { title, words } = kept.get(draft) as Unsent;
    if (words.length) showUnsent({ draft, title, words });
    else kept.drop(draft);
  }
}
