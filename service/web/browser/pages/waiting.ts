// Somebody who has asked to join, until they are let in or turned away.

import { call, chair, pause, persist, Refusal } from "../net/http";
import { $ } from "../shared/dom";

const ask = () => persist(() => call<{ next: string }>("POST", chair("onward")));

async function wait() {
  for (; ; await pause(1500)) {
    const { next } = await ask();
    if (next !== location.pathname) return location.replace(next);
  }
}

wait().catch((error) => {
  if (!(error instanceof Refusal)) throw error;
  $("h1").textContent = "You have not been let in";
  $("main [role=status]").textContent = error.message;
});
