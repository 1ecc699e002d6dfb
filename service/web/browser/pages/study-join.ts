// Following an analyst's or a coder's link.

import { call, messageOf, persist } from "../net/http";
import { $ } from "../shared/dom";
import { page } from "../studies/api";

function refuse(why: string) {
  $("h1").textContent = "This link doesn't work";
  $(".refusal").textContent = `${why} The study's analyst can send you another.`;
}

function followLink() {
  const token = location.hash.slice(1);
  // The token leaves the address bar and the history before anything else happens.
  history.replaceState(null, "", location.pathname);
  if (!token) return refuse("The end of the link is missing.");
  persist(() => call<{ next: string }>("POST", page("join"), { token })).then(
    ({ next }) => location.replace(next),
    (error) => refuse(messageOf(error)),
  );
}

window.onhashchange = followLink;
followLink();
