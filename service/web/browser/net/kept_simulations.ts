// Long questions. The server carries on without the page, so the page only looks in now and then.

import { h, hintLine } from "../shared/dom";
import { call, chair, pause, persist } from "./http";
import { progressBar } from "./questions";

export type Summary = { id: number; kind: string; time: string };
export type KeptSimulation<Result, Question> = Summary & {
  state: "running" | "finished" | "stopped";
  question: Question;
  done: number;
  total: number;
  error: string;
  result: Result;
  html: string;
};

const LOOK_EVERY = 1000;
const watched = new WeakMap<HTMLElement, symbol>();

export const keptSimulations = () => call<Summary[]>("GET", chair("api/kept-simulations"));

export async function begin(kind: string, question: unknown) {
  return (await call<{ id: number }>("POST", chair("api/kept-simulations"), { [kind]: question })).id;
}

/** Shows it in `place` as it sharpens. Gives it once it has ended, unless another has taken the place. */
export async function watch<Result, Question>(place: HTMLElement, id: number) {
  const [url, mine] = [chair(`api/kept-simulations/${id}`), Symbol()];
  const { bar, controls } = progressBar(place, () => call("DELETE", url));
  const shown = h("div");
  controls.hidden = true;
  watched.set(place, mine);
  place.replaceChildren(controls, shown);

  for (let html = ""; ; await pause(LOOK_EVERY)) {
    const kept = await persist(() => call<KeptSimulation<Result, Question>>("GET", url));
    if (watched.get(place) !== mine) return;
    const isRunning = kept.state === "running";
    controls.hidden = !isRunning;
    place.ariaBusy = String(isRunning);
    if (kept.total) Object.assign(bar, { max: kept.total, value: kept.done });
    if (kept.html !== html) shown.innerHTML = html = kept.html;
    if (kept.error) shown.append(hintLine(kept.error));
    if (!isRunning) return kept;
  }
}
