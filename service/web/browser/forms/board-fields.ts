// Controls that can be answered by clicking on the map, or else from lists.

import { fromDegrees, inDegrees } from "../map/degrees";
import type { Click } from "../map/finding";
import type { Point } from "../map/shapes";
import { button, h, pressing } from "../shared/dom";
import { setup } from "../shared/setup";
import type { Context, Control, Taken } from "./control";
import { choice, grouped, labelled, type Option, select } from "./fields";
import { known } from "./known";
import type { ChoiceSchema, MoveSchema, SpotSchema } from "./schema";

const pieceName = (id: string) => known.pieces[id]?.name ?? id;
const placeName = (id: string) => setup.places?.[id] ?? (id?.includes(",") ? "on the table" : id);

export function piece(schema: ChoiceSchema, context: Context): Control {
  const control = choice(schema, context);
  return {
    ...control,
    marks: () => ({ pieces: schema.enum, chosen: [control.get() ?? ""] }),
    click({ pieces }) {
      const offered = pieces.filter((id) => schema.enum.includes(id));
      // Clicking a stack again goes on to its next piece.
      const next = offered[(offered.indexOf(control.get() ?? "") + 1) % offered.length];
      if (next) control.set(next);
      return Boolean(next) && "piece";
    },
  };
}

export function place(schema: ChoiceSchema, context: Context): Control {
  const control = choice(schema, context);
  return {
    ...control,
    marks: () => ({ places: schema.enum, chosen: [control.get() ?? ""] }),
    click(click) {
      if (!schema.enum.includes(click.place)) return false;
      control.set(click.place);
      return "place";
    },
  };
}

/** People measure in the map's own unit, as the log does. An answer is in whole map units. */
export function spot(schema: SpotSchema, context: Context): Control<string> {
  const { scale, unit, globe } = setup.measure;
  const placeholder = `${pressing()} the ${globe ? "map, or type degrees: 64.5N 3W" : "table, or type x, y"}`;
  const input = h("input", { placeholder, title: unit });
  const reaches = Object.entries(schema["x-reaches"] ?? {}).map(([piece, reach]) => ({ piece, ...reach }));
  const area = reaches.length ? undefined : schema["x-area"];
  const pointIn = (text: string) =>
    text
      .match(/^\(?([\d.]+)[ ,]+([\d.]+)\)?$/)
      ?.slice(1)
      .map(Number);
  const measured = (text: string) => pointIn(text)?.map((along) => Math.round(along * scale)) as Point | undefined;
  const point = () => (globe ? fromDegrees : measured)(input.value.trim());
  const written = (at: Point) => inDegrees(at) ?? at.map((along) => +(along / scale).toFixed(4)).join(", ");
  function set(value = "") {
    const at = pointIn(value) as Point | undefined;
    input.value = at ? written(at) : value;
  }
  return {
    node: labelled(schema, input, context, schema.description ? "" : "beside spot"),
    // On the globe, "64,5" is a slip and no point in map units. With the space, the server says so.
    get: () => point()?.join(",") ?? (input.value.trim().replace(/^(\d+),(\d+)$/, "$1, $2") || undefined),
    set,
    marks: () => ({ area, reaches, pins: [point()].flatMap((at) => (at ? { at, name: schema.title } : [])) }),
    click({ place, point }) {
      if (!point) return false;
      set(schema["x-labels"]?.[place] ? place : point.join(","));
      return "place";
    },
  };
}

export function move(schema: MoveSchema): Control<{ pieces: string[]; to?: string }> {
  const routes = schema["x-routes"];
  const most = schema.properties.pieces.maxItems;
  let pieces: string[] = [];
  let to = "";
  const rows = h("div", { className: "chips" });

  const reach = () =>
    pieces.length ? routes[pieces[0]].filter((at) => pieces.every((id) => routes[id].includes(at))) : [];

  function set(value?: { pieces: string[]; to?: string }) {
    pieces = (value?.pieces ?? []).filter((id) => id in routes);
    to = reach().find((place) => place === value?.to) ?? "";
    const focused = [...rows.querySelectorAll("select")].findIndex((input) => input.matches(":focus"));
    rows.replaceChildren(...pieces.map(chip), whichPiece(), whereTo());
    rows.querySelectorAll("select")[focused]?.focus();
  }

  function chip(id: string) {
    const drop = () => set({ pieces: pieces.filter((other) => other !== id), to });
    return button(`${pieceName(id)} ✕`, drop, "chip");
  }

  function whichPiece() {
    const described = (id: string): Option => [id, `${pieceName(id)}, ${placeName(known.pieces[id]?.place)}`];
    const rest = Object.keys(routes).filter((id) => !pieces.includes(id));
    const prompt = pieces.length ? "Another piece…" : `${pressing()} a piece, or choose…`;
    const input = select(rest.map(described), prompt, "Piece");
    input.onchange = () => set({ pieces: [...pieces, input.value].slice(-most), to });
    return input;
  }

  function whereTo() {
    const places = reach().map((id): Option => [id, placeName(id)]);
    const input = select(places, `${pressing()} where to, or choose…`, "To");
    input.hidden = !pieces.length;
    input.value = to;
    input.onchange = () => (to = input.value);
    return input;
  }

  function click({ pieces: clicked, place }: Click): Taken {
    if (reach().includes(place) && !clicked.some((id) => pieces.includes(id))) {
      set({ pieces, to: place });
      return "place";
    }
    const offered = clicked.filter((id) => id in routes);
    if (!offered.length) return false;
    // Each click on a stack picks up one more of it, and the click after the last puts them down.
    const beside = pieces.filter((id) => known.pieces[id]?.place === place);
    const next = offered.find((id) => !beside.includes(id));
    set({ pieces: next ? [...beside, next].slice(-most) : beside.filter((id) => !offered.includes(id)) });
    return "piece";
  }

  set();
  return {
    node: grouped(schema, rows),
    get: () => (pieces.length ? { pieces, to: to || undefined } : undefined),
    set,
    click,
    isComplete: () => Boolean(to),
    marks: () => ({
      pieces: Object.keys(routes),
      places: reach(),
      chosen: pieces,
      plans: to ? pieces.map((piece) => ({ piece, to })) : [],
    }),
  };
}
