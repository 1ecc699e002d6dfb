// A record's lines, the tree of their leaves, and the checkpoints that are signed on it.

import { ed25519 } from "@noble/curves/ed25519.js";
import { base64, canonical, demand, fromBase64, fromHex, hash, hex } from "./hashes";

// biome-ignore lint/suspicious/noExplicitAny: it is a stranger's JSON, and each check says what it needs.
export type Data = Record<string, any>;
export type GameEvent = { n: number; type: string; audience: unknown; cause: number; data: Data };
export type Line = { leaf: string; salt?: string; event?: GameEvent };
export type Included = { index: number; entry: Data; proof: string[] };
export type Attestation = { checkpoint: string; entries: Included[] };

const leafHash = (leaf: Uint8Array | string) => hash("\0", leaf);
const nodeHash = (left: Uint8Array, right: Uint8Array) => hash("\x01", left, right);

/** It is kept as the roots of its whole subtrees, largest first, in base64. */
export class Tree {
  constructor(
    public size = 0,
    readonly edge: string[] = [],
  ) {}

  add({ leaf, salt = "", event }: Line) {
    const n = this.size + 1;
    const due =
      event &&
      (event.audience === "all" ? "01" : "00") + hex(hash("whitecell/1/event\0", fromHex(salt), canonical(event)));
    demand(
      event ? event.n === n && leaf === due : /^00[0-9a-f]{64}$/.test(leaf),
      `Event ${n} does not match its leaf.`,
    );
    this.grow(fromHex(leaf));
  }

  grow(leaf: Uint8Array | string) {
    let node = leafHash(leaf);
    for (let carry = this.size; carry % 2; carry >>= 1) node = nodeHash(fromBase64(this.edge.pop() ?? ""), node);
    this.edge.push(base64(node));
    this.size++;
  }

  get root() {
    const edge = this.edge.map(fromBase64) as Uint8Array[];
    return base64(edge.length ? edge.reduceRight((right, left) => nodeHash(left, right)) : hash());
  }
}

const publicPart = (key: string) => fromBase64(key.trim().split("+").slice(2).join("+")).slice(1);

function parts(note: string, key: string) {
  const [body = "", lines = ""] = note.split("\n\n");
  const named = lines.split("\n").filter((line) => line.startsWith(`— ${key.split("+")[0]} `));
  return { text: `${body}\n`, signatures: named.map((line) => fromBase64(line.split(" ")[2] ?? "")) };
}

export function opened(note: string, key: string, log: string) {
  const { text, signatures } = parts(note, key);
  const [origin, size, root = ""] = text.split("\n");
  const holds = (each: Uint8Array) => ed25519.verify(each.slice(4), new TextEncoder().encode(text), publicPart(key));
  demand(origin === `whitecell/${log}` && signatures.some(holds), "A checkpoint was not signed with the host's key.");
  return { size: Number(size), root };
}

export function isCosigned(note: string, witness: string) {
  const { text, signatures } = parts(note, witness);
  return signatures.some((each) => {
    const message = `cosignature/v1\ntime ${BigInt(`0x${hex(each.slice(4, 12))}`)}\n${text}`;
    return ed25519.verify(each.slice(12), new TextEncoder().encode(message), publicPart(witness));
  });
}

export const openedRegister = (note: string, key: string) =>
  opened(note, key, `register-${hex(publicPart(key)).slice(0, 32)}`);

/** That a whole register was signed, and goes on from each of these earlier checkpoints. */
export function checkWhole({ entries, checkpoints }: Data, earlier: string[], key: string) {
  const tree = new Tree();
  const roots = [tree.root];
  for (const entry of entries) {
    tree.grow(canonical(entry));
    roots.push(tree.root);
  }
  const signed = [...checkpoints, ...earlier].map((note) => openedRegister(note, key));
  demand(
    signed[0]?.size === tree.size && signed.every(({ size, root }) => roots[size] === root),
    "The register that you gave leaves out or changes what was signed.",
  );
}

/** The entries about this game that the register is proved to hold. */
export function entriesIn(attestations: Attestation[], key: string, game: string) {
  return attestations.flatMap(({ checkpoint, entries }) => {
    const { size, root } = openedRegister(checkpoint, key);
    for (const each of entries)
      demand(rootFrom(each, size) === root, "An entry is not in the register that was signed.");
    return entries.map(({ entry }) => entry).filter((entry) => entry.game === game);
  });
}

function rootFrom({ index, entry, proof }: Included, size: number) {
  const siblings = proof.map(fromBase64);
  let node = leafHash(canonical(entry));
  for (let at = index, last = size - 1; last > 0; at >>= 1, last >>= 1) {
    if (at % 2) node = nodeHash(siblings.shift() ?? node, node);
    else if (at < last) node = nodeHash(node, siblings.shift() ?? node);
  }
  return index < size && !siblings.length && base64(node);
}
