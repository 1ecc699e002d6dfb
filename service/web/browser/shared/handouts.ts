// What every page of links and QR codes does: choosing the room's network, and printing.

import { call, messageOf } from "../net/http";
import { $, all, find } from "./dom";

/** The page is drawn again after each change, unless that gives false. */
export function each(selector: string, type: string, change: (node: HTMLInputElement) => unknown) {
  for (const node of all<HTMLInputElement>(selector)) {
    node.addEventListener(type, async () => {
      try {
        if ((await change(node)) !== false) location.reload();
      } catch (error) {
        $(".refusal").textContent = messageOf(error);
      }
    });
  }
}

each("[name=network]", "change", (node) => {
  // biome-ignore lint/suspicious/noDocumentCookie: Safari 16 has no cookie store.
  document.cookie = `whitecell-network=${node.value}; path=/; samesite=lax`;
});
each("[data-room]", "click", (node) => call("POST", "/room", { address: node.dataset.room }));
find("#print")?.addEventListener("click", () => print());
