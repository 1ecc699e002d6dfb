// The People panel: who is in, letting in, moving and removing, and a code for another device.

import { call, chair, messageOf } from "../net/http";
import { areYouSure, openDialog } from "../shared/dialog";
import { $, all, find, h, hit } from "../shared/dom";
import { showFrame } from "../shared/frames";
import { keepDrawn } from "./drawn-panels";

const PRESENCE_MS = 15_000;

export function setUpPeople() {
  if (!find("#people")) return;
  const refusal = $("#panel-people .refusal");
  const redraw = keepDrawn("people", async () => {
    const { html } = await call<{ html: string }>("GET", chair("people"));
    if (refusal.textContent) showFrame({ people: [] }); // Its boxes must show what really stands.
    showFrame({ people: [html] });
  });

  async function attempt(work: Promise<unknown>) {
    refusal.textContent = "";
    await work.catch((error) => {
      refusal.textContent = messageOf(error);
      refusal.scrollIntoView({ block: "center" });
    });
    redraw();
  }

  setInterval(redraw, PRESENCE_MS);
  $("#people").onclick = (event) => {
    const node = hit(event, "[data-changes]");
    if (node) attempt(change(node, JSON.parse(node.dataset.changes ?? "")));
  };
  $("#people").onchange = ({ target }) => attempt(choose(target as HTMLInputElement));
  find("#another-device")?.addEventListener("click", () => attempt(showDeviceCode()));
}

function choose(input: HTMLInputElement) {
  const { name, value, checked } = input;
  if (name === "approval") return call("PUT", chair(`api/seats/${value}/approval`), { is_required: checked });
  if (name !== "cells") return change(input, { [name]: value });
  const cells = all<HTMLInputElement>(":checked", input.closest("fieldset") ?? input).map((box) => box.value);
  return change(input, { cells: cells.length ? cells : "all" });
}

async function change(node: HTMLElement, changes: Record<string, unknown>) {
  const { member, name } = (node.closest(".member") as HTMLElement).dataset;
  const loss = "Their pages close at once. Newcomers to the seat will then wait to be let in.";
  if (changes.status === "removed" && !(await areYouSure(`Remove ${name}?`, loss, "Remove"))) return;
  await call("PATCH", chair(`api/members/${member}`), changes);
}

async function showDeviceCode() {
  const { link, qr } = await call<{ link: string; qr: string }>("POST", chair("device"));
  openDialog(
    "Use another device too",
    h("p", {}, "Scan this with your other device. It signs that in as you, works once, and lasts ten minutes."),
    h("div", { className: "qr", role: "img", "aria-label": "The link, as a QR code", innerHTML: qr }),
    h("input", { readOnly: true, value: link, "aria-label": "Link for the other device" }),
  );
}
