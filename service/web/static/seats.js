import { $ } from "./dom.js";
import { call, create, signIn } from "./http.js";

const game = location.pathname.split("/")[2];
const seatOf = (node) => node.closest("[data-seat]").dataset.seat;

function each(selector, type, change) {
  for (const node of document.querySelectorAll(selector)) {
    node.addEventListener(type, async () => {
      try {
        await change(node);
        location.reload();
      } catch (error) {
        $(".refusal").textContent = error.message;
      }
    });
  }
}

each("[name=network]", "change", (node) => {
  document.cookie = `whitecell-network=${node.value}; path=/games; samesite=lax`;
});
each("[data-room]", "click", (node) => call("POST", "/room", { address: node.dataset.room }));
each("[data-token]", "click", async (node) => {
  const url = `api/seats/${seatOf(node)}/token`;
  const issued = await (node.dataset.token === "POST" ? create(url) : call("DELETE", url));
  // Or the umpire would have locked themselves out.
  if (issued?.seat === "umpire") await signIn(issued.token, game);
});
each("[name=bot]", "change", () => {
  const seats = [...document.querySelectorAll("[name=bot]:checked")].map(seatOf);
  return call("PUT", "api/bots", { seats });
});
$("#print")?.addEventListener("click", () => print());
