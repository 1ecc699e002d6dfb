// The second half of a double click must not land on whatever the first half brought up.

import { find, h, hit } from "./dom";

const DOUBLE_CLICK_MS = 500;

let latestClick: MouseEvent | undefined;

// A click with no `detail` came from the keyboard.
addEventListener("click", (event) => event.detail && (latestClick = event), { capture: true });
addEventListener(
  "keydown",
  (event) => {
    latestClick = undefined;
    // The focus goes on to the next form, which a key that is held down would answer too.
    const isSendingKey = event.key === "Enter" && (event.ctrlKey || event.metaKey || !hit(event, "textarea"));
    if (!event.repeat || !isSendingKey) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

/** For a moment, nothing can be clicked where the latest click was. */
export function shieldLatestClick() {
  if (!latestClick) return;
  for (const layer of [document.body, find("dialog[open]")]) {
    const shield = h("div", { className: "shield", onmousedown: (event) => event.preventDefault() });
    Object.assign(shield.style, { left: `${latestClick.clientX}px`, top: `${latestClick.clientY}px` });
    layer?.append(shield);
    setTimeout(() => shield.remove(), DOUBLE_CLICK_MS);
  }
}
