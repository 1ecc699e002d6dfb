// The record's hashes, as docs/record.md defines them.

import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, concatBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import canonicalize from "canonicalize";

export { bytesToHex as hex, hexToBytes as fromHex } from "@noble/hashes/utils.js";

type Part = Uint8Array | string;

const joined = (parts: Part[]) =>
  concatBytes(...parts.map((part) => (typeof part === "string" ? utf8ToBytes(part) : part)));

export const hash = (...parts: Part[]) => sha256(joined(parts));
export const mac = (key: Part, ...parts: Part[]) => hmac(sha256, joined([key]), joined(parts));
export const canonical = (value: unknown) => canonicalize(value) ?? "";
export const tagged = (purpose: string, text: string) => new TextEncoder().encode(`whitecell/2/${purpose}\0${text}`);
export const digest = (purpose: string, text: string) => bytesToHex(sha256(tagged(purpose, text)));
export const base64 = (bytes: Uint8Array) => btoa(String.fromCharCode(...bytes));
export const fromBase64 = (text: string) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

/** Something is not as the record's format says. */
export class Flaw extends Error {}

export function demand(holds: unknown, otherwise: string): asserts holds {
  if (!holds) throw new Flaw(otherwise);
}
