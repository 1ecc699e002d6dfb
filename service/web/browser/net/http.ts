// Talking to the server.

import { bytesToHex, randomBytes } from "@noble/hashes/utils.js";
import { setup } from "../shared/setup";

const PATIENCE_MS = { command: 5_000, other: 20_000, upload: 60_000 };
const GATEWAY_FAULTS = [502, 503, 504];

export type Problem = { detail: string; field?: string; status?: number };
export type Made = { id: string; tokens: Record<string, string> };

/** The server has said no, and nothing has changed. */
export class Refusal extends Error {
  constructor(readonly problem: Problem) {
    super(problem.detail);
  }
}

/** No answer came, so the request may or may not have been carried out. */
export class Unreachable extends Error {
  constructor() {
    super("The server can't be reached.");
  }
}

export const isPassing = (error: unknown) => error instanceof Unreachable;

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

export function unreachable(): never {
  throw new Unreachable();
}

/** One try. `body` is JSON or a `FormData`, `key` makes it idempotent, and `patience` is in milliseconds. */
export async function call<Reply>(
  method: string,
  url: string,
  body?: unknown,
  terms: { key?: string; patience?: number; bearer?: string } = {},
): Promise<Reply> {
  const { key, bearer, patience = usualPatience(body) } = terms;
  const isForm = body instanceof FormData;
  const headers = {
    ...(!isForm && { "Content-Type": "application/json" }),
    ...(key && { "Idempotency-Key": key }),
    ...(bearer && { Authorization: `Bearer ${bearer}` }),
  };
  const request = {
    method,
    headers,
    body: isForm ? body : JSON.stringify(body),
    signal: AbortSignal.timeout(patience),
  };
  const reply = await accepted(fetch(url, request));
  return reply.status === 204 ? (undefined as Reply) : reply.json().catch(unreachable);
}

const usualPatience = (body: unknown) => (body instanceof FormData ? PATIENCE_MS.upload : PATIENCE_MS.other);

/** The reply, unless it is a refusal or never comes. */
export async function accepted(fetching: Promise<Response>) {
  const reply = await fetching.catch(unreachable);
  if (reply.ok) return reply;
  if (GATEWAY_FAULTS.includes(reply.status)) unreachable();
  // A proxy's refusal is not JSON.
  const bare = { status: reply.status, detail: `The server refused it, with status ${reply.status}.` };
  throw new Refusal(await reply.json().catch(() => bare));
}

/** Tries until the server answers. `attempt` is told how many tries have failed. */
export async function persist<T>(attempt: (failures: number) => Promise<T>): Promise<T> {
  for (let failures = 0; ; failures++) {
    try {
      return await attempt(failures);
    } catch (error) {
      if (!isPassing(error)) throw error;
      await pause(1000);
    }
  }
}

/** Posts something that must be done just once. Every try has the same key, and more patience than the last. */
export function create<Reply>(url: string, body?: unknown, { key = randomText(), isQuick = false, bearer = "" } = {}) {
  const patience = isQuick ? PATIENCE_MS.command : usualPatience(body);
  return persist(async (failures) => {
    if (failures && body instanceof FormData) await checkFiles(body);
    return call<Reply>("POST", url, body, { key, bearer, patience: patience * Math.min(failures + 1, 4) });
  });
}

/** A browser won't send a file that has been saved again since it was chosen, and blames the network. */
async function checkFiles(body: FormData) {
  for (const file of [...body.values()].filter((part) => part instanceof File)) {
    await file.arrayBuffer().catch(() => {
      throw new Refusal({ detail: `${file.name} has changed since it was chosen. Choose the files again.` });
    });
  }
}

/** Says that the page is still trying, if `work` takes long. */
export function ifSlow<T>(work: Promise<T>, say: (words: string) => void) {
  const timer = setTimeout(() => say("No answer yet. The page keeps trying, and it will be done only once."), 3000);
  return work.finally(() => clearTimeout(timer));
}

/** An address beneath this seat's page, as whichever seat it is looking as. */
export function chair(path: string, query: Record<string, string | number> = {}) {
  const given = Object.entries({ as: setup.lookingAs, ...query }).filter(([, value]) => (value ?? "") !== "");
  return `/games/${setup.game}/${setup.seat}/${path}?${new URLSearchParams(given.map((pair) => pair.map(String)))}`;
}

export const pause = (milliseconds: number) => new Promise((done) => setTimeout(done, milliseconds));

export const randomText = () => bytesToHex(randomBytes(16));

/** Trade a token for a cookie. Gives the address of the page that it opens. */
export async function signIn(token: string, game?: string) {
  const { next } = await persist(() => call<{ next: string }>("POST", "/join", { token, game }));
  return next;
}
