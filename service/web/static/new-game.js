import { $, setup } from "./dom.js";
import { AnswerForm } from "./form.js";
import { call } from "./http.js";

/** `create` is given the game's settings, and gives its id. */
export function newGameForm({ schema, value }, create) {
  async function send({ questions, ...settings }) {
    const { id } = await create(settings);
    if (questions) await call("PUT", `/games/${id}/umpire/api/notebook/questions`, { questions });
    location.assign(`/games/${id}/umpire/seats`);
  }
  return new AnswerForm(schema, { send, label: "Create the game", value }).node;
}

const shipped = $("#new-game")?.dataset.scenario;
if (shipped) $("#new-game").append(newGameForm(setup, (settings) => call("POST", "/v1/games", { scenario: shipped, ...settings })));
