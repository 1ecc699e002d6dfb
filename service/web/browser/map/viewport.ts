// Panning and zooming. A gesture only moves the sheet, which is drawn again at its new size when that ends.

import { select } from "d3-selection";
import "d3-transition";
import { zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import { $, all, find, isMotionWelcome } from "../shared/dom";
import { type Area, clamp, type Point } from "./shapes";

const MOST_ZOOM = 10;
const MARGIN_PIXELS = 8;
const NEVER = 1e9;

export class Viewport {
  readonly node = $(".viewport");
  /** Pixels to a map unit, as last drawn. */
  scale = 1;
  /** It has been drawn at a new scale. */
  onScale = () => {};
  /** Whether a press there drags something other than the map. */
  isHandle = (_press: Event) => false;
  #paper = $(".paper");
  #zoom = zoom<HTMLElement, unknown>().clickDistance(6).tapDistance(6);
  #size: Point = [1, 1];
  #whole = 1;
  #poised?: Animation;

  constructor(readonly milliseconds = 250) {
    this.#zoom.filter(
      (event) => !event.button && (event.type === "wheel" || event.touches?.length > 1 || !this.isHandle(event)),
    );
    // Chromium sorts every counter into layers again for each frame, unless the sheet has an animation to come.
    this.#zoom.on("start.layers", () => {
      this.#poised ??= this.#paper.animate({ transform: ["none", "none"] }, { delay: NEVER, duration: 1 });
    });
    this.#zoom.on("end.layers", () => {
      this.#poised?.cancel();
      this.#poised = undefined;
    });
    this.#zoom.on("zoom", () => this.#place());
    this.#zoom.on("end", ({ transform }) => transform.k !== this.scale && this.#settle());
    select(this.node).call(this.#zoom).on("dblclick.zoom", null);
    new ResizeObserver(() => this.#measure()).observe(this.node);
    for (const control of all("[data-zoom]")) {
      const factor = Number(control.dataset.zoom);
      control.onclick = () => (factor ? this.#zoom.scaleBy(this.#smoothly(), factor) : this.show());
    }
    for (const control of all("[data-area]")) control.onclick = () => this.show(JSON.parse(control.dataset.area ?? ""));
  }

  /** The sheet's size, in map units. */
  hold(width: number, height: number) {
    if (String(this.#size) === String([width, height])) return;
    this.#size = [width, height];
    this.#measure(true);
  }

  pointOf({ x, y }: MouseEvent): Point {
    const { left, top } = this.node.getBoundingClientRect();
    const [across, down] = zoomTransform(this.node).invert([x - left, y - top]);
    return [clamp(Math.round(across), 0, this.#size[0]), clamp(Math.round(down), 0, this.#size[1])];
  }

  /** By default, the whole sheet. It comes no nearer than `closest` times that. */
  show(
    [[left, top], [right, bottom]]: Area = [[0, 0], this.#size],
    closest = MOST_ZOOM,
    milliseconds = this.milliseconds,
  ) {
    const { clientWidth: width, clientHeight: height } = this.node;
    const covered = right - left < this.#size[0] ? this.#clearPart()[0][1] : 0;
    const fitting = Math.min(
      (width - 2 * MARGIN_PIXELS) / (right - left),
      (height - covered - 2 * MARGIN_PIXELS) / (bottom - top),
    );
    const centred = zoomIdentity
      .translate(width / 2, (height + covered) / 2)
      .scale(clamp(fitting, this.#whole, this.#whole * closest))
      .translate(-(left + right) / 2, -(top + bottom) / 2);
    const within = this.#zoom.constrain()(centred, this.#clearPart(), this.#zoom.translateExtent());
    this.#zoom.transform(this.#smoothly(milliseconds), within);
  }

  /** What lies below the buttons. Any part of the sheet can be brought into it. */
  #clearPart(): Area {
    const buttons = find(".zoom");
    return [
      [0, buttons ? buttons.offsetTop + buttons.offsetHeight : 0],
      [this.node.clientWidth, this.node.clientHeight],
    ];
  }

  #smoothly(milliseconds = this.milliseconds) {
    return select(this.node)
      .transition()
      .duration(isMotionWelcome() ? milliseconds : 0);
  }

  /** A view of the whole sheet stays one, whatever room there is. */
  #measure(isWhole = this.scale <= this.#whole * 1.01) {
    const [{ clientWidth, clientHeight }, [width, height]] = [this.node, this.#size];
    if (Math.min(clientWidth, clientHeight) <= 2 * MARGIN_PIXELS) return;
    this.#whole = Math.min((clientWidth - 2 * MARGIN_PIXELS) / width, (clientHeight - 2 * MARGIN_PIXELS) / height);
    const margin = MARGIN_PIXELS / this.#whole;
    this.#zoom.extent(this.#clearPart());
    this.#zoom.scaleExtent([this.#whole, this.#whole * MOST_ZOOM]);
    this.#zoom.translateExtent([
      [-margin, -margin],
      [width + margin, height + margin],
    ]);
    this.#zoom.scaleTo(select(this.node), isWhole ? this.#whole : zoomTransform(this.node).k);
    if (isWhole) this.#zoom.translateTo(select(this.node), width / 2, height / 2, [clientWidth / 2, clientHeight / 2]);
    this.#settle();
  }

  #place() {
    const { x, y, k } = zoomTransform(this.node);
    this.#paper.style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px) scale(${k / this.scale})`;
  }

  #settle() {
    this.scale = zoomTransform(this.node).k;
    const [width, height] = this.#size.map((along) => `${along * this.scale}px`);
    Object.assign(this.#paper.style, { width, height });
    this.#place();
    this.onScale();
  }
}
