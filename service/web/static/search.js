import { ask } from "./asking.js";
import { $, button, h, setup } from "./dom.js";
import { AnswerForm } from "./form.js";

async function search(wanted, place) {
  const query = new URLSearchParams(Object.entries(wanted).filter(([, value]) => value));
  const found = await ask(place, "GET", `/v1/search?${query}`);
  if (!found?.next) return;
  const older = h("div", {}, button("Search older games", () => search({ ...wanted, after: found.next }, older)));
  place.append(older);
}

const send = (wanted) => search(wanted, $("#search .answer"));
$("#search .asking").append(new AnswerForm(setup.form, { send, label: "Search", stays: true }).node);
