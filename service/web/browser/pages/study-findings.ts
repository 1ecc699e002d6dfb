// What a study's plays show, its files, and how many plays it needs.

import { fromBase64 } from "lib0/buffer";
import { questionForm } from "../forms/form";
import type { Schema } from "../forms/schema";
import { ask } from "../net/questions";
import { $, all, button, download, find, h } from "../shared/dom";
import { api, askFrom, study } from "../studies/api";

async function showFindings(place: HTMLElement) {
  const found = await askFrom(null, place, "GET", api("findings"));
  // On a phone they scroll sideways, which the keyboard must be able to do too.
  for (const figure of all("figure", place)) figure.tabIndex = 0;
  if (!found) place.append(button("Compare the plays", () => showFindings(place)));
}

async function saveFile(asker: HTMLButtonElement) {
  const [name, working] = [asker.dataset.file, h("div", { className: "working" })];
  asker.parentElement?.after(working);
  const file = await askFrom<{ base64: string }>(asker, working, "GET", api(`files/${name}`));
  if (!working.hasChildNodes()) working.remove();
  if (file) download(new Blob([fromBase64(file.base64)]), `whitecell-${study}-${name}`);
}

function offerTheSampleSize(section: HTMLElement) {
  const runs: Schema = { "x-kind": "number", title: "Runs of each treatment", minimum: 10, maximum: 2000 };
  const send = (asked: unknown) => ask($(".answer", section), "POST", api("sample-size"), asked);
  const schema: Schema = { "x-kind": "form", properties: { runs }, required: ["runs"] };
  $(".asking", section).append(questionForm(schema, "Ask the bots", send, { runs: 50 }).node);
}

for (const asker of all<HTMLButtonElement>("[data-file]")) asker.onclick = () => saveFile(asker);
if (find("#found")) showFindings($("#found"));
if (find("#sample-size")) offerTheSampleSize($("#sample-size"));
