// Dragging by mouse, pen or finger. A press that goes nowhere is left to be a click.

const DRAG_PIXELS = 6;

export type Drag = { begin?(): void; move(to: PointerEvent): void; end(): void; drop(at: PointerEvent): void };

/** A mouse sends a click at the end of a drag, and a finger doesn't. */
function swallowItsClick() {
  const nextPress = new AbortController();
  const settings = { capture: true, signal: nextPress.signal };
  addEventListener("click", (click) => click.stopPropagation(), { ...settings, once: true });
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => nextPress.abort(), settings);
}

export function drag(press: PointerEvent, { begin, move, end, drop }: Drag) {
  const over = new AbortController();
  let hasBegun = false;

  function follow(event: PointerEvent) {
    if (!hasBegun && Math.hypot(event.x - press.x, event.y - press.y) < DRAG_PIXELS) return;
    if (!hasBegun) begin?.();
    hasBegun = true;
    move(event);
  }

  function letGo(event: PointerEvent) {
    over.abort();
    if (!hasBegun) return;
    end();
    if (event.type !== "pointerup") return;
    swallowItsClick();
    drop(event);
  }

  const { signal } = over;
  addEventListener("pointermove", (event) => event.pointerId === press.pointerId && follow(event), { signal });
  // A second finger makes it a pinch.
  for (const type of ["pointerup", "pointercancel", "pointerdown"] as const) {
    addEventListener(type, letGo, { signal, capture: true });
  }
}
