// Drawing on the map. The server draws the board, and the editor lays its handles over that.

import { centreOf, counterOf, squareOf, whatIsAt } from "../map/finding";
import { circle, line, type Point, shape } from "../map/shapes";
import { drawSymbols } from "../map/symbols";
import { Viewport } from "../map/viewport";
import { $, find, hit } from "../shared/dom";
import { drag } from "../shared/dragging";
import type { Changes, Thing } from "./changes";
import type { Session } from "./session";

const SNAP_PIXELS = 12;
const ADVICE: Record<string, string> = {
  select: "Click something to change it. Drag a piece, or the handles of a selected place.",
  zone: "Click each corner, and then the first one again.",
  place: "Click where it goes.",
  link: "Click two places to link them, or to part them.",
  piece: "Click the place where it stands.",
};

export class Canvas {
  #viewport = new Viewport();
  #corners: Point[] = [];
  #linkFrom?: Thing;
  #board?: string;
  /** They go in with the terrain, so that counters and names lie over them. */
  #links = shape("g", { id: "links" });

  constructor(readonly session: Session) {
    const { node } = this.#viewport;
    this.#viewport.onScale = () => this.#drawHandles();
    this.#viewport.isHandle = (press) => this.#tool === "select" && Boolean(hit(press, ".handle, .counter"));
    node.onpointerdown = (press) => this.#viewport.isHandle(press) && this.#carry(press);
    node.onclick = (event) => this.#click(event);
    $("#toolbar").onchange = () => this.#putDown();
    addEventListener("keydown", ({ key }) => key === "Escape" && this.#putDown());
    this.#putDown();
  }

  draw() {
    const { board = "" } = this.session.checked;
    if (board !== this.#board) {
      $("#drawing").innerHTML = this.#board = board;
      drawSymbols($("#drawing"));
      find("#drawing .terrain")?.append(this.#links);
    }
    this.#drawLinks();
    const { width = 1200, height = 800 } = find<SVGSVGElement>("#drawing > svg")?.viewBox.baseVal ?? {};
    $("#handles").setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.#viewport.hold(width, height);
    this.#drawHandles();
  }

  get #tool() {
    return $<HTMLInputElement>("[name=tool]:checked").value;
  }

  #putDown() {
    [this.#corners, this.#linkFrom] = [[], undefined];
    $("#advice").textContent = ADVICE[this.#tool];
    this.#drawHandles();
  }

  #drawLinks() {
    const places = this.session.things("places");
    const centres = new Map(places.map(({ id, at }) => [id, at]));
    const links = places.flatMap(({ at, adjacent = [] }) => {
      const ends = adjacent.map((id) => centres.get(id)).filter((to) => to !== undefined);
      return at ? ends.map((to) => line(at, to)) : [];
    });
    this.#links.replaceChildren(...links);
  }

  #drawHandles() {
    const { session } = this;
    const r = 7 / this.#viewport.scale;
    const handle = (at: Point, corner: number) => circle(at, r, { class: "handle", "data-corner": corner });
    const marks: Element[] = [];
    const { at, outline = [], id = "" } = session.thing ?? {};
    const counter = session.selected?.[0] === "pieces" && counterOf(id);
    if (counter) marks.push(circle(squareOf(counter).at, squareOf(counter).side));
    if (this.#tool === "select")
      marks.push(
        shape("polygon", { points: outline.join(" ") }),
        ...outline.map(handle),
        ...(at ? [handle(at, -1)] : []),
      );
    const begun = [...this.#corners, ...(this.#linkFrom?.at ? [this.#linkFrom.at] : [])];
    $("#handles").replaceChildren(
      ...marks,
      shape("polyline", { points: begun.join(" ") }),
      ...begun.map((point) => circle(point, r)),
    );
  }

  /** On a corner that is already there, if one is near, so that neighbours meet exactly. */
  #snapped(event: MouseEvent, but?: Thing): Point {
    const [x, y] = this.#viewport.pointOf(event);
    const others = this.session.things("places").flatMap((place) => (place === but ? [] : (place.outline ?? [])));
    const isNear = ([cx, cy]: Point) => Math.hypot(cx - x, cy - y) * this.#viewport.scale < SNAP_PIXELS;
    return [...this.#corners, ...others].find(isNear) ?? [x, y];
  }

  #placeAt(event: MouseEvent) {
    const isTable = this.session.checked.scenario?.map.kind === "table";
    return whatIsAt(event).place || (isTable ? this.#viewport.pointOf(event).join(",") : "");
  }

  #click(event: MouseEvent) {
    const { session } = this;
    const [{ pieces }, place] = [whatIsAt(event), this.#placeAt(event)];
    if (hit(event, ".handle")) return;
    switch (this.#tool) {
      case "select":
        return pieces.length ? session.select("pieces", pieces[0]) : session.select("places", place);
      case "zone":
        return this.#addCorner(this.#snapped(event));
      case "place":
        return session.add("places", "Place", () => ({ at: this.#viewport.pointOf(event) }));
      case "link":
        return this.#link(session.things("places").find(({ id }) => id === place));
      case "piece":
        return place && this.#addPiece(place);
    }
  }

  #addCorner(corner: Point) {
    const outline = this.#corners;
    if (!outline.includes(corner)) outline.push(corner);
    else if (outline.length >= 3) {
      const at = [0, 1].map((axis) =>
        Math.round(outline.reduce((sum, point) => sum + point[axis], 0) / outline.length),
      );
      this.session.add("places", "Zone", () => ({ at, outline }));
      this.#corners = [];
    }
    this.#drawHandles();
  }

  #link(place?: Thing) {
    const from = this.#linkFrom;
    this.#linkFrom = from ? undefined : place;
    if (from && place && from.id !== place.id) this.session.change((changes) => changes.toggleLink(from, place));
    this.#drawHandles();
  }

  /** Like the last piece, since forces come in kinds. */
  #addPiece(place: string) {
    const { session } = this;
    const last = session.things("pieces").at(-1);
    const seat = session.things("seats").find(({ id }) => id === last?.owner) ?? session.things("seats")[0];
    session.add("pieces", "Unit", (changes) => ({
      kind: last?.kind ?? "infantry",
      owner: changes.reference("seats", seat),
      place: session.placeReference(changes, place),
    }));
  }

  #carry(press: PointerEvent) {
    const { session } = this;
    const [corner, [piece]] = [hit(press, ".handle")?.dataset.corner, whatIsAt(press).pieces];
    const thing = corner ? session.thing : session.things("pieces").find(({ id }) => id === piece);
    if (!thing) return;
    const from = corner
      ? this.#viewport.pointOf(press)
      : (centreOf(String(thing.place)) ?? this.#viewport.pointOf(press));
    const trace = shape("g", {});
    drag(press, {
      begin: () => $("#handles").append(trace),
      move: (to) => trace.replaceChildren(line(from, this.#viewport.pointOf(to))),
      end: () => trace.remove(),
      drop: (event) => {
        const [point, place] = [this.#snapped(event, thing), this.#placeAt(event)];
        const outline = thing.outline?.map((each, index) => (String(index) === corner ? point : each));
        const amend = (changes: Changes) =>
          corner
            ? changes.amend("places", thing, corner === "-1" ? { at: point } : { outline })
            : changes.amend("pieces", thing, { place: session.placeReference(changes, place) });
        if (corner || place) session.change(amend, true);
      },
    });
  }
}
