import { $ } from "./dom.js";
import { signIn } from "./http.js";

async function enter(token, game) {
  try {
    location.replace(await signIn(token, game));
  } catch (error) {
    $(".refusal").textContent = error.message;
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
  enter(event.target.token.value.trim());
};
window.onhashchange = followLink;
followLink();
