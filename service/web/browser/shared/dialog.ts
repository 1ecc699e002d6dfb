import { $, button, buttonRow, type Child, h, nodes } from "./dom";

export const dialog = $<HTMLDialogElement>("#dialog");

export function openDialog(title: string, ...body: Child[]) {
  $("#dialog-title").textContent = title;
  $("#dialog-body").replaceChildren(...nodes(body));
  if (!dialog.open) dialog.showModal();
}

/** For what can't be undone. */
export function areYouSure(question: string, consequence: string, deed: string) {
  return new Promise<boolean>((answer) => {
    const choices = [button("Keep it", () => dialog.close("")), button(deed, () => dialog.close("sure"), "primary")];
    dialog.returnValue = "";
    dialog.addEventListener("close", () => answer(dialog.returnValue === "sure"), { once: true });
    openDialog(question, h("p", {}, consequence), buttonRow(choices));
  });
}
