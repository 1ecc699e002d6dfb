import { call, persist } from "../net/http";
import { AnswerForm } from "./form";
import type { Schema } from "./schema";

export type NewGame = { schema: Schema; value: unknown };

export function newGameForm({ schema, value }: NewGame, makeGame: (settings: object) => Promise<{ id: string }>) {
  const made = new Map<string, string>();
  async function send({ questions, ...settings }: { questions?: string[] }) {
    // If only the questions are refused, mending them must not make a second game.
    const asked = JSON.stringify(settings);
    const id = made.get(asked) ?? (await makeGame(settings)).id;
    made.set(asked, id);
    if (questions) await persist(() => call("PUT", `/games/${id}/umpire/api/notebook/questions`, { questions }));
    location.assign(`/games/${id}/umpire/seats`);
    made.clear();
  }
  return new AnswerForm(schema, { send, label: "Create the game", value }).node;
}
