// This device checks each new checkpoint against the last that it saw, and each shared roll.

import { call, chair } from "../net/http";
import { coalesced } from "../shared/coalesced";
import { button, h } from "../shared/dom";
import { setup } from "../shared/setup";
import { kept } from "../shared/storage";
import { SharedDice } from "./dice";
import { demand, Flaw } from "./hashes";
import { type Attestation, type Data, entriesIn, type Line, opened, Tree } from "./tree";

type History = {
  key: string;
  checkpoint: string;
  lines: Line[];
  edge: string[];
  registered: Attestation[];
  version: number;
};
type Seen = { key: string; checkpoint: string; size: number; edge: string[] };

const SEEN = `seen/${setup.game}`;

let seen = kept.get<Seen>(SEEN);
let dice = new SharedDice(seen?.size);

/** Each is told only of what lies beneath a checkpoint that holds. */
export const onDice = { called: (_: Data[]) => {}, missing: (_: Data[]) => {} };

export const watch = coalesced(() => catchUp().catch(() => {}));

/** The size and root that this device signs its commands on. */
export async function lastSeen() {
  if (!seen) await watch();
  return seen && { size: seen.size, root: new Tree(seen.size, seen.edge).root };
}

async function catchUp() {
  const history = await call<History>("GET", chair("api/history", { after: seen?.size ?? "" }));
  // An imported game has no more to come, and is checked as it is imported.
  if (history.checkpoint.includes("\nimported ")) return;
  try {
    take(history);
  } catch (error) {
    warn(
      `${error instanceof Flaw ? error.message : "The server's history is damaged."} Tell the auditor, and save your receipts.`,
    );
    if (!seen) return;
    seen = undefined;
  }
  if (!seen || seen.size < history.version) await catchUp();
}

function take({ key, checkpoint, lines, edge, registered }: History) {
  const { size, root } = opened(checkpoint, seen?.key ?? key, setup.game);
  const tree = seen ? new Tree(seen.size, [...seen.edge]) : new Tree(size, edge);
  if (!seen) {
    demand(entriesIn(registered, key, setup.game).length, "This game is not in the host's register of plays.");
    dice = new SharedDice(size);
  }
  for (const line of lines) tree.add(line);
  const forked = "This game's history has forked: the server now shows another past than this device saw.";
  demand(tree.size === size && tree.root === root, `${forked} It may have been restored from a backup.`);

  const events = lines.flatMap(({ event }) => event ?? []);
  onDice.missing(events.flatMap((event) => dice.take(event)));
  seen = { key, checkpoint, size, edge: tree.edge };
  kept.set(SEEN, seen);
  onDice.called(events.flatMap(({ type, data }) => (type === "DiceCalled" && data.pledges) || []));
}

export function warn(words: string) {
  const close = button("Close", () => warning.remove());
  const warning: HTMLElement = h("div", { className: "trust-warning", role: "alert" }, h("p", {}, words), close);
  document.querySelector(".trust-warning")?.remove();
  document.body.append(warning);
}
