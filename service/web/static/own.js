// A team's own scenario. Whether it is uploaded or typed in, it is sent as files.

import { $, setup } from "./dom.js";
import { AnswerForm } from "./form.js";
import { call, create, onUpload } from "./http.js";
import { newGameForm } from "./new-game.js";

function show({ html, schema, value }, files) {
  $("#preview").innerHTML = html;
  $("#preview").scrollIntoView();
  if (!schema) return;
  const makeGame = (settings) => {
    files.set("settings", JSON.stringify(settings));
    return create("/v1/uploads/games", files);
  };
  $("#new-game").append(newGameForm({ schema, value }, makeGame));
}

async function previewTyped(typed) {
  const [picture] = $("#picture").files;
  const scenario = { ...typed, ruleset: "matrix", map: picture && { picture: "map" } };
  const files = new FormData();
  const text = new Blob([JSON.stringify(scenario, null, 2)]);
  files.append("files", text, "scenario.yaml");
  if (picture) files.append("files", picture, "map");
  show(await call("POST", "/own/preview", files), files);
}

onUpload($("#upload"), "/own/preview", show);
const form = new AnswerForm(setup.form, { send: previewTyped, label: "Preview it", draft: "draft/own", stays: true });
$("#simple").append(form.node);
