// A filled-in answer as one line, so that a long list of them can be read before any is opened.

import { h } from "../shared/dom";
import type { Control } from "./control";
import type { Schema } from "./schema";

/** The control, folded behind what it says. One that is empty is left open. */
export function summarised(control: Control, schema: Schema): Control {
  const summary = h("summary", { dir: "auto" });
  const node = h("details", { className: "summarised", open: true }, summary, control.node);
  function refresh() {
    const words = wordsFor(schema, control.get());
    const lists = words.filter((each) => typeof each !== "string").map((list) => list.join(", "));
    const rest = words.filter((each) => typeof each === "string").join(" · ");
    summary.replaceChildren(
      h("b", {}, lists.join(" → ") || schema.title),
      " ",
      h("small", { className: "hint" }, rest),
    );
  }
  for (const type of ["change", "click", "input"]) node.addEventListener(type, () => setTimeout(refresh));
  refresh();
  return {
    ...control,
    node,
    set(value) {
      control.set(value);
      node.open = value === undefined;
      refresh();
    },
  };
}

/** Each thing that the answer says, in words. A list is one of them. */
function wordsFor(schema: Schema, value: unknown): (string | string[])[] {
  if (value === undefined || value === null || value === false) return [];
  if (value === true) return [schema.title ?? ""];
  if (Array.isArray(value) && "items" in schema) return [value.flatMap((item) => wordsFor(schema.items, item).flat())];
  if (typeof value !== "object") return [("x-labels" in schema && schema["x-labels"]?.[`${value}`]) || `${value}`];
  const shapes = "oneOf" in schema ? schema.oneOf : [schema];
  const members = shapes.flatMap((shape) => Object.entries(("properties" in shape && shape.properties) || {}));
  return members.flatMap(([name, member]) => wordsFor(member as Schema, (value as Record<string, unknown>)[name]));
}
