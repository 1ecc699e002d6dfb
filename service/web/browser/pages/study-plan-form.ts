// The guided form for a plan, new or revised. The server turns its answer into the plan.

import { AnswerForm } from "../forms/form";
import type { Schema } from "../forms/schema";
import { call, create, messageOf, persist } from "../net/http";
import { $, find, h, hit } from "../shared/dom";
import { pageData } from "../shared/setup";
import { api, page } from "../studies/api";

type Named = { name?: string };
type Questionnaire = { when?: string | { during?: number }; questions?: Named[] };
type Draft = { outcomes?: Named[]; codebook?: Named[]; questionnaires?: Questionnaire[] };

const PATIENCE_MS = 120_000;
const { schema, value, study, edition } = pageData<{
  schema: Schema;
  value: Draft;
  study?: string;
  edition?: number;
}>();

const planFrom = (url: string, draft: Draft) => persist(() => call("POST", url, draft));

async function register(draft: Draft) {
  const plan = await planFrom(`/studies/drafts${location.search}`, draft);
  const { id } = await create<{ id: string }>("/v1/studies", { plan });
  leaveFor(`/studies/${id}/plan`);
}

async function revise(draft: Draft) {
  const plan = await planFrom(page("drafts"), draft);
  await persist(() => call("PUT", api(`plan?edition=${edition}`), plan, { patience: PATIENCE_MS }));
  leaveFor(page("plan"));
}

function leaveFor(address: string) {
  form.node.hidden = true;
  location.assign(address);
}

const form: AnswerForm<Draft> = new AnswerForm(schema, {
  send: study ? revise : register,
  label: study ? "Revise the plan" : "Register the plan",
  draft: `draft/study/${study ? `${study}/${edition}` : location.search}`,
  value,
});
$("#plan-form").append(form.node);

// One part of the plan refers to another by its name, so those names are offered as it is typed.
const namesOf = (things: Named[] = []) => things.flatMap(({ name }) => name?.trim() ?? []);
const questionsOf = ({ questionnaires = [] }: Draft) =>
  questionnaires.flatMap(({ when, questions }) =>
    namesOf(questions).map((name) => `${name} (${typeof when === "object" ? `turn ${when.during}` : when})`),
  );
const OFFERS: Record<string, (draft: Draft) => string[]> = {
  event: ({ outcomes }) => namesOf(outcomes),
  code: ({ codebook }) => namesOf(codebook),
  answer: questionsOf,
  forecast: questionsOf,
};
const offered = document.body.appendChild(h("datalist", { id: "names" }));
form.node.addEventListener("focusin", (event) => {
  const offer = OFFERS[hit(event, "label[data-member]")?.dataset.member ?? ""];
  if (!offer) return;
  offered.replaceChildren(...offer((form.answer ?? {}) as Draft).map((value) => h("option", { value })));
  hit(event, "input")?.setAttribute("list", offered.id);
});

find<HTMLFormElement>("#upload")?.addEventListener("submit", (event) => {
  event.preventDefault();
  call("PUT", api(`plan-file?edition=${edition}`), new FormData($<HTMLFormElement>("#upload"))).then(
    () => leaveFor(page("plan")),
    (error) => ($("#upload .refusal").textContent = messageOf(error)),
  );
});
