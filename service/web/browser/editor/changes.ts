// The changes that the editor makes to a scenario's YAML.

import { type Document, isMap, isScalar, isSeq, type Node, Scalar, visit, YAMLMap, YAMLSeq } from "yaml";
import type { Point } from "../map/shapes";
import { Refusal } from "../net/http";

export type Section = "seats" | "places" | "pieces" | "tracks";
/** As the server read it, with the id that it may have made from the name. */
export interface Thing {
  id: string;
  name: string;
  at?: Point;
  outline?: Point[];
  adjacent?: string[];
  [key: string]: unknown;
}
type Values = Record<string, unknown>;

const REFERENCES = ["place", "owner", "seen_by", "adjacent", "links"];
const isCalled = (node: unknown, { id, name }: Thing) => isScalar(node) && [id, name].includes(String(node.value));

/** Words that YAML would take for a number or a switch are quoted. */
function nodeOf(value: unknown): Node {
  if (Array.isArray(value)) return Object.assign(new YAMLSeq(), { flow: true, items: value.map(nodeOf) });
  const isDoubtful = typeof value === "string" && /^([^a-z]|(y|n|yes|no|on|off|true|false|null)$)/i.test(value);
  return Object.assign(new Scalar(String(value)), isDoubtful && { type: Scalar.QUOTE_DOUBLE });
}

export class Changes {
  constructor(readonly documents: Document[]) {}

  setKey(path: string[], value: unknown) {
    this.#holderOf(path).setIn(path, nodeOf(value));
  }

  add(section: Section, values: Values) {
    const item = Object.assign(new YAMLMap(), { flow: true });
    fill(item, values);
    this.#list(section).add(item);
    return item;
  }

  /** An undefined value takes its key out. What only an extended scenario has is amended by its id. */
  amend(section: Section, thing: Thing, values: Values) {
    const item = this.#itemOf(section, thing) ?? this.add(section, { id: thing.id });
    if (values.name) this.#rename(item, thing, String(values.name));
    fill(item, values);
  }

  remove(section: Section, thing: Thing) {
    const [list, item] = [this.#list(section), this.#itemOf(section, thing)];
    if (!item) throw new Refusal({ detail: `${thing.name} is not in these files, so it can't be removed here.` });
    list.items.splice(list.items.indexOf(item), 1);
    if (section !== "places") return;
    this.#cutLinks((one, other) => isCalled(one, thing) || isCalled(other, thing));
    const pieces = this.#holderOf(["pieces"]).get("pieces");
    for (const piece of isSeq(pieces) ? pieces.items.filter(isMap) : []) {
      if (isCalled(piece.get("place", true), thing)) piece.delete("place");
    }
  }

  /** How the files refer to it. */
  reference(section: Section, thing: Thing) {
    const list = this.#holderOf(pathOf(section)).getIn(pathOf(section));
    return isSeq(list) && this.#itemOf(section, thing)?.has("id") === false ? thing.name : thing.id;
  }

  /** Two places that are linked already are parted. */
  toggleLink(one: Thing, other: Thing) {
    const isIt = (a: unknown, b: unknown) => isCalled(a, one) && isCalled(b, other);
    if (one.adjacent?.includes(other.id)) this.#cutLinks((a, b) => isIt(a, b) || isIt(b, a));
    else this.#list("links").add(nodeOf([one, other].map((place) => this.reference("places", place))));
  }

  #cutLinks(isCut: (one: unknown, other: unknown) => boolean) {
    for (const place of this.#list("places").items.filter(isMap)) {
      const [own, adjacent] = [place.get("id", true) ?? place.get("name", true), place.get("adjacent")];
      if (isSeq(adjacent)) adjacent.items = adjacent.items.filter((other) => !isCut(own, other));
    }
    const links = this.#holderOf(pathOf("links")).getIn(pathOf("links"));
    if (!isSeq(links)) return;
    links.items = links.items.flatMap((route) => {
      if (!isSeq(route)) return [route];
      const stretches: unknown[][] = [];
      for (const [index, stop] of route.items.entries()) {
        if (index === 0 || isCut(route.items[index - 1], stop)) stretches.push([]);
        stretches.at(-1)?.push(stop);
      }
      if (stretches.length === 1) return [route];
      return stretches
        .filter((items) => items.length > 1)
        .map((items) => Object.assign(new YAMLSeq(), { flow: true, items }));
    });
  }

  /** Whatever refers to it by name follows. If anything uses the id that came from its name, that id stays. */
  #rename(item: YAMLMap, { id, name: old }: Thing, name: string) {
    for (const yaml of this.documents) {
      visit(yaml, {
        Scalar(_, node, ancestors) {
          const keys = ancestors.flatMap((each) => ("key" in each ? String(each.key) : []));
          if (node.value === old && REFERENCES.includes(keys.at(-1) ?? "")) return nodeOf(name);
          if (node.value === id && id !== old && !item.has("id")) item.set("id", nodeOf(id));
        },
      });
    }
  }

  #itemOf(section: Section, { id, name }: Thing) {
    const items = this.#list(section).items.filter(isMap);
    return items.find((item) => (item.has("id") ? item.get("id") === id : item.get("name") === name));
  }

  #holderOf(path: string[]) {
    const having = (keys: string[]) => this.documents.find((yaml) => yaml.hasIn(keys));
    return having(path) ?? having(path.slice(0, 1)) ?? this.documents[0];
  }

  #list(section: Section | "links") {
    const path = pathOf(section);
    const yaml = this.#holderOf(path);
    if (!yaml.getIn(path)) yaml.setIn(path, new YAMLSeq());
    const list = yaml.getIn(path);
    if (!isSeq(list)) throw new Refusal({ detail: `The ${section} come from another file. Change them there.` });
    return list;
  }
}

const pathOf = (section: Section | "links") =>
  section === "places" || section === "links" ? ["map", section] : [section];

function fill(item: YAMLMap, values: Values) {
  for (const [key, value] of Object.entries(values)) {
    if (value === undefined) item.delete(key);
    else item.set(key, nodeOf(value));
  }
}
