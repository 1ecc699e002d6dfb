// The analyst's page: a form for each question, and its answer beside it.

import { AnswerForm, questionForm } from "../forms/form";
import type { MembersSchema, Schema } from "../forms/schema";
import { call, chair, create, type Made, Refusal, randomText, signIn } from "../net/http";
import { begin, type KeptSimulation, keptSimulations, watch } from "../net/kept_simulations";
import { ask } from "../net/questions";
import { lend } from "../net/relatives";
import { $, button, find, h } from "../shared/dom";
import { pageData } from "../shared/setup";
import { kept } from "../shared/storage";

type Options = { [name: string]: Options | string | number | boolean };
type Simulation = { at?: number; runs: number; seed: number; games: { seed: string }[] };
type SimulationQuestion = { compare?: Options; at_random?: string[]; styles?: object };
type Alternatives = { event: number; others: { value: unknown }[] };

const setup = pageData<{ game: string; at?: number; forms: Record<string, MembersSchema>; usualOptions: Options }>();
const at = setup.at ?? undefined;

/** `send` is given the form's answer, and the place to show what comes of it. */
function offer<Asked>(
  route: string,
  label: string,
  value: object,
  send = (asked: Asked, place: HTMLElement): unknown => ask(place, "POST", chair(`api/${route}`), asked),
) {
  const place = find(`#${route} .answer`);
  if (!place) return;
  const form = questionForm(setup.forms[route], label, (asked: Asked) => send(asked, place), value);
  $(`#${route} .asking`).append(form.node);
}

const open = async ({ id, tokens }: Made) => location.assign(await signIn(tokens.umpire, id));
const compare = (other: object, place: HTMLElement) => ask(place, "POST", chair("api/comparisons"), other);

/** Only the options that differ from the game's own. */
function changed(options: Options = {}, usual: Options = {}): Options | undefined {
  const values = Object.entries(usual).map(([key, was]) => {
    const now = options[key] ?? (typeof was === "boolean" ? false : was);
    return [key, typeof was === "object" ? changed(now as Options, was) : now] as const;
  });
  const differing = values.filter(([key, value]) => value !== undefined && value !== usual[key]);
  return differing.length ? (Object.fromEntries(differing) as Options) : undefined;
}

type Afterwards<Result, Question> = (place: HTMLElement, finished: KeptSimulation<Result, Question>) => void;

const earlier = find("#simulations") ? keptSimulations() : Promise.resolve([]);

/** Its latest answer is shown when the page opens, and the earlier ones can be picked from a list. */
async function offerKept<Result, Question>(
  [route, kind]: [string, string],
  label: string,
  value: object,
  afterwards?: Afterwards<Result, Question>,
  tidied = (asked: Question) => asked,
) {
  const place = find(`#${route} .answer`);
  if (!place) return;
  const show = async (id: number) => {
    const ended = await watch<Result, Question>(place, id);
    if (ended?.state === "finished") afterwards?.(place, ended);
    else if (ended) place.append(button("Start it again", () => start(ended.question)));
  };
  const list = h("select", { onchange: () => show(Number(list.value)) });
  const picker = h("p", { hidden: true }, h("label", { className: "hint" }, "Kept with the game ", list));
  const add = (id: number, time: Date) => {
    list.prepend(h("option", { value: String(id) }, time.toLocaleString()));
    [list.value, picker.hidden] = [String(id), false];
  };
  const start = async (question: Question) => {
    const id = await begin(kind, question);
    add(id, new Date());
    show(id);
  };

  offer(route, label, value, (asked: Question) => start(tidied(asked)));
  $(`#${route} .asking`).append(picker);
  for (const each of (await earlier).filter((each) => each.kind === kind).reverse()) add(each.id, new Date(each.time));
  if (list.value) show(Number(list.value));
}

