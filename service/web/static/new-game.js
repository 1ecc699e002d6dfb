import { $, setup } from "./dom.js";
import { AnswerForm } from "./form.js";
import { call, create, persist } from "./http.js";

/** `makeGame` is given the game's settings, and gives its id. */
export function newGameForm({ schema, value }, makeGame) {
  const made = new Map();
  async function send({ questions, ...settings }) {
    // If only the questions are refused, mending them must not make a second game.
    const asked = JSON.stringify(settings);
    if (!made.has(asked)) made.set(asked, await makeGame(settings));
    const { id } = made.get(asked);
    if (questions) await persist(() => call("PUT", `/games/${id}/umpire/api/notebook/questions`, { questions }));
    location.assign(`/games/${id}/umpire/seats`);
    made.clear();
  }
  return new AnswerForm(schema, { send, label: "Create the game", value }).node;
}

const shipped = $("#new-game")?.dataset.scenario;
if (shipped) $("#new-game").append(newGameForm(setup, (settings) => create("/v1/games", { scenario: shipped, ...settings })));
