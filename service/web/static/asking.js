// Asking the analyst's questions. An answer comes as lines: its progress, and then the result.

import { button, h } from "./dom.js";
import { Refusal } from "./http.js";

/** Shows progress and then the answer in `place`. Gives the result, unless it was cancelled. */
export async function ask(place, method, url, body) {
  const hangUp = new AbortController();
  const bar = h("progress", { "aria-label": "Progress" });
  place.replaceChildren(h("div", { className: "buttons" }, bar, button("Cancel", () => hangUp.abort())));
  try {
    const headers = { "Content-Type": "application/json", Accept: "application/jsonl" };
    const reply = await fetch(url, { method, headers, body: JSON.stringify(body), signal: hangUp.signal });
    if (!reply.ok) throw new Refusal(await reply.json());
    for await (const line of linesOf(reply)) {
      if (line.error) throw new Refusal({ detail: line.error });
      if (line.result) {
        place.innerHTML = line.html;
        return line.result;
      }
      Object.assign(bar, { max: line.total, value: line.done });
    }
    throw new Error("The answer was cut short.");
  } catch (error) {
    place.replaceChildren();
    if (!hangUp.signal.aborted) throw error;
  }
}

async function* linesOf(reply) {
  const reader = reply.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk; !(chunk = await reader.read()).done; ) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}
