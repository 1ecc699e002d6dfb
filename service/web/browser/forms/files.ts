// The control for attachments. Each is uploaded as it is chosen, and the answer only names it.

import { accepted, chair, messageOf } from "../net/http";
import { button, h, refusalLine } from "../shared/dom";
import type { Control } from "./control";
import { grouped } from "./fields";
import type { FilesSchema } from "./schema";

type Attachment = { name: string; sha256: string; size: number };

export function files(schema: FilesSchema): Control<Attachment[]> {
  const limit = `${schema["x-bytes"] / 1e6} MB`;
  const accept = schema["x-endings"].join();
  const input = h("input", { type: "file", multiple: true, accept, "aria-label": schema.title, onchange: attach });
  const [chips, fault] = [h("div", { className: "chips" }), refusalLine()];
  const description = `Pictures, PDFs and Office files, up to ${limit} each`;
  const node = grouped({ ...schema, description }, chips, input, fault);
  let attached: Attachment[] = [];

  function set(value: Attachment[] = []) {
    attached = value;
    const chip = (file: Attachment) => button(`${file.name} ✕`, () => set(value.filter((x) => x !== file)), "chip");
    chips.replaceChildren(...value.map(chip));
  }

  async function upload(file: File): Promise<Attachment> {
    if (file.size > schema["x-bytes"]) throw new Error(`It is larger than ${limit}.`);
    if (attached.length >= schema.maxItems) throw new Error(`There can be ${schema.maxItems} at most.`);
    return (await accepted(fetch(chair("api/files", { name: file.name }), { method: "PUT", body: file }))).json();
  }

  async function attach() {
    fault.textContent = "";
    input.setCustomValidity("Wait for the upload to finish.");
    for (const file of [...(input.files ?? [])]) {
      await upload(file).then(
        (uploaded) => set([...attached, uploaded]),
        (error) => fault.append(`${file.name} was not attached. ${messageOf(error)} `),
      );
    }
    input.value = "";
    input.setCustomValidity("");
    node.dispatchEvent(new Event("change", { bubbles: true }));
  }

  return { node, get: () => (attached.length ? attached : undefined), set, blank: () => [] };
}
