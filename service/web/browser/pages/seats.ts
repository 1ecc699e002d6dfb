import { call, create, messageOf, signIn } from "../net/http";
import { $, all, find } from "../shared/dom";

const game = location.pathname.split("/")[2];
const seatOf = (node: Element) => node.closest<HTMLElement>("[data-seat]")?.dataset.seat;

function each(selector: string, type: string, change: (node: HTMLInputElement) => unknown) {
  for (const node of all<HTMLInputElement>(selector)) {
    node.addEventListener(type, async () => {
      try {
        await change(node);
        location.reload();
      } catch (error) {
        $(".refusal").textContent = messageOf(error);
      }
    });
  }
}

each("[name=network]", "change", (node) => {
  // biome-ignore lint/suspicious/noDocumentCookie: Safari 16 has no cookie store.
  document.cookie = `whitecell-network=${node.value}; path=/games; samesite=lax`;
});
each("[data-room]", "click", (node) => call("POST", "/room", { address: node.dataset.room }));
each("[data-token]", "click", async (node) => {
  const url = `api/seats/${seatOf(node)}/token`;
  const issued: { seat: string; token: string } | undefined = await (node.dataset.token === "POST"
    ? create(url)
    : call("DELETE", url));
  // Or the umpire would have locked themselves out.
  if (issued?.seat === "umpire") await signIn(issued.token, game);
});
each("[name=bot]", "change", () => {
  const seats = all("[name=bot]:checked").map(seatOf);
  return call("PUT", "api/bots", { seats });
});
find("#print")?.addEventListener("click", () => print());
