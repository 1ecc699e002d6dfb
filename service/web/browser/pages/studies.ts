// The list of studies, and two of the ways to make one.

import { randomText } from "../net/http";
import { onUpload } from "../net/uploads";
import { $ } from "../shared/dom";
import { askFrom } from "../studies/api";

type Study = { id: string };

onUpload<Study>($("#upload"), "/v1/uploads/studies", ({ id }) => location.assign(`/studies/${id}/plan`));

const demo = $<HTMLButtonElement>("#demo button");
// Asked again after a cancellation, it carries on with the same study.
const key = randomText();
demo.onclick = async () => {
  const made = await askFrom<Study>(demo, $("#demo .working"), "POST", "/v1/demo-studies", undefined, key);
  if (made) location.assign(`/studies/${made.id}/findings`);
};
