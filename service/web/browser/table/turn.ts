// Calls a seat to what is asked of it, from another panel or another tab.

import type { News } from "../net/news";
import { $ } from "../shared/dom";
import { setup } from "../shared/setup";
import { isOnShow, show, showCount } from "./panels";

const [call, title, page] = [$("#your-turn"), document.title, document.body.classList];

export function callToTheTable({ prompts }: News) {
  const onlyReads = setup.may === "read" || setup.may === "record";
  const own = onlyReads ? 0 : prompts.filter(({ seat }) => seat === setup.seat).length;
  page.toggle("has-prompt", prompts.length > 0);
  page.toggle("is-asked", own > 0);
  call.hidden = !own;
  showCount($('#rail [data-opens="play"]'), own);
  document.title = own ? `● ${title}` : title;
}

/** On a phone, a form that needs the map opens it, and comes back when it no longer does. */
export function followTheForm(needsMap: boolean) {
  if (needsMap === page.contains("needs-map") || page.contains("past")) return;
  page.toggle("needs-map", needsMap);
  if (isOnShow(needsMap ? "play" : "stage")) show(needsMap ? "stage" : "play");
}

call.onclick = () => {
  show(page.contains("needs-map") ? "stage" : "play");
  $("#prompts").scrollIntoView({ block: "nearest" });
};
