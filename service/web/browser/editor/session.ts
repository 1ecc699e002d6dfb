// What the parts of the editor share: the draft, what the server last made of it, and what is selected.

import { call, messageOf, persist } from "../net/http";
import { Changes, type Section, type Thing } from "./changes";
import { Draft } from "./draft";

type Finding = { where: string; message: string };
type Read = Record<Exclude<Section, "places">, Thing[]> & {
  name: string;
  map: { kind: string; width: number; height: number; places: Thing[] };
};
type Checked = { problems: Finding[]; warnings: Finding[]; scenario?: Read; board?: string };

export class Session {
  readonly draft = new Draft();
  /** While the files have a problem, `scenario` and `board` are the last that had none. */
  checked: Checked = { problems: [], warnings: [] };
  /** By its position, since its id may change with its name. */
  selected?: [Section, number];
  onChange = (_isSelectionNew: boolean) => {};
  #queue = Promise.resolve();

  things(section: Section) {
    return (section === "places" ? this.checked.scenario?.map.places : this.checked.scenario?.[section]) ?? [];
  }

  get thing() {
    return this.selected && this.things(this.selected[0])[this.selected[1]];
  }

  get form() {
    const form = new FormData();
    form.append("files", this.draft.file);
    return form;
  }

  select(section?: Section, id?: string) {
    const index = section ? this.things(section).findIndex((thing) => thing.id === id) : -1;
    this.selected = section && index >= 0 ? [section, index] : undefined;
    this.onChange(true);
  }

  /** One at a time, so that each starts from what the one before came to. */
  do(work: () => unknown, isSelectionNew = true) {
    this.#queue = this.#queue.then(async () => {
      try {
        await work();
        this.checked = { ...this.checked, ...(await persist(() => call<Checked>("POST", "/editor/check", this.form))) };
      } catch (error) {
        this.checked.problems = [{ where: "", message: messageOf(error) }];
      }
      this.onChange(isSelectionNew);
    });
    return this.#queue;
  }

  change(change: (changes: Changes) => void, isSelectionNew = false) {
    return this.do(() => this.draft.edit((documents) => change(new Changes(documents))), isSelectionNew);
  }

  /** It gets a name that nothing else has, and is selected. */
  add(section: Section, word: string, values: (changes: Changes) => object = () => ({})) {
    return this.change((changes) => {
      const names = this.things(section).map(({ name }) => name);
      let number = names.length + 1;
      while (names.includes(`${word} ${number}`)) number++;
      changes.add(section, { name: `${word} ${number}`, ...values(changes) });
      this.selected = [section, names.length];
    }, true);
  }

  /** How the files should name a place, which may be a hex or a point. */
  placeReference(changes: Changes, id: string) {
    const place = this.things("places").find((each) => each.id === id);
    return place ? changes.reference("places", place) : id;
  }
}
