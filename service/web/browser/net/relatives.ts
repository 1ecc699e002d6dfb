// Other games of the same family, which this browser opens with whatever links it holds for them.

import { setup } from "../shared/setup";
import { call, Refusal, unreachable } from "./http";

export type Relative = {
  id: string;
  name: string;
  parent?: string;
  branched_at?: number;
  version: number;
  ended: boolean;
};

export const nameOf = ({ name, parent, branched_at }: Relative) =>
  name || (parent ? `Branch from event ${branched_at}` : "The original game");

/** The address of the seat that this browser has in a game. */
export async function chairAt(game: string) {
  if (game === setup.game) return `/games/${game}/${setup.seat}`;
  const reply = await fetch(`/games/${game}`).catch(unreachable);
  if (reply.ok) return new URL(reply.url).pathname;
  throw new Refusal({
    detail: "This browser has no seat in that game. Ask its umpire for a link, and open that once.",
  });
}

/** Lets the next comparison that is asked of `game` see `other` too. */
export const lend = async (other: string, game: string) => call("POST", `${await chairAt(other)}/loan`, { to: game });
