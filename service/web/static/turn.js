// Calls a team back to its prompt, from further down the page or from another tab.

import { $ } from "./dom.js";

const [call, title] = [$("#your-turn"), document.title];
let isAsked = false;
let isInSight = true;

const show = () => (call.hidden = !isAsked || isInSight);

export function callToTheTable({ prompts }) {
  isAsked = prompts.length > 0;
  document.title = isAsked ? `● ${title}` : title;
  show();
}

call.onclick = () => $("#prompts").scrollIntoView({ block: "center" });
new IntersectionObserver((sightings) => {
  isInSight = sightings.at(-1).isIntersecting;
  show();
}).observe($("#prompts"));
