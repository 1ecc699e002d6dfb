// Control's timeline of injects.

import { call, chair } from "../net/http";
import { $, all, find } from "../shared/dom";
import { showFrame } from "../shared/frames";
import { keepDrawn } from "./drawn-panels";
import { moment } from "./slider";

export function setUpInjects() {
  if (!find("#injects")) return;
  const search = $<HTMLInputElement>("#find-inject");

  function sift() {
    const words = search.value.trim().toLowerCase();
    for (const row of all("#injects .inject")) row.hidden = !row.textContent.toLowerCase().includes(words);
  }

  search.oninput = sift;
  keepDrawn("injects", async () => {
    const isFirst = !find("#injects > *");
    const { html } = await call<{ html: string }>("GET", chair("timeline", { at: moment() ?? "" }));
    showFrame({ injects: [html] });
    sift();
    if (isFirst) find("#injects .scheduled")?.scrollIntoView({ block: "center" });
  });
}
