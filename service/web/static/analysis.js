// The analyst's page: a form for each question, and its answer beside it.

import { ask } from "./asking.js";
import { $, button, h, kept, setup } from "./dom.js";
import { AnswerForm } from "./form.js";
import { Refusal, call, chair, create, randomText, signIn } from "./http.js";

const at = setup.at ?? undefined;

/** `send` is given the form's answer, and the place to show what comes of it. */
function offer(route, label, value, send = (asked, place) => ask(place, "POST", chair(`api/${route}`), asked)) {
  const place = $(`#${route} .answer`);
  if (!place) return;
  const form = new AnswerForm(setup.forms[route], { send: (asked) => send(asked, place), label, value, stays: true });
  $(`#${route} .asking`).append(form.node);
}

const open = async ({ id, tokens }) => location.assign(await signIn(tokens.umpire, id));
const compare = (other, place) => ask(place, "POST", chair("api/comparisons"), other);

/** Only the options that differ from the game's own. */
function changed(options = {}, usual = {}) {
  const isGroup = (value) => typeof value === "object";
  const now = (key) => options[key] ?? (typeof usual[key] === "boolean" ? false : usual[key]);
  const values = Object.keys(usual).map((key) => [key, isGroup(usual[key]) ? changed(options[key], usual[key]) : now(key)]);
  const differing = values.filter(([key, value]) => value !== undefined && value !== usual[key]);
  return differing.length ? Object.fromEntries(differing) : undefined;
}

async function simulate(asked, place) {
  const compared = changed(asked.compare, setup.usualOptions);
  const found = await ask(place, "POST", chair("api/simulations"), { ...asked, compare: compared });
  if (!found?.at) return;
  const run = { "x-kind": "number", title: "Run", minimum: 1, maximum: found.runs };
  async function send(number) {
    const seed = found.games[Math.min(Math.max(number, 1), found.runs) - 1].seed;
    const name = `Run ${number} of the simulation with seed ${found.seed}`;
    await open(await create(chair("api/branches"), { at: found.at, seed, name, play: true, at_random: asked.at_random }));
  }
  place.append(new AnswerForm(run, { send, label: "Open it as a branch", value: 1 }).node);
}

async function change({ at }, place) {
  const was = await call("GET", chair("api/what-ifs", { at }));
  const terms = setup.forms["what-if-terms"];
  const [offered, decline] = was.schema.anyOf ?? [was.schema];
  const value = { ...offered, title: offered.title || "Instead" };
  const schema = { ...terms, properties: { value, ...terms.properties }, required: decline?.type === "null" ? [] : ["value"] };

  async function send(asked) {
    const outcome = h("div");
    place.replaceChildren(heading, form.node, outcome);
    const person = kept.get("person") || undefined;
    const played = await ask(outcome, "POST", chair("api/what-ifs"), { ...asked, at: was.event, person }, randomText());
    if (!played) return;
    const compared = h("div");
    outcome.append(h("p", {}, button("Open the branch", () => open(played))), compared);
    await compare({ game: played.id, token: played.tokens.analyst }, compared);
  }

  const heading = h("p", { dir: "auto" }, h("b", {}, `Event ${was.event}. `), was.text);
  const form = new AnswerForm(schema, { send, label: "Branch with this change", value: { value: was.value }, stays: true });
  place.replaceChildren(heading, form.node);
}

function compareWith({ game, link }, place) {
  const [, linked, token] = link?.match(/join\/(\w+)#(\S+)/) ?? [];
  if (!game && !linked) throw new Refusal({ detail: "The umpire finds the join links under Seats." });
  return compare({ game: game ?? linked, token }, place);
}

function calculate(asked, place) {
  const [[kind, details]] = Object.entries(asked);
  return ask(place, "POST", chair("api/calculator"), { kind, ...details });
}

ask($("#luck .answer"), "GET", chair("api/luck"));
offer("turning-points", "Find them", { runs: 50, points: 12, seed: 1 });
offer("what-ifs", "Show what it was", { at }, change);
offer("simulations", "Simulate", { at, runs: 100, seed: 1, compare: setup.usualOptions }, simulate);
offer("comparisons", "Compare", { game: setup.forms.comparisons.properties.game?.enum[0] }, compareWith);
offer("odds", "Work them out", { at });
offer("calculator", "Calculate", { argument: { modifier: 0 } }, calculate);
