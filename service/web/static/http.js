// Talking to the server.

import { setup } from "./dom.js";

const PATIENCE_MS = { command: 5_000, other: 20_000, upload: 60_000 };
const GATEWAY_FAULTS = [502, 503, 504];

/** The server has said no, and nothing has changed. */
export class Refusal extends Error {
  /** @param {{detail: string, field?: string, status?: number}} problem */
  constructor(problem) {
    super(problem.detail);
    this.problem = problem;
  }
}

/** No answer came, so the request may or may not have been carried out. */
export class Unreachable extends Error {
  constructor() {
    super("The server can't be reached.");
  }
}

/** @type {(error: unknown) => boolean} */
export const isPassing = (error) => error instanceof Unreachable;

/** @returns {never} */
export function unreachable() {
  throw new Unreachable();
}

/**
 * One try. Gives the reply's JSON.
 * @param {string} method
 * @param {string} url
 * @param {unknown} [body] JSON, or a `FormData`
 * @param {{key?: string, patience?: number}} [terms] an idempotency key, and how many milliseconds to wait
 * @returns {Promise<any>}
 */
export async function call(method, url, body, { key, patience = usualPatience(body) } = {}) {
  const isForm = body instanceof FormData;
  const headers = { ...(!isForm && { "Content-Type": "application/json" }), ...(key && { "Idempotency-Key": key }) };
  const request = { method, headers, body: isForm ? body : JSON.stringify(body), signal: AbortSignal.timeout(patience) };
  const reply = await accepted(fetch(url, request));
  return reply.status === 204 ? undefined : reply.json().catch(unreachable);
}

/** @type {(body: unknown) => number} */
const usualPatience = (body) => (body instanceof FormData ? PATIENCE_MS.upload : PATIENCE_MS.other);

/**
 * The reply, unless it is a refusal or never comes.
 * @param {Promise<Response>} fetching
 * @returns {Promise<Response>}
 */
export async function accepted(fetching) {
  const reply = await fetching.catch(unreachable);
  if (reply.ok) return reply;
  if (GATEWAY_FAULTS.includes(reply.status)) unreachable();
  // A proxy's refusal is not JSON.
  const bare = { status: reply.status, detail: `The server refused it, with status ${reply.status}.` };
  throw new Refusal(await reply.json().catch(() => bare));
}

/**
 * Tries until the server answers. `attempt` is told how many tries have failed.
 * @template T
 * @param {(failures: number) => Promise<T>} attempt
 * @returns {Promise<T>}
 */
export async function persist(attempt) {
  for (let failures = 0; ; failures++) {
    try {
      return await attempt(failures);
    } catch (error) {
      if (!isPassing(error)) throw error;
      await pause(1000);
    }
  }
}

/**
 * Posts something that must be done just once. Every try has the same key, and more patience than the last.
 * @param {string} url
 * @param {unknown} [body]
 * @param {{key?: string, isQuick?: boolean}} [terms]
 * @returns {Promise<any>}
 */
export function create(url, body, { key = randomText(), isQuick = false } = {}) {
  const patience = isQuick ? PATIENCE_MS.command : usualPatience(body);
  return persist(async (failures) => {
    if (failures && body instanceof FormData) await checkFiles(body);
    return call("POST", url, body, { key, patience: patience * Math.min(failures + 1, 4) });
  });
}

/**
 * A browser won't send a file that has been saved again since it was chosen, and blames the network.
 * @param {FormData} body
 */
async function checkFiles(body) {
  for (const file of [...body.values()].filter((part) => part instanceof File)) {
    await file.arrayBuffer().catch(() => {
      throw new Refusal({ detail: `${file.name} has changed since it was chosen. Choose the files again.` });
    });
  }
}

/**
 * Says that the page is still trying, if `work` takes long.
 * @template T
 * @param {Promise<T>} work
 * @param {(words: string) => void} say
 * @returns {Promise<T>}
 */
export function ifSlow(work, say) {
  const timer = setTimeout(() => say("No answer yet. The page keeps trying, and it will be done only once."), 3000);
  return work.finally(() => clearTimeout(timer));
}

/**
 * Sends a form with files in it.
 * @param {HTMLFormElement} form
 * @param {string} url
 * @param {(reply: any, sent: FormData) => void} show
 */
export function onUpload(form, url, show) {
  const [refusal, send] = [form.querySelector(".refusal"), form.querySelector("button")];
  const say = (words) => (refusal.textContent = words);
  form.onsubmit = async (event) => {
    event.preventDefault();
    const sent = new FormData(form);
    say("");
    send.disabled = true;
    try {
      const reply = await ifSlow(create(url, sent), say);
      say("");
      show(reply, sent);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      say(error.message);
    } finally {
      send.disabled = false;
    }
  };
}

/** An address beneath this seat's page, as whichever seat it is looking as. */
export function chair(path, query = {}) {
  const as = setup.lookingAs ? { as: setup.lookingAs } : {};
  return `/games/${setup.game}/${setup.seat}/${path}?${new URLSearchParams({ ...as, ...query })}`;
}

export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

export function randomText() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Trade a token for a cookie. Gives the address of the page that it opens. */
export async function signIn(token, game) {
  const { next } = await persist(() => call("POST", "/join", { token, game }));
  return next;
}
