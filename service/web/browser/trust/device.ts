// This device's key, which never leaves it: signing commands, and pledging numbers for shared dice.

import { get, set } from "idb-keyval";
import { call, chair, create, persist, randomText } from "../net/http";
import type { News } from "../net/news";
import { setup } from "../shared/setup";
import { kept } from "../shared/storage";
import { base64, digest, tagged } from "./hashes";
import type { Data } from "./tree";
import { lastSeen, onDice, warn } from "./watching";

type Key = { id: string; privateKey: CryptoKey };
type Reply = { receipt: { entry: { event: { data: Data } } } };
/** `sent` holds the hashes of its latest statements. It is `sure` which of them stands last. */
type Chain = { previous: string; sent: string[]; isSure: boolean };

const NAME = `${setup.game}/${setup.seat}/${setup.member?.id ?? ""}`;
const [CHAIN, NUMBERS] = [`chain/${NAME}`, `numbers/${NAME}`];
const PLEDGE_EVERY_MS = 20_000;
const KEPT = 12;

let enrolling: Promise<Key | undefined> | undefined;
let pledging: number | undefined;

/** A page on plain HTTP, or one that may store nothing, has no key. What it sends is marked unsigned. */
function ownKey() {
  if (!isSecureContext || !navigator.locks) return undefined;
  enrolling ??= navigator.locks.request(`key/${NAME}`, enrol).catch(() => (enrolling = undefined));
  return enrolling;
}

async function enrol(): Promise<Key> {
  const curve = { name: "ECDSA", namedCurve: "P-256" };
  const pair = (await get<CryptoKeyPair>(NAME)) ?? (await crypto.subtle.generateKey(curve, false, ["sign"]));
  await set(NAME, pair);
  const asked = { type: "enrol", public: base64(new Uint8Array(await crypto.subtle.exportKey("raw", pair.publicKey))) };
  const { key } = await persist(() => call<{ key: string }>("PUT", chair("api/keys"), asked));
  return { id: key, privateKey: pair.privateKey };
}

async function sign({ privateKey }: Key, purpose: string, text: string) {
  const signature = await crypto.subtle.sign({ name: "ECDSA", hash: "SHA-256" }, privateKey, tagged(purpose, text));
  return base64(new Uint8Array(signature));
}

/** One at a time across all of this device's tabs, since each statement follows the last. */
export async function post(body: Data, idempotencyKey = randomText()): Promise<Reply> {
  const terms = { key: idempotencyKey, isQuick: true };
  const key = await ownKey();
  const seen = key && (await lastSeen());
  if (!key || !seen) return create(chair("api/commands"), body, terms);
  return await navigator.locks.request(CHAIN, async () => {
    const { person, typist, owner, ...command } = body;
    const { previous, sent } = await chainOf(key);
    const statement = JSON.stringify({
      game: setup.game,
      seat: setup.seat,
      ...seen,
      previous,
      nonce: randomText(),
      command,
    });
    const hash = digest("command", statement);
    const chain = { previous, sent: [...sent.slice(-KEPT), hash], isSure: false };
    kept.set(CHAIN, chain);
    const signed = { key: key.id, statement, signature: await sign(key, "command", statement), person, typist, owner };
    const reply = await create<Reply>(chair("api/commands/signed"), signed, terms);
    if (reply.receipt.entry.event.data.signed?.statement === statement)
      kept.set(CHAIN, { ...chain, previous: hash, isSure: true });
    return reply;
  });
}

/** After a refusal or a lost reply, only the server knows whether the last statement stands. */
async function chainOf(key: Key): Promise<Chain> {
  const chain = kept.get<Chain>(CHAIN);
  if (chain?.isSure) return chain;
  const keys = await persist(() => call<{ key: string; previous: string }[]>("GET", chair("api/keys")));
  const previous = keys.find((each) => each.key === key.id)?.previous ?? "";
  if (
    chain &&
    previous !== chain.previous &&
    !chain.sent.slice(chain.sent.indexOf(chain.previous) + 1).includes(previous)
  ) {
    warn("The server has lost a command that it accepted from this device. Tell the auditor, and save your receipts.");
  }
  return { previous, sent: chain?.sent ?? [], isSure: true };
}

/** Control's devices are the host's own, so their numbers would prove nothing. */
export function shareInTheDice({ dice, ended }: News) {
  if (dice !== "shared" || ended || ["umpire", "scribe"].includes(setup.seat)) {
    clearInterval(pledging);
    pledging = undefined;
  } else if (pledging === undefined) {
    pledging = setInterval(pledge, PLEDGE_EVERY_MS);
    pledge().then(pledge); // One roll may follow another at once.
  }
}

const numbers = () => kept.get<string[]>(NUMBERS) ?? [];
const numberFor = ({ hash }: Data) => numbers().find((each) => digest("number", each) === hash);
const shown = new Set<string>();

async function pledge() {
  const [key, number] = [await ownKey(), randomText() + randomText()];
  if (!key || !kept.set(NUMBERS, [...numbers().slice(-KEPT), number])) return;
  const hash = digest("number", number);
  const signature = await sign(key, "pledge", `${setup.game} ${hash}`);
  await call("PUT", chair(`api/pledges/${hash}`), { key: key.id, signature }).catch(() => {});
}

onDice.called = (pledges) => {
  for (const called of pledges) {
    const number = numberFor(called);
    if (!number) continue;
    kept.set(
      NUMBERS,
      numbers().filter((each) => each !== number),
    );
    shown.add(called.hash);
    call("PUT", chair(`api/numbers/${number}`)).then(pledge, () => shown.delete(called.hash));
  }
};

onDice.missing = (pledges) => {
  if (!pledges.some(({ hash }) => shown.has(hash))) return;
  warn("A roll was made without this device's number, though it was sent. If that keeps happening, tell the auditor.");
};
