// What a member missed, when they come back.

import { call, chair } from "../net/http";
import { $, button, find, h, nodes } from "../shared/dom";
import { setup } from "../shared/setup";
import { kept } from "../shared/storage";

type Missed = { after: number; counts: Record<string, number>; lines: { n: number }[]; waiting_for_you: string[] };

const TOLD = `missed/${setup.game}/${setup.member?.id}`;
const COUNTED = { phase: "new phase", message: "message", argument: "move", fact: "fact", ruling: "ruling" };
const MOST_LINES = 8;

/** The story must have been loaded, since its lines are shown. */
export async function showWhatWasMissed() {
  if (!setup.member || setup.lookingAs) return;
  const { after, counts, lines, waiting_for_you } = await call<Missed>("GET", chair("api/missed"));
  if (!(lines.length || counts.phase) || kept.get(TOLD) === after) return;
  const card = $("#missed");
  const tally = Object.entries(COUNTED)
    .filter(([kind]) => counts[kind])
    .map(([kind, noun]) => `${counts[kind]} ${noun}${counts[kind] > 1 ? "s" : ""}`);
  const latest = lines.slice(-MOST_LINES).map(({ n }) => find(`#log > [data-n="${n}"]`)?.cloneNode(true));
  function dismiss() {
    kept.set(TOLD, after);
    card.hidden = true;
  }
  const summary = [
    h("h2", {}, "While you were away"),
    h("p", {}, tally.join(", ")),
    h("ul", { className: "log" }, latest),
    waiting_for_you.map((asked) => h("p", {}, h("b", {}, "Waiting for you: "), asked)),
    button("Got it", dismiss, "primary"),
  ];
  card.replaceChildren(...nodes(summary));
  card.hidden = false;
}
