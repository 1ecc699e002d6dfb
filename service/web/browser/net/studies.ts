// Long questions. The server carries on without the page, so the page only looks in now and then.

import { button, h } from "../shared/dom";
import { call, chair, persist } from "./http";

export type StudySummary = { id: number; kind: string; time: string };
export type Study<Result, Question> = StudySummary & {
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

export const studies = () => call<StudySummary[]>("GET", chair("api/studies"));

export async function begin(kind: string, question: unknown) {
  return (await call<{ id: number }>("POST", chair("api/studies"), { [kind]: question })).id;
}

/** Shows it in `place` as it sharpens. Gives it once finished, unless another has taken the place. */
export async function watch<Result, Question>(place: HTMLElement, id: number) {
  const [url, mine] = [chair(`api/studies/${id}`), Symbol()];
  const bar = h("progress", { "aria-label": "Progress" });
  const cancel = button("Cancel", () => call("DELETE", url));
  const [controls, shown] = [h("div", { className: "buttons", hidden: true }, bar, cancel), h("div")];
  watched.set(place, mine);
  place.replaceChildren(controls, shown);

  for (let html = ""; ; await new Promise((wake) => setTimeout(wake, LOOK_EVERY))) {
    const study = await persist(() => call<Study<Result, Question>>("GET", url));
    if (watched.get(place) !== mine) return;
    const isRunning = study.state === "running";
    controls.hidden = !isRunning;
    place.ariaBusy = String(isRunning);
    if (study.total) Object.assign(bar, { max: study.total, value: study.done });
    if (study.html !== html) shown.innerHTML = html = study.html;
    if (study.error) shown.append(h("p", { className: "hint" }, study.error));
    if (!isRunning) return study.state === "finished" ? study : undefined;
  }
}
