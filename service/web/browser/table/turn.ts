// Calls a team back to its prompt, from further down the page or from another tab.

import type { News } from "../net/news";
import { $ } from "../shared/dom";

const [call, title] = [$("#your-turn"), document.title];
let isAsked = false;
let isInSight = true;

const show = () => (call.hidden = !isAsked || isInSight);

export function callToTheTable({ prompts }: News) {
  isAsked = prompts.length > 0;
  document.title = isAsked ? `● ${title}` : title;
  show();
}

call.onclick = () => $("#prompts").scrollIntoView({ block: "center" });
new IntersectionObserver((sightings) => {
  isInSight = sightings[sightings.length - 1].isIntersecting;
  show();
}).observe($("#prompts"));
