// Sending commands, and keeping their receipts.

import { $, h, kept, setup } from "./dom.js";
import { chair, create, randomText } from "./http.js";

const RECEIPTS = `receipts/${setup.game}/${setup.seat}`;
let stirring;

/** Waits for this device's entropy, which would be too late if it lost a race with "Start play". */
export async function send(command, speaker) {
  await stirring;
  return deliver(command, speaker);
}

/** Tries until the server answers. The key stays the same, so a retry never rolls twice. */
async function deliver(command, speaker) {
  const me = $("#person").value.trim() || undefined;
  const names = speaker === undefined ? { person: me } : { person: speaker || undefined, typist: me };
  const reply = await create(chair("api/commands"), { ...command, ...names }, { isQuick: true });
  keep(reply.receipt);
  return reply;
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
  stirring = deliver({ type: "entropy", text: randomText() }).catch(() => {});
}
