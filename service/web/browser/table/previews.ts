// What each seat would be told of a command, for the umpire to see before it is sent.

import { call, chair, persist } from "../net/http";
import { h } from "../shared/dom";

type Told = { name: string; lines: string[] };

/** Gives nothing for a command that is meant for everybody, and tells them all the same. */
export async function whoSeesWhat(command: object, isForEverybody: (lines: string[]) => boolean) {
  const { seats } = await persist(() => call<{ seats: Told[] }>("POST", chair("api/previews"), command));
  const alike = new Map<string, Told[]>();
  for (const seat of seats) {
    const key = JSON.stringify(seat.lines);
    alike.set(key, [...(alike.get(key) ?? []), seat]);
  }
  if (alike.size === 1 && isForEverybody(seats[0].lines)) return undefined;
  const title = h("p", { className: "refusal", role: "status" }, "Not sent yet. This is what each will see:");
  return h("div", { className: "told" }, title, h("dl", {}, [...alike.values()].map(row)));
}

function row(seats: Told[]) {
  const [{ lines }] = seats;
  const read = lines.length
    ? lines.map((line) => h("dd", { dir: "auto" }, line))
    : h("dd", { className: "hint" }, "Nothing");
  return h("div", {}, h("dt", {}, seats.map(({ name }) => name).join(", ")), read);
}
