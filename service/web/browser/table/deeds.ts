// Buttons that the server draws beside a thing: they send a command, ask for the rest of one, or open a form.

import { AnswerForm } from "../forms/form";
import { Refusal } from "../net/http";
import { dialog, openDialog } from "../shared/dialog";
import { h, hit } from "../shared/dom";
import { setup } from "../shared/setup";
import { shieldLatestClick } from "../shared/shield";
import { send } from "./commands";
import { openAction, openTool, seen } from "./desk";

export function setUpDeeds(refresh: () => Promise<void>) {
  async function sendAtOnce(node: HTMLElement, command: object) {
    if (node.ariaBusy) return;
    node.ariaBusy = "true";
    shieldLatestClick();
    try {
      await send({ ...command, seen: seen() }, { title: node.ariaLabel ?? node.textContent, words: [] });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      openDialog("That was not done", h("p", { className: "refusal" }, error.message));
    }
    await refresh();
    node.ariaBusy = null;
  }

  function ask(command: object, [name, title, value]: [string, string, object | null]) {
    async function complete(answer: object) {
      const given = name.startsWith("edit-") ? changesTo(value ?? {}, answer) : answer;
      await send({ ...command, ...given }, form.unsent);
      dialog.close();
      await refresh();
    }
    const form = new AnswerForm(setup.forms[name], { send: complete, label: title, title, value: value ?? undefined });
    openDialog(title, form.node);
  }

  addEventListener("click", async (event) => {
    const node = hit(event, "[data-sends], [data-tool], [data-action]");
    if (!node) return;
    const { sends, asks, tool, action, fill } = node.dataset;
    if (tool) openTool(tool);
    else if (action) (await openAction(action))?.amend((given) => merged(given, JSON.parse(fill ?? "")));
    else if (asks) ask(JSON.parse(sends ?? ""), JSON.parse(asks));
    else sendAtOnce(node, JSON.parse(sends ?? ""));
  });
}

/** An edit says only what differs. What has been rubbed out is sent as empty, or the original would stand. */
function changesTo(before: object, after: object): object {
  const emptied = Object.entries(before).map(([name, was]) => [name, Array.isArray(was) ? [] : ""]);
  const filled = Object.entries(after).filter(([, now]) => now !== undefined);
  const changes = Object.entries(Object.fromEntries([...emptied, ...filled])).flatMap(([name, now]) => {
    const was = (before as Record<string, unknown>)[name];
    if (JSON.stringify(now) === JSON.stringify(was)) return [];
    return [[name, was?.constructor === Object ? changesTo(was, now as object) : now]];
  });
  return Object.fromEntries(changes);
}

/** A list gains what is chosen, and anything else is replaced. */
function merged(given: unknown, more: unknown): unknown {
  if (Array.isArray(more)) return [...new Set([...((given as unknown[]) ?? []), ...more])];
  if (!(more instanceof Object)) return more;
  const before = (given ?? {}) as Record<string, unknown>;
  const changed = Object.entries(more).map(([name, value]) => [name, merged(before[name], value)]);
  return { ...before, ...Object.fromEntries(changed) };
}
