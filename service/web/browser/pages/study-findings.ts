// What a study's plays show, its files, and how many plays it needs.

import { AnswerForm } from "../forms/form";
import type { Schema } from "../forms/schema";
import { ask } from "../net/questions";
import { $, all, button, find, h } from "../shared/dom";
import { api, askFrom, study } from "../studies/api";

async function showFindings(place: HTMLElement) {
  const found = await askFrom(null, place, "GET", api("findings"));
  // On a phone they scroll sideways, which the keyboard must be able to do too.
  for (const figure of all("figure", place)) figure.tabIndex = 0;
  if (!found) place.append(button("Compare the plays", () => showFindings(place)));
}

async function download(asker: HTMLButtonElement) {
  const [name, working] = [asker.dataset.file, h("div", { className: "working" })];
  asker.parentElement?.after(working);
  const file = await askFrom<{ base64: string }>(asker, working, "GET", api(`files/${name}`));
  if (!working.hasChildNodes()) working.remove();
  if (!file) return;
  const href = URL.createObjectURL(new Blob([bytesIn(atob(file.base64))]));
  h("a", { href, download: `whitecell-${study}-${name}` }).click();
}

function bytesIn(text: string) {
  return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
}

function offerTheSampleSize(section: HTMLElement) {
  const runs: Schema = { "x-kind": "number", title: "Runs of each treatment", minimum: 10, maximum: 2000 };
  const send = (asked: unknown) => ask($(".answer", section), "POST", api("sample-size"), asked);
  const settings = { send, label: "Ask the bots", value: { runs: 50 }, stays: true };
  $(".asking", section).append(
    new AnswerForm({ "x-kind": "form", properties: { runs }, required: ["runs"] }, settings).node,
  );
}

for (const asker of all<HTMLButtonElement>("[data-file]")) asker.onclick = () => download(asker);
if (find("#found")) showFindings($("#found"));
if (find("#sample-size")) offerTheSampleSize($("#sample-size"));
