// Who in control is dealing with what. Any `data-claim` shows the claim on its item.

import { call, chair, messageOf } from "../net/http";
import type { News } from "../net/news";
import { openDialog } from "../shared/dialog";
import { all, button, h, nodes } from "../shared/dom";
import { setup } from "../shared/setup";

let claims: News["claims"];

export function showClaims(news?: News) {
  if (news) claims = news.claims;
  for (const node of all("[data-claim]")) {
    const item = node.dataset.claim ?? "";
    const shown = JSON.stringify(claims && (claims[item]?.id ?? ""));
    if (node.dataset.shown === shown) continue;
    node.dataset.shown = shown;
    node.replaceChildren(...nodes(claims && claimOn(item, claims[item])));
  }
}

function claimOn(item: string, holder?: { id: string; name: string }) {
  const isMine = holder?.id === setup.member?.id;
  const [words, method] = !holder ? ["Claim", "PUT"] : isMine ? ["Give up", "DELETE"] : ["Take over", "PUT"];
  const change = () =>
    call(method, chair(`api/claims/${item}`, holder && !isMine ? { take_over: "true" } : {})).catch((error) =>
      openDialog("That was not done", h("p", { className: "refusal" }, messageOf(error))),
    );
  const tag = holder && h("bdi", { className: "tag live" }, isMine ? "Yours" : `${holder.name} has this`);
  return [tag, setup.member && button(words, change, "quiet")];
}
