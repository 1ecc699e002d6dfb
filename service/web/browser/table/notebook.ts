// The white cell's notebook: bookmarks and research questions.

import { AnswerForm } from "../forms/form";
import type { Schema } from "../forms/schema";
import { call, chair, create, persist } from "../net/http";
import { dialog, openDialog } from "../shared/dialog";
import { $, button, find, h } from "../shared/dom";
import { setup } from "../shared/setup";
import { person } from "./commands";
import { pin } from "./landmarks";

type Bookmark = { id: string; event: number; text: string; tags: string[]; person: string | null };
type Notebook = { questions: string[]; bookmarks: Bookmark[] };

let notebook: Notebook = { questions: [], bookmarks: [] };

export function bookmark(event: number) {
  const labels = Object.fromEntries(notebook.questions.map((question) => [question, question]));
  const items: Schema = { "x-kind": "choice", title: "Question", enum: notebook.questions, "x-labels": labels };
  const properties: Record<string, Schema> = { text: { "x-kind": "text", title: "Note" } };
  if (notebook.questions.length) {
    properties.tags = { "x-kind": "list", title: "It bears on", items, uniqueItems: true, minItems: 0, maxItems: 50 };
  }
  async function save(value: object) {
    showNotebook(await create(chair("api/notebook/bookmarks"), { ...value, event, person: person() }));
    dialog.close();
  }
  const form = new AnswerForm({ "x-kind": "form", properties }, { send: save, label: "Bookmark" });
  openDialog(`Bookmark event ${event}`, form.node);
}

export async function openNotebook() {
  if (find("#bookmarks")) showNotebook(await persist(() => call("GET", chair("api/notebook"))));
}

function showNotebook(latest: Notebook) {
  const haveChanged = String(latest.questions) !== String(notebook.questions) || !find("#questions form");
  notebook = latest;
  $("#bookmarks").replaceChildren(...notebook.bookmarks.map(bookmarkRow));
  pin(
    "bookmark",
    notebook.bookmarks.map(({ event, text }) => ({ n: event, title: text })),
  );
  if (!haveChanged) return;
  const save = async (value: object) => {
    await call("PUT", chair("api/notebook/questions"), value);
    $("#questions").replaceChildren();
    await openNotebook();
  };
  const value = { questions: notebook.questions };
  $("#questions").replaceChildren(new AnswerForm(setup.forms.questions, { send: save, label: "Save", value }).node);
}

function bookmarkRow({ id, event, text, tags, person }: Bookmark) {
  const remove = async () => showNotebook(await call("DELETE", chair(`api/notebook/bookmarks/${id}`)));
  return h(
    "li",
    {},
    h("a", { href: `?at=${event}` }, `Event ${event}`),
    " ",
    h("bdi", {}, text),
    person && h("bdi", { className: "hint" }, ` ${person} `),
    tags.map((tag) => h("bdi", { className: "tag" }, tag)),
    button("Remove", remove, "quiet"),
  );
}
