// A refusal is written for programs too. A person is shown it without paths or ids.

import type { Problem } from "../net/http";
import { setup } from "../shared/setup";
import { known } from "./known";
import type { Labels } from "./schema";

/** `path` is within the form's answer. A new game's options are its scenario's rules. */
export function forPeople({ detail, field = detail.match(/^(rules\.[\w.]+): /)?.[1] }: Problem, schema: object) {
  const pieces = Object.fromEntries(Object.entries(known.pieces).map(([id, { name }]) => [id, name]));
  const names = new Map(Object.entries({ ...setup.places, ...setup.seats, ...pieces, ...labelsIn(schema) }));
  const sentence = field ? detail.replace(`${field}: `, "") : detail;
  return {
    why: sentence.replace(/'([\w.,-]+)'/g, (quoted, id) => (names.has(id) ? `“${names.get(id)}”` : quoted)),
    path:
      field
        ?.replace(/^value\.?/, "")
        .replace(/^rules\b/, "options")
        .split(".") ?? [],
  };
}

function labelsIn(schema: object): Labels {
  const inner = Object.values(schema).filter((part) => part && typeof part === "object");
  return Object.assign({}, ...inner.map(labelsIn), "x-labels" in schema && schema["x-labels"]);
}
