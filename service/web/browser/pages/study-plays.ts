// A study's plays: starting them, following them, and what an analyst does to one.

import { Idiomorph } from "idiomorph";
import { AnswerForm, questionForm } from "../forms/form";
import type { ChoiceSchema, MembersSchema, Schema } from "../forms/schema";
import { call, messageOf, pause, persist, Refusal, randomText } from "../net/http";
import { ask } from "../net/questions";
import { dialog, openDialog } from "../shared/dialog";
import { $, all, type Child, h, hintLine, hit } from "../shared/dom";
import { pageData } from "../shared/setup";
import { api, page } from "../studies/api";

type Play = { game: string; name: string; settled: string };

const LOOK_AGAIN_MS = 3000;
const A_ROOMFUL = 20;
const { forms, toCome } = pageData<{ forms: Record<string, MembersSchema>; toCome: number }>();
const reveal = $<HTMLInputElement>("#reveal");
let draws = 0;
let startedHere = 0;

async function draw() {
  const own = ++draws;
  try {
    const { html } = await call<{ html: string }>("GET", page(`progress?revealed=${reveal.checked}`));
    // An older reply could show the treatments again, once they have been hidden.
    if (own !== draws) return;
    Idiomorph.morph($("#progress"), html, { morphStyle: "innerHTML" });
    for (const node of all("[data-since]")) node.textContent = waitedSince(node.dataset.since);
    $("#trouble").textContent = "";
  } catch (error) {
    $("#trouble").textContent = `This may be out of date. ${messageOf(error)}`;
  }
}

function waitedSince(time = "") {
  const minutes = Math.floor((Date.now() - Date.parse(time)) / 60_000);
  return minutes >= 2 ? `, for ${minutes < 120 ? `${minutes} minutes` : `${Math.floor(minutes / 60)} hours`}` : "";
}

const put = (path: string, body: unknown) => persist(() => call("PUT", api(path), body));

/** A form in the dialog, which closes once it has been sent. */
function askFor<Answer>(title: string, schema: Schema, label: string, act: (answer: Answer) => unknown, lead?: Child) {
  async function send(answer: Answer) {
    await act(answer);
    dialog.close();
    await draw();
  }
  openDialog(title, lead, new AnswerForm(schema, { send, label }).node);
}

function leaveOut({ game, name }: Play) {
  askFor(`Leave out ${name}`, forms.leaveOut, "Leave it out", (why) => put(`plays/${game}/exclusion`, why));
}

function putBack({ game, name }: Play) {
  const refused = (error: unknown) => openDialog(`${name} can't be put back`, h("p", {}, messageOf(error)));
  persist(() => call("DELETE", api(`plays/${game}/exclusion`))).then(draw, refused);
}

function settle({ game, name, settled }: Play) {
  const labels = (forms.settle.properties.forecast as ChoiceSchema)["x-labels"];
  const said = Object.entries(JSON.parse(settled)).map(([forecast, happened]) =>
    hintLine(`${labels[forecast]}: you have said that it ${happened ? "did" : "did not"} happen.`),
  );
  const send = ({ forecast, came }: Record<string, string>) =>
    put(`plays/${game}/settlement`, { forecast, happened: came === "yes" });
  askFor(`Settle a forecast at ${name}`, forms.settle, "Settle it", send, said);
}

/** Which questionnaire and whose comes first, since a seat may be asked about its own pieces. */
function paper({ game, name }: Play) {
  async function send({ questionnaire, seat }: Record<string, string>) {
    const schema = await call<Schema>("GET", page(`paper?${new URLSearchParams({ game, questionnaire, seat })}`));
    const time = h("input", { type: "datetime-local" });
    const why = h(
      "small",
      { className: "hint" },
      "A forecast is scored only if it was made before its event was known.",
    );
    const lead = h("label", { className: "field" }, h("span", {}, "When it was filled in, if not just now", why), time);
    const enter = (copied: object) =>
      put(`plays/${game}/questionnaires/${questionnaire}`, {
        ...copied,
        seat,
        time: time.value ? new Date(time.value) : null,
      });
    askFor(`Answers from ${name}`, schema, "Enter the answers", enter, lead);
  }
  openDialog(`Answers from ${name}`, new AnswerForm(forms.paper, { send, label: "Next" }).node);
}

$("#take-in").onclick = () => {
  type Joining = { game: Record<string, { game: string; token?: string }>; treatment: string };
  const send = ({ game, treatment }: Joining) => {
    const [{ game: id, token }] = Object.values(game);
    if (!id || !treatment) throw new Refusal({ detail: "Choose a game, and its treatment." });
    return put(`plays/${encodeURIComponent(id.trim())}`, { treatment, token });
  };
  const lead = "A game of this scenario that was played apart, or imported. It is marked as not assigned at random.";
  askFor("Take in a game", forms.takeIn, "Take it in", send, hintLine(lead));
};

const DEEDS: Record<string, (play: Play) => void> = { leaveOut, putBack, settle, paper };
$("#progress").onclick = (event) =>
  DEEDS[hit(event, "[data-deed]")?.dataset.deed ?? ""]?.(hit(event, "[data-game]")?.dataset as Play);

reveal.onchange = () => {
  if (!reveal.checked) $("#progress").replaceChildren();
  draw();
};

/** As many as the plan still lacks, up to a roomful. */
const suggested = () => ({ plays: Math.max(1, Math.min(toCome - startedHere, A_ROOMFUL)) });

async function start(asked: { plays: number; by_bots?: boolean }) {
  const working = $("#start .working");
  if (await ask(working, "POST", api("plays"), asked, randomText())) {
    const plays = asked.plays === 1 ? "one play" : `${asked.plays} plays`;
    working.append(
      h("p", { role: "status" }, asked.by_bots ? `Bots have played ${plays}.` : `You have started ${plays}.`),
    );
    startedHere += asked.by_bots ? 0 : asked.plays;
    starter.amend(suggested);
  }
  await draw();
}

const starter = questionForm(forms.start, "Start the plays", start, suggested());
$("#start").prepend(starter.node);

async function keepUp() {
  for (await draw(); ; document.hidden || (await draw())) await pause(LOOK_AGAIN_MS);
}

keepUp();
