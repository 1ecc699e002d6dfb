import { call, messageOf } from "../net/http";
import { $, all, find } from "../shared/dom";

const ROUTE = "api/me/notifications";

async function change(request: Promise<unknown>, isOn: boolean) {
  $(".refusal").textContent = $("#saved").textContent = "";
  try {
    await request;
  } catch (error) {
    $(".refusal").textContent = messageOf(error);
    return;
  }
  $("#saved").textContent = isOn ? "Saved. You will be told." : "Stopped. Your addresses are forgotten.";
  $("#stop").hidden = !isOn;
  if (!isOn) for (const address of all<HTMLInputElement>("[name=email], [name=webhook]")) address.value = "";
}

find("#notifications")?.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = new FormData($<HTMLFormElement>("#notifications"));
  const preferences = {
    email: form.get("email") || null,
    webhook: form.get("webhook") || null,
    kinds: form.getAll("kinds"),
    warning_minutes: Number(form.get("warning")),
  };
  change(call("PUT", ROUTE, preferences), true);
});
find("#stop")?.addEventListener("click", () => change(call("DELETE", ROUTE), false));
