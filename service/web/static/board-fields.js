// Controls that can be answered by clicking on the map, or else from lists.
//
// `click` is given {pieces, place, point}. It gives false if it has no use for it, "place" if that
// may finish the answer, and else "piece" or "item". `marks` says what the map should show:
//   pieces, places, area      what may be clicked
//   chosen                    the pieces and places that have been
//   plans, pins               moves as {piece, to}, and points as {at, name}
//   reaches                   how far each piece would get, as {piece, at, usual, most}

import { button, h, setup } from "./dom.js";
import { choice, grouped, labelled, select } from "./fields.js";

/** The pieces that this seat can see, by id. The live page keeps it up to date. */
export const known = { pieces: {} };

const pieceName = (id) => known.pieces[id]?.name ?? id;
const placeName = (id) => setup.places?.[id] ?? id;

export function piece(schema, context) {
  const control = choice(schema, context);
  return {
    ...control,
    marks: () => ({ pieces: schema.enum, chosen: [control.get()] }),
    click({ pieces }) {
      const offered = pieces.filter((id) => schema.enum.includes(id));
      // Clicking a stack again goes on to its next piece.
      const next = offered[(offered.indexOf(control.get()) + 1) % offered.length];
      if (next) control.set(next);
      return next && "piece";
    },
  };
}

export function place(schema, context) {
  const control = choice(schema, context);
  return {
    ...control,
    marks: () => ({ places: schema.enum, chosen: [control.get()] }),
    click(click) {
      if (!schema.enum.includes(click.place)) return false;
      control.set(click.place);
      return "place";
    },
  };
}

/** People measure in the map's own unit, as the log does. An answer is in whole map units. */
export function spot(schema, context) {
  const { scale, unit } = setup.measure;
  const input = h("input", { placeholder: "Click the table, or type x, y", title: unit });
  const reaches = Object.entries(schema["x-reaches"] ?? {}).map(([piece, reach]) => ({ piece, ...reach }));
  const area = reaches.length ? undefined : schema["x-area"];
  const pointIn = (text) => text.match(/^\(?([\d.]+)[ ,]+([\d.]+)\)?$/)?.slice(1).map(Number);
  const point = () => pointIn(input.value.trim())?.map((along) => Math.round(along * scale));
  const set = (value = "") => (input.value = pointIn(value)?.map((along) => +(along / scale).toFixed(4)).join(", ") ?? value);
  return {
    node: labelled(schema, input, context, schema.description ? "" : "beside spot"),
    get: () => point()?.join(",") ?? (input.value.trim() || undefined),
    set,
    marks: () => ({ area, reaches, pins: point() ? [{ at: point(), name: schema.title }] : [] }),
    click({ place, point }) {
      if (!point) return false;
      set(schema["x-labels"]?.[place] ? place : point.join(","));
      return "place";
    },
  };
}

export function move(schema) {
  const routes = schema["x-routes"];
  const most = schema.properties.pieces.maxItems;
  let pieces = [];
  let to;
  const rows = h("div", { className: "chips" });

  const reach = () =>
    pieces.length ? routes[pieces[0]].filter((at) => pieces.every((id) => routes[id].includes(at))) : [];

  function set(value) {
    pieces = (value?.pieces ?? []).filter((id) => id in routes);
    to = reach().includes(value?.to) ? value.to : undefined;
    const focused = [...rows.querySelectorAll("select")].indexOf(document.activeElement);
    rows.replaceChildren(...pieces.map(chip), whichPiece(), whereTo());
    rows.querySelectorAll("select")[focused]?.focus();
  }

  function chip(id) {
    const drop = () => set({ pieces: pieces.filter((other) => other !== id), to });
    return button(`${pieceName(id)} ✕`, drop, "chip");
  }

  function whichPiece() {
    const described = (id) => [id, `${pieceName(id)}, ${placeName(known.pieces[id]?.place)}`];
    const rest = Object.keys(routes).filter((id) => !pieces.includes(id));
    const input = select(rest.map(described), pieces.length ? "Another piece…" : "Click a piece, or choose…");
    input.setAttribute("aria-label", "Piece");
    input.onchange = () => set({ pieces: [...pieces, input.value].slice(-most), to });
    return input;
  }

  function whereTo() {
    const input = select(reach().map((id) => [id, placeName(id)]), "Click where to, or choose…");
    input.setAttribute("aria-label", "To");
    input.hidden = !pieces.length;
    input.value = to ?? "";
    input.onchange = () => (to = input.value || undefined);
    return input;
  }

  function click({ pieces: clicked, place }) {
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
    get: () => (pieces.length ? { pieces, to } : undefined),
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
