// Talking to the server.

import { setup } from "./dom.js";

export class Refusal extends Error {
  constructor(problem) {
    super(problem.detail);
    this.problem = problem;
  }
}

export async function call(method, url, body, headers = {}) {
  const asJson = { headers: { "Content-Type": "application/json", ...headers }, body: JSON.stringify(body) };
  const reply = await fetch(url, { method, ...(body instanceof FormData ? { body } : asJson) });
  if (!reply.ok) throw new Refusal(await reply.json());
  return reply.status === 204 ? undefined : reply.json();
}

/** Sends a form with files in it. `show` is given the reply, and what was sent. */
export function onUpload(form, url, show) {
  const [refusal, send] = [form.querySelector(".refusal"), form.querySelector("button")];
  form.onsubmit = async (event) => {
    event.preventDefault();
    const sent = new FormData(form);
    [refusal.textContent, send.disabled] = ["", true];
    try {
      show(await call("POST", url, sent), sent);
    } catch (error) {
      // A browser won't send a file that has been saved again since it was chosen.
      refusal.textContent = error instanceof Refusal ? error.message : "It could not be sent. Choose the files again.";
    }
    send.disabled = false;
  };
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
