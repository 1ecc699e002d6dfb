import { messageOf, signIn } from "../net/http";
import { $ } from "../shared/dom";

async function enter(token: string, game?: string) {
  try {
    location.replace(await signIn(token, game));
  } catch (error) {
    $(".refusal").textContent = messageOf(error);
  }
}

function followLink() {
  const token = location.hash.slice(1);
  // The token leaves the address bar and the history before anything else happens.
  history.replaceState(null, "", location.pathname);
  if (token) enter(token, location.pathname.split("/")[2]);
}

$("#join").onsubmit = (event) => {
  event.preventDefault();
  enter($<HTMLInputElement>("[name=token]").value.trim());
};
window.onhashchange = followLink;
followLink();
