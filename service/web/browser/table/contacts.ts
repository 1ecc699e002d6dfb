// Contacts on the map: a side's picture over the truth, and what one more click can do with them.

import type { Click } from "../map/finding";
import { listed } from "../map/finding";
import { messageOf } from "../net/http";
import type { News } from "../net/news";
import { $, all, button, find, h, refusalLine } from "../shared/dom";
import { setup } from "../shared/setup";
import { send } from "./commands";
import { openAction, seen } from "./desk";

/** With `isDraft`, its form is opened with this in it, and more can be clicked on the map. */
type Deed = { title: string; action: string; value: object; isDraft?: boolean };

const overlaid = () => find<HTMLSelectElement>("#overlay")?.value ?? "";

/** To be called whenever the frame or the choice of side changes. */
export function showOverlay() {
  const seat = overlaid();
  for (const picture of all(".picture")) picture.classList.toggle("on-show", picture.dataset.seat === seat);
  // In a game where every side sees the whole map, there is nothing to lay over it.
  find(".overlay")?.toggleAttribute("hidden", !seat && !find('.picture > :not([data-hidden=""])'));
  const unknown = listed(find(".picture.on-show [data-unknown]")?.dataset.unknown);
  for (const counter of all("#counters .counter")) {
    const pieces = listed(counter.dataset.pieces);
    counter.classList.toggle("unknown", unknown.length > 0 && pieces.every((id) => unknown.includes(id)));
  }
}

/** Buttons for whatever was clicked. Bare ground has some only if `isAskedFor`, or under an overlay. */
export function deedsAt(click: Click, news: News, isAskedFor: boolean, onDone: () => unknown) {
  const offered = news.actions.filter(({ seat }) => seat === setup.seat).map(({ id }) => id);
  const isContact = click.pieces.some((id) => find(`.contact[data-pieces="${CSS.escape(id)}"]`));
  let deeds: Deed[] = [];
  if (isContact) deeds = withContacts(click.pieces);
  else if (click.pieces.length) deeds = withPieces(click.pieces);
  else if (isAskedFor || overlaid()) deeds = onBareGround(click);
  const refusal = refusalLine();

  async function carryOut({ title, action, value, isDraft }: Deed) {
    try {
      if (isDraft) (await openAction(action))?.amend(() => value);
      else await send({ type: "act", action, value, seen: seen() }, { title, words: [] });
    } catch (error) {
      return (refusal.textContent = messageOf(error));
    }
    $("#fan").hidden = true;
    onDone();
  }

  const buttons = deeds
    .filter(({ action }) => offered.includes(action))
    .map((deed) => button(deed.title, () => carryOut(deed), deed.isDraft ? "quiet" : ""));
  return buttons.length ? h("div", { className: "at-once" }, buttons, refusal) : undefined;
}

function withPieces(pieces: string[]): Deed[] {
  const isBlind = (seat: string) =>
    listed(find(`.picture[data-seat="${seat}"] [data-hidden]`)?.dataset.hidden).includes(pieces[0]);
  const tell = (seat: string) => ({
    title: `Give ${setup.seats[seat]} a contact`,
    action: "grant-contacts",
    value: { pieces, to: [seat] },
  });
  const several = { title: "Select more, or say how…", action: "grant-contacts", value: { pieces }, isDraft: true };
  const told = Object.keys(setup.seats).filter(isBlind).map(tell);
  return told.length ? [...told, several] : [];
}

function withContacts(contacts: string[]): Deed[] {
  return [
    { title: "Degrade it", action: "degrade-contacts", value: { contacts } },
    { title: "Drop it", action: "drop-contacts", value: { contacts } },
    { title: "Select more, or change it…", action: "degrade-contacts", value: { contacts }, isDraft: true },
    { title: "Pass it on…", action: "pass-contacts", value: { contacts }, isDraft: true },
  ];
}

function onBareGround({ place, point }: Click): Deed[] {
  const points = [point?.join(",")];
  const where = place || (setup.measure.kind === "table" && points[0]);
  const sides = overlaid() ? [overlaid()] : all(".picture").map(({ dataset }) => dataset.seat ?? "");
  const plant = (seat: string) => ({
    title: `Plant a false contact for ${setup.seats[seat]}`,
    action: "plant-contact",
    value: { to: [seat], place: where },
  });
  return [
    ...(where ? sides.map(plant) : []),
    { title: "Mark a guess here", action: "mark-map", value: { shape: "guess", points } },
    { title: "Start an arrow here…", action: "mark-map", value: { shape: "arrow", points }, isDraft: true },
    { title: "Start an area here…", action: "mark-map", value: { shape: "area", points }, isDraft: true },
  ];
}
