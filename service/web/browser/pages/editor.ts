// Authoring by eye. It reads and writes a scenario's ordinary files.

import { Canvas } from "../editor/canvas";
import { Changes } from "../editor/changes";
import { showContents, showFindings, showSelected } from "../editor/inspector";
import { Session } from "../editor/session";
import { create, Refusal } from "../net/http";
import { $, download, hit } from "../shared/dom";

const session = new Session();
const canvas = new Canvas(session);
const { draft } = session;
const control = (selector: string) => $<HTMLInputElement>(selector);

session.onChange = (isSelectionNew) => {
  canvas.draw();
  showFindings(session);
  showContents(session);
  if (isSelectionNew) showSelected(session);
  control("#undo").disabled = !draft.past.length;
  control("#redo").disabled = !draft.future.length;
  control("#play-it").disabled = session.checked.problems.length > 0;
};

function whenChosen(selector: string, use: (files: File[]) => Promise<void>) {
  control(selector).onchange = () => {
    const files = [...(control(selector).files ?? [])];
    control(selector).value = "";
    if (files.length) session.do(() => use(files));
  };
}

/** A blank map takes the picture's size. One that has places keeps its own, so that they stay put. */
async function layPicture([file]: File[]) {
  const { width, height } = await createImageBitmap(file).catch(() => {
    throw new Refusal({ detail: `${file.name} is not a PNG or JPEG picture.` });
  });
  const name = `map.${file.type === "image/png" ? "png" : "jpg"}`;
  const keys = { picture: name, ...(!session.things("places").length && { width, height }) };
  const added = { [name]: new Uint8Array(await file.arrayBuffer()) };
  draft.edit((documents) => {
    for (const [key, value] of Object.entries(keys)) new Changes(documents).setKey(["map", key], value);
  }, added);
}

function save() {
  const { file } = draft;
  download(file, file.name);
  draft.markSaved();
}

/** The game keeps its own copy, and the files are saved as well, so that nothing is lost by leaving. */
async function play() {
  const { id } = await create<{ id: string }>("/v1/uploads/games", session.form);
  if (!draft.isSaved) save();
  location.assign(`/games/${id}/umpire/seats`);
}

whenChosen("#open", (files) => draft.open(files).then(() => (session.selected = undefined)));
whenChosen("#picture", layPicture);
$("#save").onclick = () => session.do(save, false);
$("#play-it").onclick = () => session.do(play, false);
$("#undo").onclick = () => session.do(() => draft.undo());
$("#redo").onclick = () => session.do(() => draft.redo());
addEventListener("keydown", (event) => {
  if (
    event.key.toLowerCase() !== "z" ||
    !(event.ctrlKey || event.metaKey) ||
    hit(event, "#inspector :is(input, textarea)")
  )
    return;
  event.preventDefault();
  $(event.shiftKey ? "#redo" : "#undo").click();
});
addEventListener("beforeunload", (event) => draft.isSaved || event.preventDefault());
session.do(() => {});
