// The rail and its panels. Anything with `data-opens` opens one, and each `data-item` in one counts as new until seen.

import { $, all, find, hit, isPhone } from "../shared/dom";
import { setup } from "../shared/setup";
import { kept } from "../shared/storage";
import { addEntries, type Entry, openPalette } from "./palette";

const SEEN = `seen/${setup.game}/${setup.seat}`;
const tabs = new Map(all("#rail [data-opens]").map((tab) => [tab.dataset.opens ?? "", tab]));
const seen = kept.get<Record<string, string[]>>(SEEN) ?? {};
const waiting: Record<string, number> = {};
let current = "play";

/** `id` is a section's. Now and the stage take turns only on a phone. */
export function show(id: string) {
  if (!isPhone() && ["play", "stage"].includes(id)) return;
  current = id || "play";
  // Styles go by this. With a :has() that high up, Chromium goes over the whole page at every change.
  $("main").dataset.onShow = current;
  for (const [each, tab] of tabs) {
    const section = $(`#${each}`);
    tab.setAttribute("aria-expanded", String(each === current));
    section.classList.toggle("on-show", each === current);
    section.hidden = section.matches(".panel") && each !== current;
  }
  $(`#${current}`).dispatchEvent(new Event("opened"));
  countWhatIsNew();
}

export const isOnShow = (id: string) => current === id;

export const whenOpened = (panel: string, opened: () => unknown) =>
  find(`#panel-${panel}`)?.addEventListener("opened", opened);

/** `counted` is what the server says waits in a panel, whether or not that has been opened. */
export function countWhatIsNew(counted: Record<string, number> = {}) {
  Object.assign(waiting, counted);
  if (document.body.matches(".past") || !$("#heading").textContent) return;
  let underMore = 0;
  for (const [id, tab] of [...tabs].filter(([id]) => id.startsWith("panel-"))) {
    const items = all(`#${id} [data-item]`).map(({ dataset }) => dataset.item ?? "");
    const isUnderMore = tab.matches(".wide-only");
    // Somebody who joins late needs to read their brief and messages, and not every card and fact.
    if (id === current || (isUnderMore && !seen[id])) seen[id] = items;
    const old = new Set(seen[id]);
    const count = items.filter((item) => !old.has(item)).length + (waiting[id] ?? 0);
    showCount(tab, count);
    underMore += isUnderMore ? count : 0;
  }
  showCount($("#more"), underMore);
  if (!setup.lookingAs) kept.set(SEEN, seen);
}

export function showCount(tab: HTMLElement, count: number) {
  Object.assign($(".count", tab), { hidden: !count, textContent: count > 9 ? "9+" : String(count) });
}

function entries(selector: string): Entry[] {
  return all(`#rail ${selector}[data-opens^="panel-"]:not([hidden])`).map((tab) => ({
    title: $("span", tab).textContent,
    hint: $(".count", tab).hidden ? "" : `${$(".count", tab).textContent} new`,
    icon: tab.dataset.icon,
    run: () => show(tab.dataset.opens ?? ""),
  }));
}

export function setUpPanels() {
  addEntries(() => entries(""));
  $("#more").onclick = () => openPalette(entries(".wide-only"));
  addEventListener("click", (event) => {
    const opener = hit(event, "[data-opens]");
    if (opener) show(opener.dataset.opens === current && !isPhone() ? "" : (opener.dataset.opens ?? ""));
  });
  addEventListener("keydown", (event) => event.key === "Escape" && hit(event, ".panel, #rail") && show(""));
  show("");
}
