// What the pages of a study share: its addresses, and long work with a progress bar.

import { messageOf } from "../net/http";
import { ask } from "../net/questions";
import { refusalLine } from "../shared/dom";

export const study = location.pathname.split("/")[2];
export const api = (path: string) => `/v1/studies/${study}/${path}`;
export const page = (path: string) => `/studies/${study}/${path}`;

/** As `ask`, but the button that asked waits meanwhile, and a failure is told in the same place. */
export async function askFrom<Result>(asker: HTMLButtonElement | null, ...question: Parameters<typeof ask>) {
  if (asker?.getAttribute("aria-disabled")) return;
  asker?.setAttribute("aria-disabled", "true");
  try {
    return await ask<Result>(...question);
  } catch (error) {
    question[0].replaceChildren(refusalLine(messageOf(error)));
  } finally {
    asker?.removeAttribute("aria-disabled");
  }
}
