// Following a link. A token opens its seat at once, and an invitation first asks for a name.

import { AnswerForm } from "../forms/form";
import type { Schema } from "../forms/schema";
import { call, create, messageOf, persist, signIn } from "../net/http";
import { $, find } from "../shared/dom";
import { kept } from "../shared/storage";

type Role = { id: string; name: string; may: string; needs_approval: boolean };
type Invitation = { seat: string; seat_name: string; roles: Role[]; member: string | null };
type Newcomer = { name?: string; role?: string };

const game = location.pathname.split("/")[2];
const JOINED = `joined/${game}/`;
const DUTIES: Record<string, string> = {
  release: "sends the moves",
  draft: "helps to write",
  read: "only reads",
  record: "takes notes",
};

function refuse(why: string) {
  $(".refusal").textContent = why;
  if (!game) return;
  $("#joining").hidden = $("#invited").hidden = true;
  $("#dead-link").hidden = false;
}

async function enter(token: string) {
  try {
    const { next, invitation } = await persist(() =>
      call<{ next: string; invitation?: Invitation }>("POST", "/join", { token, game }),
    );
    if (!invitation) location.replace(next);
    else if (invitation.member) await join(token, {});
    else askWho(token, invitation);
  } catch (error) {
    refuse(messageOf(error));
  }
}

async function join(bearer: string, newcomer: Newcomer) {
  type Joined = { token: string; member: { seat: string; name: string } };
  const { token, member } = await create<Joined>(`/v1/games/${game}/members`, newcomer, { bearer });
  const next = await signIn(token, game);
  kept.set(JOINED + member.seat, member.name);
  if (newcomer.name) kept.set("person", newcomer.name);
  location.replace(next);
}

function askWho(code: string, { seat, seat_name, roles }: Invitation) {
  const properties: Record<string, Schema> = { name: { "x-kind": "text", title: "Your name", maxLength: 200 } };
  const described = ({ id, name, may, needs_approval }: Role) => [
    id,
    `${name}: ${DUTIES[may]}${needs_approval ? ", once let in" : ""}`,
  ];
  if (roles.length) {
    const labels = Object.fromEntries(roles.map(described));
    properties.role = { "x-kind": "choice", title: "Your role", enum: roles.map(({ id }) => id), "x-labels": labels };
  }
  const value = { name: kept.get("person"), role: roles.find((role) => !role.needs_approval)?.id };
  const schema: Schema = { "x-kind": "form", properties, required: Object.keys(properties) };
  const form = new AnswerForm(schema, { send: (who: Newcomer) => join(code, who), label: "Join", value });
  $("#invited h1 bdi").textContent = seat_name.replace(/^The (?=[a-z])/, "as the ");
  $("#newcomer").replaceChildren(form.node);
  $("#joining").hidden = $("#dead-link").hidden = true;
  $("#invited").hidden = false;
  $("input", form.node).focus();
  offerTheWayBack(seat);
}

/** Whoever scans the code a second time is still the same member, wherever they have been moved. */
function offerTheWayBack(seat: string) {
  const name = kept.get<string>(JOINED + seat);
  $("#known").hidden = !name;
  $("#known button").textContent = `Carry on as ${name}`;
  $("#known button").onclick = () =>
    call<{ next: string }>("POST", `/games/${game}/${seat}/onward`).then(
      ({ next }) => location.replace(next),
      (error) => ($("#known").textContent = messageOf(error)),
    );
}

function followLink() {
  const token = location.hash.slice(1);
  // The token leaves the address bar and the history before anything else happens.
  history.replaceState(null, "", location.pathname);
  if (token) enter(token);
  else if (game) refuse("The end of the link is missing. Open the whole of it.");
}

find("#join")?.addEventListener("submit", (event) => {
  event.preventDefault();
  enter($<HTMLInputElement>("[name=token]").value.trim());
});
window.onhashchange = followLink;
followLink();
