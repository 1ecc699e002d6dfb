// What can be done with a moment of the game: branch there, retract to it, or bookmark it.

import { send } from "./commands.js";
import { seen } from "./desk.js";
import { $, button, h, setup } from "./dom.js";
import { AnswerForm } from "./form.js";
import { call, chair, create, signIn } from "./http.js";
import { linesAfter } from "./log.js";
import { whoSeesWhat } from "./previews.js";

function openDialog(title, ...body) {
  $("#dialog-title").textContent = title;
  $("#dialog-body").replaceChildren(...body);
  if (!$("#dialog").open) $("#dialog").showModal();
}

const person = () => $("#person").value.trim() || undefined;

export function branchFrom(at) {
  async function branch(value) {
    const { id, tokens } = await create(chair("api/branches"), { ...value, at, person: person() });
    // Whoever makes a branch runs it.
    location.assign(await signIn(tokens.umpire, id));
  }
  const form = new AnswerForm(setup.forms.branch, { send: branch, label: "Branch", value: { dice: "fresh" } });
  const about = "A new game goes on from the last point at or before it where the rules were waiting.";
  openDialog(`Branch from event ${at}`, h("p", {}, about), form.node);
}

/** Shows what would be taken back first, and lets the umpire reach further. */
export async function retractTo(asked, refresh, onDone) {
  let point;
  let previewed;
  const preview = h("ol", { className: "log preview", tabIndex: 0, "aria-label": "To be taken back" });
  const refusal = h("p", { className: "refusal", role: "alert" });

  async function reach(n) {
    try {
      ({ point } = await call("GET", chair("point", { at: n })));
    } catch (error) {
      return (refusal.textContent = error.message);
    }
    previewed = seen();
    const lost = linesAfter(point).filter((line) => !line.matches(".retracted, .empty, .note"));
    preview.replaceChildren(...lost.map((line) => h("li", { className: line.classList[0] }, wordsOf(line))));
    $("#dialog-title").textContent = `Take play back to event ${point}`;
  }

  const toCommand = (value) => ({ ...value, type: "retract", to: point, seen: previewed });
  const caution = (value) => whoSeesWhat(toCommand(value), (lines) => lines.join().includes(value.reason.trim()));

  async function retract(value) {
    try {
      await send(toCommand(value), form.unsent);
    } catch (error) {
      // If play has gone on, more would be lost than the umpire was shown.
      await refresh();
      await reach(point);
      throw error;
    }
    $("#dialog").close();
    await refresh();
    onDone?.();
  }

  const settings = { send: retract, caution, label: "Retract", title: "Take play back", value: { dice: "same" } };
  const form = new AnswerForm(setup.forms.retract, settings);
  const further = button("Further back", () => reach(point - 1));
  const about = h("p", {}, "These stay in the record, struck out:");
  await reach(asked);
  openDialog(`Take play back to event ${point ?? asked}`, about, preview, further, refusal, form.node);
}

const wordsOf = (line) => line.querySelector("bdi").textContent;

let notebook = { questions: [], bookmarks: [] };

export function bookmark(event) {
  const labels = Object.fromEntries(notebook.questions.map((question) => [question, question]));
  const items = { "x-kind": "choice", title: "Question", enum: notebook.questions, "x-labels": labels };
  const properties = { text: { "x-kind": "text", title: "Note" } };
  if (notebook.questions.length) {
    properties.tags = { "x-kind": "list", title: "It bears on", items, uniqueItems: true, maxItems: 50 };
  }
  async function save(value) {
    showNotebook(await create(chair("api/notebook/bookmarks"), { ...value, event, person: person() }));
    $("#dialog").close();
    $("#notebook").open = true;
  }
  const form = new AnswerForm({ "x-kind": "form", properties }, { send: save, label: "Bookmark" });
  openDialog(`Bookmark event ${event}`, form.node);
}

export async function openNotebook() {
  showNotebook(await call("GET", chair("api/notebook")));
}

function showNotebook(latest) {
  const haveChanged = String(latest.questions) !== String(notebook.questions) || !$("#questions form");
  notebook = latest;
  $("#bookmarks").replaceChildren(...notebook.bookmarks.map(bookmarkRow));
  if (!haveChanged) return;
  const save = async (value) => {
    await call("PUT", chair("api/notebook/questions"), value);
    $("#questions").replaceChildren();
    await openNotebook();
  };
  const value = { questions: notebook.questions };
  $("#questions").replaceChildren(new AnswerForm(setup.forms.questions, { send: save, label: "Save", value }).node);
}

function bookmarkRow({ id, event, text, tags }) {
  const remove = async () => showNotebook(await call("DELETE", chair(`api/notebook/bookmarks/${id}`)));
  return h(
    "li",
    {},
    h("a", { href: `?at=${event}` }, `Event ${event}`),
    " ",
    h("bdi", {}, text),
    tags.map((tag) => h("bdi", { className: "tag" }, tag)),
    button("Remove", remove, "quiet"),
  );
}
