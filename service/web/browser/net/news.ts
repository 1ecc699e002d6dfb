// What the server tells a page about its game.

import type { MembersSchema, Schema } from "../forms/schema";

import type { Frame } from "../shared/frames";

/** The events between each pair have been taken back. */
export type Retracted = [after: number, upto: number][];
type Offer = { seat: string; text: string; schema: Schema; about?: number };
export type Prompt = Offer & { id: number; kind: string; odds: object | null };
export type Action = Offer & { id: string; about_text?: string };
export type Tool = {
  id: string;
  command: string;
  text: string;
  label?: string;
  schema: MembersSchema;
  given: object;
  more?: Record<string, string>;
};

export interface News {
  version: number;
  toldTo: number;
  turn: number;
  phase: string;
  started: boolean;
  ended: boolean;
  dice: "seed" | "shared" | "table";
  debrief: boolean;
  isCarriedOn: boolean;
  frame: Frame;
  log: string;
  retracted: Retracted;
  pieces: Record<string, { name: string; place: string }>;
  /** What each card says. */
  cards: Record<string, string>;
  prompts: Prompt[];
  actions: Action[];
  tools: Tool[];
  /** The server's time. */
  now: string;
  unread: number;
  /** Messages that control has yet to review or answer. */
  waiting: number;
  /** How many wait for this person to let them in. */
  knocking: number;
  /** Their role and rights. */
  standing: string;
  /** By item, for a member of control who has colleagues. */
  claims: Record<string, { id: string; name: string }> | null;
}
