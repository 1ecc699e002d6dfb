// Sending commands, and keeping their receipts.

import { $, h, kept, setup } from "./dom.js";
import { Refusal, chair, create, randomText } from "./http.js";
import { showUnsent } from "./unsent.js";

const RECEIPTS = `receipts/${setup.game}/${setup.seat}`;
const ON_ITS_WAY = `on-its-way/${setup.game}/${setup.seat}/`;
let stirring;

/**
 * Tries until the server answers. The key stays the same, even over a reload, so nothing is done twice.
 * @param {object} command
 * @param {import("./unsent.js").Unsent} unsent what to show if it is refused after a reload
 * @param {string} [speaker]
 */
export async function send(command, unsent, speaker) {
  // This device's entropy would be too late if it lost a race with "Start play".
  await stirring;
  const [key, body] = [randomText(), signed(command, speaker)];
  kept.set(ON_ITS_WAY + key, { body, unsent });
  await deliver(body, key);
}

/** @returns {Promise<void>[]} one for each command that had no answer when the page was last left */
export function finishSending() {
  return kept.keys(ON_ITS_WAY).map(async (name) => {
    const { body, unsent } = kept.get(name);
    try {
      await deliver(body, name.slice(ON_ITS_WAY.length));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      showUnsent(unsent, error.message);
    }
  });
}

/** @type {(command: object, speaker?: string) => object} */
function signed(command, speaker) {
  const me = $("#person").value.trim() || undefined;
  return { ...command, ...(speaker === undefined ? { person: me } : { person: speaker || undefined, typist: me }) };
}

/** @type {(body: object, key: string) => Promise<void>} */
async function deliver(body, key) {
  const draft = kept.get(ON_ITS_WAY + key)?.unsent.draft;
  try {
    const { receipt } = await create(chair("api/commands"), body, { key, isQuick: true });
    if (draft) kept.set(draft, undefined);
    keep(receipt);
  } finally {
    kept.set(ON_ITS_WAY + key, undefined);
  }
}

function keep(receipt) {
  // The latest receipt vouches for everything before it, so the oldest can go if room runs out.
  let receipts = [...(kept.get(RECEIPTS) ?? []), receipt];
  while (!kept.set(RECEIPTS, receipts) && receipts.length > 1) {
    receipts = receipts.slice(Math.floor(receipts.length / 2));
  }
}

export function saveReceipts() {
  const file = new Blob([JSON.stringify(kept.get(RECEIPTS) ?? [])], { type: "application/json" });
  const download = `receipts-${setup.game}-${setup.seat}.json`;
  h("a", { href: URL.createObjectURL(file), download }).click();
}

/** Each device stirs the dice once as it joins, so that not even the server chose them. */
export function addEntropy() {
  const done = `entropy/${setup.game}/${setup.seat}`;
  // Whoever chose a seed wants the same dice every time.
  if (setup.hasChosenSeed || kept.get(done)) return;
  kept.set(done, true);
  // If play has started meanwhile this is refused, and nobody needs to hear of it.
  stirring = deliver(signed({ type: "entropy", text: randomText() }), randomText()).catch(() => {});
}
