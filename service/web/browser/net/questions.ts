// Asking the analyst's questions. An answer comes as lines: its progress, and then the result.

import { button, buttonRow, h } from "../shared/dom";
import { accepted, persist, Refusal, unreachable } from "./http";

/** A `place` may say in `data-doing` what is being waited for. */
export function progressBar(place: HTMLElement, cancel: () => unknown) {
  const bar = h("progress", { "aria-label": "Progress" });
  return { bar, controls: buttonRow(h("span", {}, place.dataset.doing ?? "Working…"), bar, button("Cancel", cancel)) };
}

/** Shows progress and then the answer in `place`. Gives the result, unless it was cancelled. */
export async function ask<Result>(place: HTMLElement, method: string, url: string, body?: unknown, key?: string) {
  const hangUp = new AbortController();
  const { bar, controls } = progressBar(place, () => hangUp.abort());
  const headers = {
    "Content-Type": "application/json",
    Accept: "application/jsonl",
    ...(key && { "Idempotency-Key": key }),
  };

  // A question that creates something has a key, and is asked until it is answered.
  async function attempt(): Promise<{ html: string; result: Result }> {
    hangUp.signal.throwIfAborted();
    const reply = await accepted(fetch(url, { method, headers, body: JSON.stringify(body), signal: hangUp.signal }));
    for await (const line of linesOf(reply)) {
      if (line.error) throw new Refusal({ detail: line.error });
      if (line.result) return line;
      Object.assign(bar, { max: line.total, value: line.done });
    }
    unreachable();
  }

  place.replaceChildren(controls);
  try {
    const { html, result } = await (key ? persist(attempt) : attempt());
    place.innerHTML = html;
    return result;
  } catch (error) {
    place.replaceChildren();
    if (!hangUp.signal.aborted) throw error;
  }
}

async function* linesOf({ body }: Response) {
  const reader = (body ?? unreachable()).pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ; ) {
    const chunk = await reader.read().catch(unreachable);
    if (chunk.done) return;
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    yield* lines.map((line) => JSON.parse(line));
  }
}
