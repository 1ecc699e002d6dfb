// What a team alone is told stays in front of it until somebody there has read it.

import { $, find } from "../shared/dom";
import { setup } from "../shared/setup";
import { kept } from "../shared/storage";

const READ_TO = `read-to/${setup.game}/${setup.seat}`;
const [news, list] = [$("#news"), $("#news ul")];

export function announce(lines: HTMLElement[]) {
  if (!(setup.seat in setup.seats) || setup.lookingAs || setup.debrief) return;
  const readTo = kept.get<number>(READ_TO) ?? 0;
  for (const line of lines.filter((line) => line.matches(".is-secret:is(.ruling, .fact, .note)"))) {
    const isOwn = line.matches(".note") && line.dataset.seat === setup.seat;
    if (isOwn || Number(line.dataset.n) <= readTo) continue;
    list.append(Object.assign(line.cloneNode(true), { hidden: false }));
    news.hidden = false;
  }
  mindTyping();
}

/** It covers a phone's screen, but not while somebody types. */
function mindTyping() {
  queueMicrotask(() => news.classList.toggle("holds-back", Boolean(find("form :is(input, textarea):focus"))));
}

for (const type of ["focusin", "focusout", "click"]) addEventListener(type, mindTyping);

$("button", news).onclick = () => {
  kept.set(READ_TO, Number($(":scope > :last-child", list).dataset.n));
  list.replaceChildren();
  news.hidden = true;
};
