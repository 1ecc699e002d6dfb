import { AnswerForm } from "../forms/form";
import type { Schema } from "../forms/schema";
import { ask } from "../net/questions";
import { $, button, h } from "../shared/dom";
import { pageData } from "../shared/setup";

async function search(wanted: Record<string, string>, place: HTMLElement) {
  const query = new URLSearchParams(Object.entries(wanted).filter(([, value]) => value));
  const after = (await ask<{ next?: string }>(place, "GET", `/v1/search?${query}`))?.next;
  if (!after) return;
  const older: HTMLElement = h(
    "div",
    {},
    button("Search older games", () => search({ ...wanted, after }, older)),
  );
  place.append(older);
}

const send = (wanted: Record<string, string>) => search(wanted, $("#search .answer"));
const { form } = pageData<{ form: Schema }>();
$("#search .asking").append(new AnswerForm(form, { send, label: "Search", stays: true, isASearch: true }).node);
