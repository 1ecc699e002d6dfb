import { messageOf, signIn } from "../net/http";
import { $, find } from "../shared/dom";

const game = location.pathname.split("/")[2];

function refuse(why: string) {
  $(".refusal").textContent = why;
  if (!game) return;
  $("#joining").hidden = true;
  $("#dead-link").hidden = false;
}

function enter(token: string) {
  signIn(token, game).then(
    (next) => location.replace(next),
    (error) => refuse(messageOf(error)),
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
