import { $ } from "../shared/dom";
import { create, ifSlow, Refusal } from "./http";

/** Sends a form with files in it. */
export function onUpload<Reply>(form: HTMLFormElement, url: string, show: (reply: Reply, sent: FormData) => void) {
  const [refusal, send] = [$(".refusal", form), $<HTMLButtonElement>("button", form)];
  const say = (words: string) => (refusal.textContent = words);
  form.onsubmit = async (event) => {
    event.preventDefault();
    const sent = new FormData(form);
    say("");
    send.disabled = true;
    try {
      const reply = await ifSlow(create<Reply>(url, sent), say);
      say("");
      show(reply, sent);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      say(error.message);
    } finally {
      send.disabled = false;
    }
  };
}
