// The Messages panel: finding threads, reading one, and replying.

import { AnswerForm } from "../forms/form";
import type { Schema } from "../forms/schema";
import { call, chair } from "../net/http";
import type { News } from "../net/news";
import { $, find, h, hit } from "../shared/dom";
import { showFrame } from "../shared/frames";
import { setup } from "../shared/setup";
import { send, sendQuietly } from "./commands";
import { keepDrawn } from "./drawn-panels";
import { show } from "./panels";
import { moment } from "./slider";

type Reply = { schema: Schema; value: object | null; to: number };
type Drawn = { html: string; version: number; isUnread: boolean; reply: Reply | null };

const filter = (name: string) => $<HTMLInputElement>(`#mail-filters [name=${name}]`);
let [thread, before] = ["", ""];
let replyTo: number | undefined;

export function setUpMail(refresh: () => Promise<void>) {
  const redraw = keepDrawn("messages", () => (thread ? drawThread(thread, refresh) : drawList()));
  $("#mail-filters").oninput = () => {
    before = "";
    redraw();
  };
  $("#panel-messages").addEventListener("click", (event) => {
    const chosen = hit(event, "[data-thread], [data-before]");
    if (!chosen) return;
    before = chosen.dataset.before ?? before;
    turnTo(chosen.dataset.thread ?? "");
  });
  find("#waiting-mail button")?.addEventListener("click", () => {
    filter("waiting").checked = true;
    show("panel-messages");
    turnTo("");
  });

  function turnTo(wanted: string) {
    thread = wanted;
    $("#reply").replaceChildren();
    showFrame({ thread: [] });
    [$("#mailbox").hidden, $("#reading").hidden] = [Boolean(thread), !thread];
    $("#panel-messages").focus();
    $("#panel-messages").scrollTo(0, 0);
    redraw();
  }
}

/** A button for each channel that this seat may write on, and one for control's backlog. */
export function offerMail({ tools, waiting }: News) {
  const backlog = find("#waiting-mail");
  if (backlog) {
    backlog.hidden = !waiting;
    $("button", backlog).textContent = `${waiting} ${waiting === 1 ? "message waits" : "messages wait"} for control`;
  }
  const channels = tools.filter(({ command }) => command === "message");
  const buttons = channels.map(({ id, text }) => h("button", { "data-tool": id }, text.replace(/^Write: /, "")));
  const title = h("b", { className: "hint" }, "Write:");
  showFrame({ write: channels.length ? [title, ...buttons].map((node) => node.outerHTML) : [] });
}

async function drawList() {
  const [q, channel, waiting] = [filter("q").value, filter("channel").value, String(filter("waiting").checked)];
  const { html } = await call<Drawn>("GET", chair("mail", { q, channel, waiting, before, at: moment() ?? "" }));
  showFrame({ threads: [html.trim()] });
}

async function drawThread(wanted: string, refresh: () => Promise<void>) {
  const drawn = await call<Drawn>("GET", chair("mail", { thread: wanted, limit: 1000, at: moment() ?? "" }));
  if (wanted !== thread) return;
  showFrame({ thread: [drawn.html] });
  replyTo = drawn.reply?.to;
  if (drawn.reply && !find("#reply form")) $("#reply").append(replyForm(drawn.reply, refresh).node);
  if (drawn.isUnread && !document.hidden && !document.body.matches(".ended")) {
    await sendQuietly({ type: "read", thread: Number(wanted), upto: drawn.version });
  }
}

function replyForm({ schema, value }: Reply, refresh: () => Promise<void>) {
  async function reply(answer: object) {
    await send({ ...answer, type: "message", reply_to: replyTo }, form.unsent);
    form.node.remove();
    await refresh();
  }
  const draft = `replies/${setup.game}/${setup.seat}/${thread}`;
  const form = new AnswerForm(schema, {
    send: reply,
    label: "Reply",
    title: "A reply",
    draft,
    value: value ?? undefined,
  });
  return form;
}
