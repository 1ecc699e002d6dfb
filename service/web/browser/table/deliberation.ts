// A rapporteur's notes on their cell. Each is a bookmark in the white cell's notebook.

import { AnswerForm } from "../forms/form";
import type { Schema } from "../forms/schema";
import { call, chair, create } from "../net/http";
import { $, find, h } from "../shared/dom";
import { setup } from "../shared/setup";
import { seen } from "./desk";
import { keepDrawn } from "./drawn-panels";

type Notes = { bookmarks: { event: number; text: string; person: string | null }[] };

const NOTE: Schema = { "x-kind": "text", title: "What is being said, and why?", "x-paragraphs": true };

export function setUpDeliberation() {
  if (!find("#deliberation")) return;
  const save = async (text: string) =>
    showNotes(await create(chair("api/notebook/bookmarks"), { text, event: seen() }));
  const draft = `deliberation/${setup.game}/${setup.seat}`;
  $("#deliberation").append(new AnswerForm(NOTE, { send: save, label: "Save the note", draft }).node);
  keepDrawn("deliberation", async () => showNotes(await call("GET", chair("api/notebook"))));
}

function showNotes({ bookmarks }: Notes) {
  const rows = bookmarks.map(({ event, text, person }) =>
    h(
      "li",
      {},
      h("p", { dir: "auto" }, text),
      h("a", { className: "hint", href: `?at=${event}` }, `Event ${event}`, person && `, by ${person}`),
    ),
  );
  $("#deliberation-notes").replaceChildren(...rows.reverse());
}
