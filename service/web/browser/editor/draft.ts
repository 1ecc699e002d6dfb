// A scenario's files while they are being edited. Whatever the editor doesn't touch is kept, comments and all.

import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { type Document, parseDocument } from "yaml";
import { Refusal } from "../net/http";

type Files = Record<string, Uint8Array>;

const MAIN = "scenario.yaml";
const BLANK = `name: A new scenario
ruleset: matrix
seats:
  - {name: Blue, colour: "#2456a6"}
  - {name: Red, colour: "#b3261e"}
map:
  kind: zones
  width: 1200
  height: 800
`;
const isYaml = (name: string) => /\.ya?ml$/i.test(name);
const written = (yaml: Document) => yaml.toString({ lineWidth: 120, flowCollectionPadding: false });

export class Draft {
  #files: Files = { [MAIN]: strToU8(BLANK) };
  #saved = this.#files;
  readonly past: Files[] = [];
  readonly future: Files[] = [];

  get isSaved() {
    return this.#files === this.#saved;
  }

  /** One file, or else a zip of them all. */
  get file() {
    const [first, ...others] = Object.entries(this.#files);
    const [name, bytes] = others.length ? ["scenario.zip", zipSync(this.#files, { level: 0 })] : first;
    return new File([bytes as Uint8Array<ArrayBuffer>], name);
  }

  markSaved() {
    this.#saved = this.#files;
  }

  async open(chosen: File[]) {
    const files: Files = {};
    for (const file of chosen) {
      const bytes = new Uint8Array(await file.arrayBuffer());
      Object.assign(files, /\.zip$/i.test(file.name) ? unzipSync(bytes) : { [file.name]: bytes });
    }
    const names = Object.keys(files).filter((name) => !name.endsWith("/") && !name.startsWith("__MACOSX"));
    const yamls = names.filter(isYaml).sort((one, other) => one.length - other.length);
    const main = yamls.find((name) => name.endsWith(MAIN)) ?? (yamls.length === 1 ? yamls[0] : undefined);
    if (!main) throw new Refusal({ detail: `Choose a ${MAIN} with the files that it uses, or a zip of its folder.` });
    const folder = main.slice(0, main.lastIndexOf("/") + 1);
    const within = names.filter((name) => name.startsWith(folder));
    this.#become(
      Object.fromEntries(within.map((name) => [name === main ? MAIN : name.slice(folder.length), files[name]])),
    );
    this.markSaved();
  }

  /** `change` is given the main file and those that it includes. `added` are new files beside them. */
  edit(change: (documents: Document[]) => void, added: Files = {}) {
    const main = this.#parse(MAIN);
    const included = [main.toJS()?.include ?? []].flat().filter((name) => name in this.#files);
    const documents = new Map([[MAIN, main], ...included.map((name) => [name, this.#parse(name)] as const)]);
    const before = [...documents.values()].map(written);
    change([...documents.values()]);
    const changed = [...documents].filter(([, yaml], index) => written(yaml) !== before[index]);
    this.#become({
      ...this.#files,
      ...added,
      ...Object.fromEntries(changed.map(([name, yaml]) => [name, strToU8(written(yaml))])),
    });
  }

  undo() {
    this.#step(this.past, this.future);
  }

  redo() {
    this.#step(this.future, this.past);
  }

  #step(from: Files[], to: Files[]) {
    const files = from.pop();
    if (!files) return;
    to.push(this.#files);
    this.#files = files;
  }

  #become(files: Files) {
    this.past.push(this.#files);
    this.future.length = 0;
    this.#files = files;
  }

  /** Every value is read as text, so that a hex such as 0407 is written back as it was. */
  #parse(name: string): Document {
    const text = strFromU8(this.#files[name]);
    if (text.includes("\uFFFD"))
      throw new Refusal({ detail: `Save ${name} as UTF-8, and then it can be changed here.` });
    const yaml = parseDocument(text, { schema: "failsafe", customTags: ["null"] });
    if (yaml.errors.length)
      throw new Refusal({ detail: `${name} can't be changed until it is mended: ${yaml.errors[0].message}` });
    return yaml;
  }
}
