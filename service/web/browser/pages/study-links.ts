// Handing out a study's links: its analysts' and coders', and its tables'.

import { call, create } from "../net/http";
import { areYouSure } from "../shared/dialog";
import { $, find } from "../shared/dom";
import { each } from "../shared/handouts";
import { api, page } from "../studies/api";

const cardOf = (node: Element) => node.closest("[data-holder]") as HTMLElement;

each("#add-coder", "click", () => create(api("links")));

each("[data-copy]", "click", async (node) => {
  const link = $<HTMLInputElement>("input", cardOf(node));
  link.select();
  await navigator.clipboard.writeText(link.value);
  $(".done", cardOf(node)).textContent = "Copied.";
  return false;
});

each("[data-link]", "click", async (node) => {
  const [{ holder }, method] = [cardOf(node).dataset, node.dataset.link ?? ""];
  const deed = method === "PUT" ? "Replace the link" : "Revoke the link";
  const question = `${deed} of ${$("h2", cardOf(node)).textContent.toLowerCase()}?`;
  if (!(await areYouSure(question, "The old link stops working at once. Any tags are kept.", deed))) return false;
  const link = await call<{ token: string } | undefined>(method, api(`links/${holder}`));
  // Or an analyst who came by the old link would have locked themselves out.
  if (link && holder === "analyst" && find("[action$=leave]")) await call("POST", page("join"), { token: link.token });
});
