// What can be done with a moment of the game: branch there, or retract to it.

import { AnswerForm } from "../forms/form";
import { call, chair, create, type Made, messageOf, signIn } from "../net/http";
import { dialog, openDialog } from "../shared/dialog";
import { $, button, h, refusalLine } from "../shared/dom";
import { setup } from "../shared/setup";
import { person, send } from "./commands";
import { seen } from "./desk";
import { linesAfter } from "./log";
import { whoSeesWhat } from "./previews";

type Reasoned = { reason: string };

export function branchFrom(at: number) {
  async function branch(value: object) {
    const { id, tokens } = await create<Made>(chair("api/branches"), { ...value, at, person: person() });
    // Whoever makes a branch runs it.
    location.assign(await signIn(tokens.umpire, id));
  }
  const form = new AnswerForm(setup.forms.branch, { send: branch, label: "Branch", value: { dice: "fresh" } });
  const about = "A new game goes on from the last point at or before it where the rules were waiting.";
  openDialog(`Branch from event ${at}`, h("p", {}, about), form.node);
}

/** Shows what would be taken back first, and lets the umpire reach further. */
export async function retractTo(asked: number, refresh: () => Promise<void>, onDone?: () => void) {
  let point = asked;
  let previewed: number;
  const preview = h("ol", { className: "log preview", tabIndex: 0, "aria-label": "To be taken back" });
  const refusal = refusalLine();

  async function reach(n: number) {
    try {
      ({ point } = await call<{ point: number }>("GET", chair("point", { at: n })));
    } catch (error) {
      return (refusal.textContent = messageOf(error));
    }
    previewed = seen();
    const lost = linesAfter(point).filter((line) => !line.matches(".retracted, .empty, .note"));
    preview.replaceChildren(...lost.map((line) => h("li", { className: line.classList[0] }, wordsOf(line))));
    $("#dialog-title").textContent = `Take play back to event ${point}`;
  }

  const toCommand = (value: Reasoned) => ({ ...value, type: "retract", to: point, seen: previewed });
  const caution = (value: Reasoned) =>
    whoSeesWhat(toCommand(value), (lines) => lines.join().includes(value.reason.trim()));

  async function retract(value: Reasoned) {
    try {
      await send(toCommand(value), form.unsent);
    } catch (error) {
      // If play has gone on, more would be lost than the umpire was shown.
      await refresh();
      await reach(point);
      throw error;
    }
    dialog.close();
    await refresh();
    onDone?.();
  }

  const settings = { send: retract, caution, label: "Retract", title: "Take play back", value: { dice: "same" } };
  const form = new AnswerForm(setup.forms.retract, settings);
  const further = button("Further back", () => reach(point - 1));
  const about = h("p", {}, "These stay in the record, struck out:");
  await reach(asked);
  openDialog(`Take play back to event ${point}`, about, preview, further, refusal, form.node);
}

const wordsOf = (line: Element) => $("bdi", line).textContent;
