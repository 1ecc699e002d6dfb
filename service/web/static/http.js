// Talking to the server.

import { setup } from "./dom.js";

export class Refusal extends Error {
  constructor(problem) {
    super(problem.detail);
    this.problem = problem;
  }
}

export async function call(method, url, body, headers = {}) {
  const reply = await fetch(url, {
    method,
    headers: { "Content-Type": "application/json", ...headers },
    body: body === undefined ? undefined : JSON.stringify(body),
  });
  if (!reply.ok) throw new Refusal(await reply.json());
  return reply.status === 204 ? undefined : reply.json();
}

/** An address beneath this seat's page, as whichever seat it is looking as. */
export function chair(path, query = {}) {
  const as = setup.lookingAs ? { as: setup.lookingAs } : {};
  return `/games/${setup.game}/${setup.seat}/${path}?${new URLSearchParams({ ...as, ...query })}`;
}

export function isPassing(error) {
  return !(error instanceof Refusal) || error.problem.status === 503;
}

export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

export function randomText() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Trade a token for a cookie. Gives the address of the page that it opens. */
export async function signIn(token, game) {
  const { next } = await call("POST", "/join", { token, game });
  return next;
}
