// A coder's tags on their way to the server. They stay on this device until it has them.

import { call, messageOf, pause, Refusal } from "../net/http";
import { $ } from "../shared/dom";
import { kept } from "../shared/storage";
import { api } from "./api";
import type { Tags } from "./passages";

const TRY_AGAIN_MS = 2000;
/** Trying again would not help. */
const FINAL = [404, 409, 422];

export class Outbox {
  /** By GAME/EVENT. */
  #unsent = new Map<string, Tags>();
  #isSending = false;

  /** `onRefused` is told of tags that the server will never take. */
  constructor(
    readonly prefix: string,
    readonly onRefused: (why: string) => unknown,
  ) {
    for (const key of kept.keys(prefix)) this.#unsent.set(key.slice(prefix.length), kept.get<Tags>(key) ?? null);
    addEventListener("beforeunload", (event) => this.#unsent.size > 0 && event.preventDefault());
    this.#send();
  }

  /** Those of a play, by event. */
  unsentOf(game: string) {
    const own = [...this.#unsent].filter(([text]) => text.startsWith(`${game}/`));
    return new Map(own.map(([text, tags]) => [Number(text.split("/")[1]), tags]));
  }

  put(game: string, event: number, tags: Tags) {
    this.#unsent.set(`${game}/${event}`, tags);
    kept.set(`${this.prefix}${game}/${event}`, tags);
    this.#send();
  }

  async #send() {
    if (this.#isSending || !this.#unsent.size) return;
    this.#isSending = true;
    say("Saving…");
    while (this.#unsent.size) await this.#sendOne(...[...this.#unsent][0]);
    say("All saved");
    this.#isSending = false;
  }

  async #sendOne(text: string, tags: Tags) {
    try {
      await call("PUT", api(`coding/${text}`), { tags });
      this.#forget(text, tags);
    } catch (error) {
      if (error instanceof Refusal && FINAL.includes(error.problem.status ?? 0)) {
        this.#forget(text, tags);
        return this.onRefused(error.message);
      }
      say(
        `Not saved yet: ${this.#unsent.size}. ${messageOf(error)} This device keeps your tags, and will send them.`,
        true,
      );
      // A dead link is tried seldom, since wrong tokens get an address throttled.
      await pause(error instanceof Refusal ? 15 * TRY_AGAIN_MS : TRY_AGAIN_MS);
    }
  }

  /** Unless it has been tagged again meanwhile. */
  #forget(text: string, tags: Tags) {
    if (this.#unsent.get(text) !== tags) return;
    this.#unsent.delete(text);
    kept.drop(this.prefix + text);
  }
}

function say(words: string, isTrouble = false) {
  Object.assign($("#saving"), { textContent: words, className: isTrouble ? "refusal" : "hint" });
}
