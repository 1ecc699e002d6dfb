// What a study asks of a member: their consent first, and then each questionnaire as it opens.

import { AnswerForm } from "../forms/form";
import type { Schema } from "../forms/schema";
import { call, chair, messageOf, persist } from "../net/http";
import type { News } from "../net/news";
import { $, button, type Child, h, hintLine, nodes, refusalLine } from "../shared/dom";
import { setup } from "../shared/setup";
import { kept } from "../shared/storage";

type Questionnaire = { id: string; title: string; form: Schema };
/** `consent` is HTML. */
type Asked = { consent: string; has_consented: boolean | null; open: Questionnaire[] };

const DRAFTS = `questionnaire/${setup.game}/${setup.member?.id}/`;
const ASK_AGAIN_MS = 60_000;

// A dialog of its own, so that nothing that happens in the game takes its place.
const sheet = h("dialog", { id: "study-sheet", "aria-labelledby": "study-sheet-title" });
const offers = h("div", { id: "questionnaires", "aria-live": "polite" });
const reminder = button("A questionnaire", () => fillIn(asked.open[0]), "questionnaire-waits");
const review = button("Your part in the study", () => reviewConsent(), "quiet");

let asked: Asked = { consent: "", has_consented: null, open: [] };
let stage = "";
let isSaying = false;

const mustSay = () => Boolean(asked.consent) && asked.has_consented === null;

export function setUpQuestionnaires() {
  if (!setup.member) return;
  reminder.hidden = review.hidden = true;
  document.body.append(sheet);
  $("#desk").before(offers);
  $("#desk").after(review);
  $("#notices").append(reminder);
  sheet.onclose = () => mustSay() && askForConsent();
  document.addEventListener("visibilitychange", () => document.hidden || look());
  // An analyst may add a questionnaire at any time.
  setInterval(() => document.hidden || look(), ASK_AGAIN_MS);
}

/** One opens as a turn begins, or as the game ends. */
export function offerQuestionnaires({ turn, ended }: News) {
  if (setup.member && stage !== (stage = `${turn} ${ended}`)) look();
}

async function look() {
  const latest = await fetchAsked().catch(() => undefined);
  // The header says what is wrong with the connection, and the next news brings another look.
  if (!latest) stage = "";
  else if (!isSaying) show(latest);
}

const fetchAsked = () => call<Asked>("GET", chair("questionnaires"));

function show(latest: Asked) {
  if (JSON.stringify(latest) === JSON.stringify(asked)) return;
  asked = latest;
  offers.replaceChildren(...asked.open.map(offer));
  reminder.hidden = !asked.open.length;
  review.hidden = !asked.consent;
  if (asked.has_consented === false) for (const key of kept.keys(DRAFTS)) kept.drop(key);
  if (mustSay()) askForConsent();
}

const offer = (questionnaire: Questionnaire) =>
  h(
    "div",
    { className: "card notice" },
    h("h2", { dir: "auto" }, questionnaire.title),
    button("Answer the questionnaire", () => fillIn(questionnaire), "primary"),
  );

function openSheet(title: string, ...body: Child[]) {
  const heading = h("h2", { id: "study-sheet-title", dir: "auto", tabIndex: -1 }, title);
  const close = h("button", { className: "icon", "data-icon": "close", "aria-label": "Not now" });
  sheet.replaceChildren(heading, ...nodes([body, !mustSay() && h("form", { method: "dialog" }, close)]));
  if (!sheet.open) sheet.showModal();
  heading.focus();
}

const terms = () => h("div", { className: "markdown", dir: "auto", innerHTML: asked.consent });

function askForConsent() {
  openSheet(
    "This game is part of a study",
    terms(),
    hintLine("You can play whether or not you agree, and you can change your mind later."),
    choices(["Yes, I agree", true], ["No, I don't agree", false]),
  );
}

function reviewConsent() {
  const [standing, change] = asked.has_consented
    ? ["You have agreed. If you withdraw, your answers are erased and this game is left out of the study.", "Withdraw"]
    : ["You are not taking part, and the study holds no answers of yours.", "Agree after all"];
  openSheet(
    "Your part in the study",
    terms(),
    h("p", {}, h("b", {}, standing)),
    choices([change, !asked.has_consented]),
  );
}

/** They look alike, so that neither is the easier. */
function choices(...answers: [words: string, agrees: boolean][]) {
  const refusal = refusalLine();
  const say = (agrees: boolean) =>
    send("api/consent", { agrees }).catch((error) => (refusal.textContent = messageOf(error)));
  const buttons = answers.map(([words, agrees]) => button(words, () => isSaying || say(agrees)));
  return [refusal, h("div", { className: "options" }, buttons)];
}

function fillIn({ id, title, form }: Questionnaire) {
  const answer = new AnswerForm(form, {
    send: (answers) => send(`api/questionnaires/${id}`, answers),
    label: "Send my answers",
    draft: DRAFTS + id,
  });
  const privacy = "Only the study's analysts can read your answers. Once sent, they can't be changed.";
  openSheet(title, hintLine(privacy), h("div", {}, answer.node));
}

/** Then it goes on to whatever else is open. */
async function send(path: string, body: unknown) {
  isSaying = true;
  try {
    await persist(() => call("PUT", chair(path), body));
    show(await persist(fetchAsked));
  } finally {
    isSaying = false;
  }
  if (asked.open.length) fillIn(asked.open[0]);
  else sheet.close();
}