function offerAlternatives(place: HTMLElement, { result }: KeptSimulation<Alternatives, object>) {
  const playOut = async (value: unknown) =>
    open(await create(chair("api/what-ifs"), { at: result.event, value, play: true }));
  const buttons = result.others.map(({ value }, index) => button(`Play out answer ${index + 1}`, () => playOut(value)));
  place.append(h("p", { className: "buttons" }, ...buttons));
}

function offerRuns(place: HTMLElement, { result: found, question }: KeptSimulation<Simulation, SimulationQuestion>) {
  if (!found.at) return;
  const { at_random, styles } = question;
  const run: Schema = { "x-kind": "number", title: "Run", minimum: 1, maximum: found.runs };
  const send = async (number: number) => {
    const seed = found.games[Math.min(Math.max(number, 1), found.runs) - 1].seed;
    const name = `Run ${number} of the simulation with seed ${found.seed}`;
    await open(await create(chair("api/branches"), { at: found.at, seed, name, play: true, at_random, styles }));
  };
  place.append(new AnswerForm(run, { send, label: "Open it as a branch", value: 1 }).node);
}

async function change({ at }: { at: number }, place: HTMLElement) {
  const was = await call<{ event: number; text: string; schema: Schema; value: unknown }>(
    "GET",
    chair("api/what-ifs", { at }),
  );
  const terms = setup.forms["what-if-terms"];
  const [offered, decline] = "anyOf" in was.schema ? was.schema.anyOf : [was.schema];
  const value = { ...offered, title: offered.title || "Instead" };
  const schema = {
    ...terms,
    properties: { value, ...terms.properties },
    required: decline?.type === "null" ? [] : ["value"],
  };

  async function send(asked: object) {
    const outcome = h("div");
    place.replaceChildren(heading, form.node, outcome);
    const person = kept.get("person") || undefined;
    const played = await ask<Made>(
      outcome,
      "POST",
      chair("api/what-ifs"),
      { ...asked, at: was.event, person },
      randomText(),
    );
    if (!played) return;
    const compared = h("div");
    outcome.append(
      h(
        "p",
        {},
        button("Open the branch", () => open(played)),
      ),
      compared,
    );
    await compare({ game: played.id, token: played.tokens.analyst }, compared);
  }

  const heading = h("p", { dir: "auto" }, h("b", {}, `Event ${was.event}. `), was.text);
  const form = questionForm(schema, "Branch with this change", send, { value: was.value });
  place.replaceChildren(heading, form.node);
}

async function compareWith({ game, link }: { game?: string; link?: string }, place: HTMLElement) {
  const [, linked, token] = link?.match(/join\/(\w+)#(\S+)/) ?? [];
  if (linked) return compare({ game: linked, token }, place);
  if (link || !game) throw new Refusal({ detail: "The umpire finds the join links under Seats." });
  await lend(game, setup.game);
  return compare({ game }, place);
}

function calculate(asked: Record<string, object>, place: HTMLElement) {
  const [[kind, details]] = Object.entries(asked);
  return ask(place, "POST", chair("api/calculator"), { kind, ...details });
}

ask($("#luck .answer"), "GET", chair("api/luck"));
offerKept(["turning-points", "turning_points"], "Find them", { runs: 50, points: 12, within: 10, seed: 1 });
offerKept(["alternatives", "alternatives"], "Look for others", { at, runs: 50 }, offerAlternatives);
offer("what-ifs", "Show what it was", { at }, change);
offerKept(
  ["simulations", "simulation"],
  "Simulate",
  { at, runs: 100, within: 5, seed: 1, compare: setup.usualOptions },
  offerRuns,
  (asked) => ({ ...asked, compare: changed(asked.compare, setup.usualOptions) }),
);
const { game } = setup.forms.comparisons.properties;
offer("comparisons", "Compare", { game: game && "enum" in game ? game.enum[0] : undefined }, compareWith);
offer("odds", "Work them out", { at });
offer("calculator", "Calculate", { argument: { modifier: 0 } }, calculate);
