import { call, create, signIn } from "../net/http";
import { areYouSure } from "../shared/dialog";
import { $, all, find } from "../shared/dom";
import { each } from "../shared/handouts";
import { pageData } from "../shared/setup";
import { kept } from "../shared/storage";

const game = location.pathname.split("/")[2];
const { isMember } = pageData<{ isMember: boolean }>();
const DONE = `links-changed/${game}`;
const cardOf = (node: Element) => node.closest("[data-seat]") as HTMLElement;

async function changeLink(node: HTMLElement) {
  const { seat } = cardOf(node).dataset;
  const [url, name, isNew] = [
    `api/seats/${seat}/token`,
    $("h2", cardOf(node)).textContent,
    node.dataset.token === "POST",
  ];
  const deed = isNew ? "Replace the link" : "Revoke the link";
  const loss = isNew
    ? "The old link stops working at once. Whoever has joined by name stays in."
    : "Everybody in the seat is shut out at once.";
  if (!(await areYouSure(`${deed} of ${name}?`, loss, deed))) return false;
  if (isNew) {
    const { token } = await create<{ token: string }>(url);
    // Or the umpire would have locked themselves out.
    if (seat === "umpire" && !isMember) await signIn(token, game);
  } else await call("DELETE", url);
  kept.set(DONE, [seat, `${isNew ? "This is the new link" : "Revoked"}. The old link no longer works.`]);
}

each("[data-token]", "click", changeLink);
each("[name=bot], [name=style]", "change", () => {
  const cards = all("[name=bot]:checked").map(cardOf);
  const styles = cards.map((card) => [card.dataset.seat, $<HTMLSelectElement>("[name=style]", card).value]);
  return call("PUT", "api/bots", { seats: styles.map(([seat]) => seat), styles: Object.fromEntries(styles) });
});

const [seat, done = ""] = kept.get<string[]>(DONE) ?? [];
find(`[data-seat="${seat}"] .done`)?.append(done);
kept.drop(DONE);
