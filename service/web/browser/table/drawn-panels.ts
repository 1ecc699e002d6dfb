// Panels that the server draws only while they are open.

import { isPassing, Refusal } from "../net/http";
import { coalesced } from "../shared/coalesced";
import { showClaims } from "./claims";
import { tick } from "./clock";
import { isOnShow, whenOpened } from "./panels";

const redrawers: (() => unknown)[] = [];

/** Gives a way to draw it again. One request is made at a time. */
export function keepDrawn(panel: string, draw: () => Promise<unknown>) {
  const drawInTurn = coalesced(async () => {
    try {
      await draw();
    } catch (error) {
      // The header says what is wrong with the connection, and the next news draws the panel again.
      if (!isPassing(error) && !(error instanceof Refusal)) reportError(error);
    }
    tick();
    showClaims();
  });
  const redraw = () => isOnShow(`panel-${panel}`) && drawInTurn();

  whenOpened(panel, redraw);
  redrawers.push(redraw);
  return redraw;
}

export function redrawPanels() {
  for (const redraw of redrawers) redraw();
}
