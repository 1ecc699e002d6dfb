// Controls for a questionnaire's own kinds of field. Neither starts with an answer, which would sway it.

import { button, h } from "../shared/dom";
import type { Context, Control } from "./control";
import { grouped, radios } from "./fields";
import type { ForecastSchema, ScaleSchema } from "./schema";

export function scale(schema: ScaleSchema, { required }: Context): Control<number> {
  const points = radios(schema, Object.entries(schema["x-labels"]));
  points.node.classList.add("scale");
  if (!required) points.node.append(button("Leave this one blank", () => points.set(), "quiet"));
  return { node: points.node, get: () => Number(points.get()) || undefined, set: (point) => points.set(String(point)) };
}

export function forecast(schema: ForecastSchema, { required }: Context): Control<number> {
  const bounds = { min: "0", max: "100" };
  const box = h("input", {
    type: "number",
    inputMode: "numeric",
    ...bounds,
    "aria-label": `${schema.title}, per cent`,
  });
  const slider = h("input", { type: "range", ...bounds, "aria-label": `${schema.title}, on a slider` });
  const ends = h("p", { className: "hint ends" }, h("span", {}, "It won't happen"), h("span", {}, "It will"));
  const description = `${required ? "" : "Optional. "}Give its chance, from 0 to 100 per cent.`;
  const row = h("div", { className: "forecast" }, h("div", {}, slider, ends), box, "%");

  function followTheBox() {
    slider.value = box.value;
    row.classList.toggle("unset", !box.value);
  }

  function set(chance?: number) {
    box.value = `${chance ?? ""}`;
    followTheBox();
  }

  box.oninput = followTheBox;
  // A tap on the very middle changes nothing, so it is no input.
  slider.oninput = slider.onpointerup = () => set(slider.valueAsNumber);
  set();
  return {
    node: grouped({ ...schema, description }, row),
    get: () => (box.value ? box.valueAsNumber : undefined),
    set,
  };
}
