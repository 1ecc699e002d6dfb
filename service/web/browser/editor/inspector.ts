// Beside the map: what is wrong, what is selected, and a list of everything.

import { labelled, type Option, select } from "../forms/fields";
import { $, button, buttonRow, h } from "../shared/dom";
import type { Changes, Section, Thing } from "./changes";
import type { Session } from "./session";

const TITLES: Record<Section, string> = { seats: "Seats", tracks: "Tracks", places: "Places", pieces: "Pieces" };
const TERRAINS = "open sea woods hill mountain town rough desert".split(" ");
const KINDS = "infantry mechanised armour artillery cavalry air helicopter naval submarine civilians bonus".split(" ");
const MOST_LISTED = 200;

export function showFindings({ checked: { problems, warnings } }: Session) {
  const findings = [...problems, ...warnings].map(({ where, message }) =>
    h("li", {}, message, " ", h("span", { className: "hint" }, where)),
  );
  const verdict = problems.length ? "It can't be played yet." : "It can be played.";
  $("#findings").replaceChildren(
    h("p", { className: problems.length ? "refusal" : "done" }, verdict),
    h("ul", { className: "bullets" }, findings),
  );
}

export function showContents(session: Session) {
  const middle = () =>
    [session.checked.scenario?.map.width ?? 0, session.checked.scenario?.map.height ?? 0].map((along) => along >> 1);
  const adders: Record<Section, () => unknown> = {
    seats: () => session.add("seats", "Team"),
    tracks: () => session.add("tracks", "Track", () => ({ start: 0, min: 0, max: 10 })),
    places: () => session.add("places", "Place", () => ({ at: middle() })),
    pieces: () => session.add("pieces", "Unit", () => ({ kind: "infantry" })),
  };
  const lists = (Object.keys(TITLES) as Section[]).flatMap((section) => {
    const chips = session
      .things(section)
      .slice(0, MOST_LISTED)
      .map(({ id, name }, index) =>
        button(name || id, () => session.select(section, session.things(section)[index].id)),
      );
    const add = button(`+ Add a ${section.slice(0, -1)}`, adders[section], "quiet");
    return [h("h2", { className: "eyebrow" }, TITLES[section]), h("div", { className: "chips" }, chips, add)];
  });
  // A check may come back in the middle of a click, which must still find its button.
  const contents = h("div", {}, lists);
  if (!contents.isEqualNode($("#contents").firstChild)) $("#contents").replaceChildren(contents);
}

/** With nothing selected, the scenario's own name. */
export function showSelected(session: Session) {
  const [{ thing }, [section] = []] = [session, session.selected];
  $("#chosen").hidden = false;
  if (!thing || !section) {
    const name = h("input", { value: session.checked.scenario?.name ?? "", dir: "auto" });
    name.onchange = () => session.change((changes) => changes.setKey(["name"], name.value));
    return $("#chosen").replaceChildren(labelled({ title: "Name of the scenario" }, name, { required: true }));
  }
  const remove = () =>
    session.change((changes) => changes.remove(section, session.thing ?? thing)).then(() => session.select());
  const buttons = buttonRow(
    button("Done", () => session.select()),
    button("Remove it", remove),
  );
  $("#chosen").replaceChildren(...fieldsOf(session, section, thing), buttons);
}

function fieldsOf(session: Session, section: Section, thing: Thing) {
  const position = session.selected?.[1] ?? 0;
  const current = () => session.things(section)[position];

  function field(
    title: string,
    key: string,
    input: HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement,
    read: (text: string, changes: Changes) => unknown = String,
  ) {
    input.value = String(thing[key] ?? "");
    input.onchange = () => {
      const text = input.value.trim();
      session.change((changes) => changes.amend(section, current(), { [key]: text ? read(text, changes) : undefined }));
    };
    return labelled({ title }, input, { required: true }, input.type === "number" ? "beside" : "");
  }

  const figure = (title: string, key: string) => field(title, key, h("input", { type: "number" }), Number);
  const oneOf = (title: string, key: string, words: string[]) =>
    field(title, key, select([...new Set([...words, String(thing[key])])].map((word) => [word, word])));

  function reference(title: string, key: string, to: Section) {
    const options = session.things(to).map(({ id, name }): Option => [id, name]);
    if (thing[key] && !options.some(([id]) => id === thing[key]))
      options.push([String(thing[key]), String(thing[key])]);
    return field(title, key, select(options, "None"), (id, changes) => {
      const other = session.things(to).find((each) => each.id === id);
      return other ? changes.reference(to, other) : id;
    });
  }

  function linker() {
    const others = session.things("places").filter((place) => place !== thing);
    const input = select(
      others.map(({ id, name }) => [id, `${thing.adjacent?.includes(id) ? "Part from" : "Link to"} ${name}`]),
    );
    input.onchange = () =>
      session.change((changes) => changes.toggleLink(current(), others[input.selectedIndex - 1]), true);
    return labelled({ title: "Links" }, input, { required: true });
  }

  const fields = {
    seats: () => [
      field("Colour", "colour", h("input", { type: "color" })),
      field("Secret brief", "brief", h("textarea", { rows: 4 })),
    ],
    tracks: () => [
      figure("Starts at", "start"),
      figure("Lowest", "min"),
      figure("Highest", "max"),
      reference("Owner", "owner", "seats"),
    ],
    places: () => [
      oneOf("Terrain", "terrain", TERRAINS),
      field("Position, across and down", "at", h("input"), (text) => text.split(/[ ,]+/).map(Number)),
      linker(),
    ],
    pieces: () => [
      oneOf("Kind", "kind", KINDS),
      reference("Owner", "owner", "seats"),
      reference("Place", "place", "places"),
    ],
  };
  return [field("Name", "name", h("input", { dir: "auto" })), ...fields[section]()];
}
