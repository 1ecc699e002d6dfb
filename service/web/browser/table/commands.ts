// Sending commands, and keeping their receipts.

import type { Unsent } from "../forms/form";
import { Refusal, randomText } from "../net/http";
import { download, find } from "../shared/dom";
import { setup } from "../shared/setup";
import { kept } from "../shared/storage";
import { post } from "../trust/device";
import { showUnsent } from "./unsent";

type OnItsWay = { body: object; unsent: Unsent };

const RECEIPTS = `receipts/${setup.game}/${setup.seat}`;
const ON_ITS_WAY = `on-its-way/${setup.game}/${setup.seat}/`;
let stirring: Promise<void> | undefined;

/** A member has no need to say who they are. */
export const person = () => find<HTMLInputElement>("#person")?.value.trim() || undefined;

/** Tries until the server answers. The key stays the same, even over a reload, so nothing is done twice. */
export async function send(command: object, unsent: Unsent, speaker?: string) {
  // This device's entropy would be too late if it lost a race with "Start play".
  await stirring;
  const [key, body] = [randomText(), withNames(command, speaker)];
  kept.set(ON_ITS_WAY + key, { body, unsent });
  await deliver(body, key);
}

/** For what loses nothing if it never arrives. */
export const sendQuietly = (command: object) => post(withNames(command));

/** One promise for each command that had no answer when the page was last left. */
export function finishSending() {
  return kept.keys(ON_ITS_WAY).map(async (name) => {
    const { body, unsent } = kept.get(name) as OnItsWay;
    try {
      await deliver(body, name.slice(ON_ITS_WAY.length));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      showUnsent(unsent, error.message);
    }
  });
}

function withNames(command: object, speaker?: string) {
  const me = person();
  return { ...command, ...(speaker === undefined ? { person: me } : { person: speaker || undefined, typist: me }) };
}

async function deliver(body: object, key: string) {
  const draft = kept.get<OnItsWay>(ON_ITS_WAY + key)?.unsent.draft;
  try {
    const { receipt } = await post(body, key);
    if (draft) kept.drop(draft);
    keep(receipt);
  } finally {
    kept.drop(ON_ITS_WAY + key);
  }
}

function keep(receipt: object) {
  // The latest receipt vouches for everything before it, so the oldest can go if room runs out.
  let receipts = [...(kept.get<object[]>(RECEIPTS) ?? []), receipt];
  while (!kept.set(RECEIPTS, receipts) && receipts.length > 1) {
    receipts = receipts.slice(Math.floor(receipts.length / 2));
  }
}

export function saveReceipts() {
  const file = new Blob([JSON.stringify(kept.get(RECEIPTS) ?? [])], { type: "application/json" });
  download(file, `receipts-${setup.game}-${setup.seat}.json`);
}

/** Each device stirs the dice once as it joins, so that not even the server chose them. */
export function addEntropy() {
  const done = `entropy/${setup.game}/${setup.seat}`;
  // Whoever chose a seed wants the same dice every time.
  if (setup.hasChosenSeed || kept.get(done)) return;
  kept.set(done, true);
  // If play has started meanwhile this is refused, and nobody needs to hear of it.
  stirring = deliver(withNames({ type: "entropy", text: randomText() }), randomText()).catch(() => {});
}
