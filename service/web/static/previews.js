// What each seat would be told of a command, for the umpire to see before it is sent.

import { h } from "./dom.js";
import { call, chair, persist } from "./http.js";

/** @typedef {{name: string, lines: string[]}} Told */

/**
 * Gives nothing for a command that is meant for everybody, and tells them all the same.
 * @param {object} command
 * @param {(lines: string[]) => boolean} isForEverybody is given what they would all read
 * @returns {Promise<HTMLElement | undefined>}
 */
export async function whoSeesWhat(command, isForEverybody) {
  /** @type {{seats: Told[]}} */
  const { seats } = await persist(() => call("POST", chair("api/previews"), command));
  const alike = new Map();
  for (const seat of seats) {
    const key = JSON.stringify(seat.lines);
    alike.set(key, [...(alike.get(key) ?? []), seat]);
  }
  if (alike.size === 1 && isForEverybody(seats[0].lines)) return undefined;
  const title = h("p", { className: "refusal", role: "status" }, "Not sent yet. This is what each will see:");
  return h("div", { className: "told" }, title, h("dl", {}, [...alike.values()].map(row)));
}

/** @param {Told[]} seats */
function row(seats) {
  const [{ lines }] = seats;
  const read = lines.length ? lines.map((line) => h("dd", { dir: "auto" }, line)) : h("dd", { className: "hint" }, "Nothing");
  return h("div", {}, h("dt", {}, seats.map(({ name }) => name).join(", ")), read);
}
