// A form's answer while a cell writes it together. What is typed here is kept until the server has it.

import { fromBase64, toBase64 } from "lib0/buffer";
import * as Y from "yjs";
import type { Shared } from "../forms/control";
import { call, chair, isPassing, pause, persist } from "../net/http";
import { coalesced } from "../shared/coalesced";
import { h, write } from "../shared/dom";
import { setup } from "../shared/setup";
import { kept } from "../shared/storage";
import { bind } from "./binding";

const GATHERING_MS = 200;
const COMPOSING_MS = 2000;

let composedAt = -Infinity;
addEventListener("compositionupdate", () => (composedAt = performance.now()));
addEventListener("compositionend", () => (composedAt = -Infinity));

export class SharedDraft {
  readonly status = h("p", { className: "hint sharing", role: "status", "data-icon": "people" });
  readonly #doc = new Y.Doc();
  readonly #address: string;
  readonly #shelf: string;
  #version = 0;
  #unsent: Uint8Array[] = [];
  #sending?: Promise<void>;
  #sync = () => {};
  /** The server has all that was typed here. */
  onSaved = () => {};

  constructor(name: string) {
    this.#address = `api/drafts/${name}`;
    const shelves = `typed/${setup.game}/${setup.seat}/${name}/`;
    this.#shelf = shelves + this.#doc.clientID;
    this.#doc.on("update", (update: Uint8Array, origin: unknown) => origin !== this && this.#keep(update));
    // What an earlier page could not send.
    for (const shelf of kept.keys(shelves)) {
      this.#keep(fromBase64(kept.get<string>(shelf) ?? ""));
      kept.drop(shelf);
    }
    addEventListener("drafted", this.#read);
    this.#say();
    this.#read();
  }

  get hasUnsent() {
    return this.#unsent.length > 0;
  }

  /** For each new set of controls. Gives what to call when they change. */
  bind(sync: (whole: Shared) => void) {
    this.#sync = bind(this.#doc, sync);
    this.#sync();
    return this.#sync;
  }

  /** Tells the others which words went, or that none did after all. */
  async release(words?: string[]) {
    this.#doc.getMap("released").set("words", JSON.stringify(words ?? null));
    await Promise.race([this.#sending, pause(5 * GATHERING_MS)]);
  }

  /** Says whether the form, as it now stands, has words that somebody wrote and nobody sent. */
  async close(words: () => string[]) {
    removeEventListener("drafted", this.#read);
    await this.#read();
    const isBegun = this.#doc.getMap("values").size > 0;
    return isBegun && this.#doc.getMap("released").get("words") !== JSON.stringify(words());
  }

  #keep(update: Uint8Array) {
    if (!["release", "draft"].includes(setup.may)) return;
    this.#unsent.push(update);
    this.#shelve();
    this.#sending ??= this.#send().finally(() => (this.#sending = undefined));
  }

  #shelve() {
    if (this.hasUnsent) kept.set(this.#shelf, toBase64(Y.mergeUpdates(this.#unsent)));
    else kept.drop(this.#shelf);
  }

  async #send() {
    while (this.hasUnsent) {
      await pause(GATHERING_MS);
      const batch = [...this.#unsent];
      try {
        await call("PATCH", chair(this.#address), { update: toBase64(Y.mergeUpdates(batch)) });
      } catch (error) {
        if (!isPassing(error)) return this.#say(`Your typing has not been shared. ${(error as Error).message}`);
        this.#say("You are offline. Your typing is kept here, and will be shared when you are back.");
        await pause(1000);
        continue;
      }
      this.#unsent.splice(0, batch.length);
      this.#shelve();
      this.#say();
    }
    this.onSaved();
  }

  #say(words = "A shared draft. Your cell sees it as it is typed, and nobody else does.") {
    write(this.status, words);
  }

  readonly #read = coalesced(() => this.#takeIn().catch(() => {}));

  async #takeIn() {
    const { update, version } = await persist(() =>
      call<{ update: string | null; version: number }>("GET", chair(this.#address, { after: this.#version })),
    );
    this.#version = version;
    if (!update) return;
    // A phone's keyboard loses the word that it is composing if the text changes beneath it.
    while (performance.now() - composedAt < COMPOSING_MS) await pause(GATHERING_MS);
    this.#sync();
    Y.applyUpdate(this.#doc, fromBase64(update), this);
    this.#sync();
    dispatchEvent(new Event("redrafted"));
  }
}
