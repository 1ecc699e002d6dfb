import { $, setup } from "./dom.js";
import { AnswerForm } from "./form.js";
import { call } from "./http.js";

async function create({ questions, ...settings }) {
  const { scenario } = $("#new-game").dataset;
  const { id } = await call("POST", "/v1/games", { scenario, ...settings });
  if (questions) await call("PUT", `/games/${id}/umpire/api/notebook/questions`, { questions });
  location.assign(`/games/${id}/umpire/seats`);
}

const form = new AnswerForm(setup.schema, { send: create, label: "Create the game", value: setup.value });
$("#new-game").append(form.node);
