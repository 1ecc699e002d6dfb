// A team's own scenario. Whether it is uploaded or typed in, it is sent as files.

import { AnswerForm } from "../forms/form";
import { type NewGame, newGameForm } from "../forms/new-game";
import type { Schema } from "../forms/schema";
import { drawSymbols } from "../map/symbols";
import { call, create } from "../net/http";
import { onUpload } from "../net/uploads";
import { $ } from "../shared/dom";
import { pageData } from "../shared/setup";

function show({ html, schema, value }: Partial<NewGame> & { html: string }, files: FormData) {
  $("#preview").innerHTML = html;
  drawSymbols($("#preview"));
  $("#preview").scrollIntoView();
  if (!schema) return;
  const makeGame = (settings: object) => {
    files.set("settings", JSON.stringify(settings));
    return create<{ id: string }>("/v1/uploads/games", files);
  };
  $("#new-game").append(newGameForm({ schema, value }, makeGame));
}

async function previewTyped(typed: object) {
  const picture = $<HTMLInputElement>("#picture").files?.[0];
  const scenario = { ...typed, ruleset: "matrix", map: picture && { picture: "map" } };
  const files = new FormData();
  const text = new Blob([JSON.stringify(scenario, null, 2)]);
  files.append("files", text, "scenario.yaml");
  if (picture) files.append("files", picture, "map");
  show(await call("POST", "/own/preview", files), files);
}

onUpload($("#upload"), "/own/preview", show);
const form = new AnswerForm(pageData<{ form: Schema }>().form, {
  send: previewTyped,
  label: "Preview it",
  draft: "draft/own",
  stays: true,
});
$("#simple").append(form.node);
