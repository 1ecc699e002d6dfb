// Controls for numbers: a box to type in, with a die's faces or a pile of points where those suit.

import { circle, shape } from "../map/shapes";
import { $, button, h, hit } from "../shared/dom";
import { drag } from "../shared/dragging";
import { type Context, type Control, type Make, sync } from "./control";
import * as plain from "./fields";
import { members } from "./members";
import type { AllocationSchema, NumberSchema } from "./schema";

const MOST_POINTS = 60;
/** Cells of a three by three grid. */
const PIPS = ["4", "26", "246", "0268", "02468", "023568"];

export function number(schema: NumberSchema, context: Context): Control<number> {
  const typed = plain.number(schema, context);
  if (schema["x-die"]) return schema.maximum === PIPS.length ? withFaces(typed) : typed;
  const isABid = context.submit && schema.minimum >= 0 && schema.maximum <= MOST_POINTS;
  if (!isABid) return typed;
  const share = h("div", {}, typed.node);
  const piles = pile(schema.maximum, [[typed, share]]);
  share.prepend(piles.reserve);
  return redrawn({ ...typed, node: share }, piles.draw);
}

export function allocation(schema: AllocationSchema, context: Context, make: Make): Control {
  const all = members(schema, { ...context, roomy: true }, make);
  const shares = Object.keys(schema.properties).map((name): Share => {
    const [share, node] = [all.child?.(name) as Control<number>, h("div", { className: "share" })];
    share.node.after(node);
    return [share, node];
  });
  const { reserve, draw } = pile(schema["x-total"], shares);
  all.node.prepend(reserve);
  return redrawn({ ...all, empty: undefined }, draw);
}

/** `draw` follows its value, however that is changed. */
function redrawn<Value>(control: Control<Value>, draw: () => void): Control<Value> {
  control.node.addEventListener("input", draw);
  draw();
  return {
    ...control,
    set(value) {
      control.set(value);
      draw();
    },
    sync(shared) {
      const before = JSON.stringify(control.get());
      sync(control, shared);
      if (JSON.stringify(control.get()) !== before) draw();
    },
  };
}

function enter(control: Control<number>, value: number) {
  control.set(value);
  $("input", control.node).dispatchEvent(new Event("input", { bubbles: true }));
}

/** A number, and where its pile goes. */
type Share = [Control<number>, HTMLElement];

/** Points are dragged between a reserve and the shares. A tap on a pile adds one, and on a point takes it back. */
function pile(total: number, shares: Share[]) {
  // More points than fit in a pile are only typed, since a pile that left some out would mislead.
  const tray = (className: string) => h("div", { className, "aria-hidden": true, hidden: total > MOST_POINTS });
  const [left, spare] = [h("output", { className: "hint" }), tray("pile reserve")];
  const trays = new Map(shares.map(([share, node]) => [node.appendChild(tray("pile")) as Element, share]));
  const count = (at: Element) => trays.get(at)?.get() ?? 0;
  const unspent = () => [...trays.keys()].reduce((rest, at) => rest - count(at), total);

  function shift(from: Element, to: Element) {
    if (from === to || (from === spare ? unspent() : count(from)) < 1) return;
    const [giver, taker] = [trays.get(from), trays.get(to)];
    if (giver) enter(giver, count(from) - 1);
    if (taker) enter(taker, count(to) + 1);
  }

  function carry(point: HTMLElement, from: Element, press: PointerEvent) {
    drag(press, {
      begin: () => point.classList.add("lifted"),
      move: ({ x, y }) => (point.style.translate = `${x - press.x}px ${y - press.y}px`),
      end: () => point.remove(),
      drop({ x, y }) {
        const to = document.elementFromPoint(x, y)?.closest(".pile");
        if (to && (to === spare || trays.has(to))) shift(from, to);
        draw();
      },
    });
  }

  function draw() {
    left.textContent = `${unspent()} of ${total} left`;
    for (const at of [spare, ...trays.keys()]) {
      const length = Math.min(at === spare ? unspent() : count(at), MOST_POINTS);
      at.replaceChildren(...Array.from({ length }, () => h("span", { className: "point" })));
    }
  }

  for (const at of [spare, ...trays.keys()] as HTMLElement[]) {
    at.onpointerdown = (press) => hit(press, ".point") && carry(press.target as HTMLElement, at, press);
    at.onclick = (event) => {
      if (at === spare) return trays.size === 1 && shift(spare, [...trays.keys()][0]);
      return hit(event, ".point") ? shift(at, spare) : shift(spare, at);
    };
  }
  return { reserve: h("div", {}, left, spare), draw };
}

/** The keyboard has the box, so it passes these by. */
function withFaces(typed: Control<number>) {
  const faces = PIPS.map((cells, index) => {
    const pips = [...cells].map((cell) => circle([7 + 5 * (+cell % 3), 7 + 5 * Math.floor(+cell / 3)], 2));
    const body = shape("rect", { x: 1, y: 1, width: 22, height: 22, rx: 5 });
    const die = shape(
      "svg",
      { class: "die", viewBox: "0 0 24 24", role: "img", "aria-label": index + 1 },
      body,
      ...pips,
    );
    return Object.assign(
      button(die, () => enter(typed, index + 1), "icon"),
      { tabIndex: -1 },
    );
  });
  const node = h("div", {}, typed.node, h("div", { className: "die-faces" }, faces));
  return redrawn({ ...typed, node }, () => {
    for (const [index, face] of faces.entries()) face.setAttribute("aria-pressed", String(typed.get() === index + 1));
  });
}
