// Asking the analyst's questions. An answer comes as lines: its progress, and then the result.

import { button, h } from "./dom.js";
import { Refusal, accepted, persist, unreachable } from "./http.js";

/**
 * Shows progress and then the answer in `place`. Gives the result, unless it was cancelled.
 * @param {HTMLElement} place
 * @param {string} method
 * @param {string} url
 * @param {unknown} [body]
 * @param {string} [key] for a question that creates something. It is then asked until it is answered
 */
export async function ask(place, method, url, body, key) {
  const hangUp = new AbortController();
  const bar = h("progress", { "aria-label": "Progress" });
  const headers = { "Content-Type": "application/json", Accept: "application/jsonl", ...(key && { "Idempotency-Key": key }) };

  async function attempt() {
    hangUp.signal.throwIfAborted();
    const reply = await accepted(fetch(url, { method, headers, body: JSON.stringify(body), signal: hangUp.signal }));
    for await (const line of linesOf(reply)) {
      if (line.error) throw new Refusal({ detail: line.error });
      if (line.result) return line;
      Object.assign(bar, { max: line.total, value: line.done });
    }
    unreachable();
  }

  place.replaceChildren(h("div", { className: "buttons" }, bar, button("Cancel", () => hangUp.abort())));
  try {
    const { html, result } = await (key ? persist(attempt) : attempt());
    place.innerHTML = html;
    return result;
  } catch (error) {
    place.replaceChildren();
    if (!hangUp.signal.aborted) throw error;
  }
}

async function* linesOf(reply) {
  const reader = reply.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk; !(chunk = await reader.read().catch(unreachable)).done; ) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}
