// Dragging by mouse, pen or finger. A press that goes nowhere is left to be a click.

const DRAG_PIXELS = 6;

export type Drag = { begin?(): void; move(to: PointerEvent): void; end(): void; drop(at: PointerEvent): void };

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
    // The click that a mouse sends next is no part of it.
    addEventListener("click", (click) => click.stopPropagation(), {
      capture: true,
      once: true,
      signal: AbortSignal.timeout(0),
    });
    drop(event);
  }

  const { signal } = over;
  addEventListener("pointermove", (event) => event.pointerId === press.pointerId && follow(event), { signal });
  // A second finger makes it a pinch.
  for (const type of ["pointerup", "pointercancel", "pointerdown"] as const) {
    addEventListener(type, letGo, { signal, capture: true });
  }
}
