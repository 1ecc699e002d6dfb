// Draws the coding page: the text in hand, its tags, and the codebook.

import { $, all, button, h, hintLine } from "../shared/dom";
import { marked, quoteOf, showText, type Tag, type Tags } from "./passages";

export type Code = { id: string; name: string; definition: string };
export type Play = { game: string; name: string; coded: number; to_reconcile: number };
export type Text = {
  event: number;
  kind: string;
  seat: string;
  turn: number;
  text: string;
  tags: Tags;
  needs_reading: boolean;
  is_reconciled: boolean;
  coders: Record<string, Tag[]>;
  awaits_reconciling: boolean;
};
type Agreement = { code: string | null; alpha: number | null; texts: number; disputed: number };

/** The letters that do nothing else. */
export const CODE_KEYS = [..."1234567890abcefghilmopqrtvwxyz"];
export const CODER_KEYS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];

const sentence = (id: string) => id[0].toUpperCase() + id.slice(1).replaceAll("-", " ");

export const codersOf = ({ coders }: Text) =>
  Object.entries(coders).sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }));

export class CodingView {
  constructor(
    readonly codebook: Code[],
    readonly reconciles: boolean,
    readonly on: { code(id: string): void; tags(tags: Tag[]): void },
  ) {
    const row = ({ id, name, definition }: Code, index: number) => {
      const key = CODE_KEYS[index] && h("kbd", {}, CODE_KEYS[index].toUpperCase());
      const meaning = h("span", { className: "hint", dir: "auto" }, definition);
      const tagger = button([key, h("b", { dir: "auto" }, name), meaning], () => on.code(id));
      tagger.dataset.code = id;
      return h("li", {}, tagger);
    };
    $("#codes").replaceChildren(...codebook.map(row));
    $("#find-code").hidden = codebook.length <= 8;
  }

  showPlays(plays: Play[], current: Play) {
    const told = ({ name, coded, to_reconcile }: Play) =>
      `${name} · ${coded} read${this.reconciles && to_reconcile ? `, ${to_reconcile} disputed` : ""}`;
    const options = plays.map((play) => h("option", { value: play.game, selected: play === current }, told(play)));
    $("#play-to-code").replaceChildren(...options);
  }

  show(texts: Text[], place: number, read: number) {
    const [text, before] = [texts.at(place), texts[place - 1]];
    Object.assign($("#done"), { max: texts.length || 1, value: read });
    $("#count").textContent = `${read} of ${texts.length} read`;
    $("#before").textContent = before ? `Before it, ${before.seat}: ${before.text}` : "";
    $("#about").replaceChildren(...(text ? this.#about(text, place) : ["Nothing was written in this play."]));
    showText(text?.text ?? "", text?.tags ?? []);
    $("#tags").replaceChildren(...(text ? this.#tags(text) : []));
    for (const tagger of all("[data-code]")) {
      tagger.setAttribute(
        "aria-pressed",
        String(Boolean(text?.tags?.some(({ code }) => code === tagger.dataset.code))),
      );
    }
  }

  showAgreement(place: HTMLElement, agreement: Agreement[]) {
    const row = (cell: "th" | "td", ...words: string[]) =>
      h("tr", {}, ...words.map((each) => h(cell, { dir: "auto" }, each)));
    const rows = agreement.map(({ code, alpha, texts, disputed }) =>
      row(
        "td",
        code ? this.#nameOf(code) : "All codes",
        alpha?.toFixed(3).replace("-", "−") ?? "–",
        `${texts}`,
        `${disputed}`,
      ),
    );
    place.replaceChildren(
      h("table", {}, row("th", "Code", "Alpha", "Read twice", "They differ on"), rows),
      hintLine("It is for what the coders said apart. Rely on 0.8 and above, and on nothing below 0.667."),
    );
  }

  #nameOf(code: string) {
    return this.codebook.find(({ id }) => id === code)?.name ?? code;
  }

  #about({ seat, kind, turn, is_reconciled, awaits_reconciling }: Text, place: number) {
    const standing = is_reconciled ? "Reconciled" : awaits_reconciling && "Disputed";
    return [
      h("bdi", {}, seat),
      h("span", { className: "hint" }, `${sentence(kind)} in turn ${turn} · text ${place + 1}`),
      ...(standing ? [h("span", { className: `tag ${is_reconciled ? "live" : "warning"}` }, standing)] : []),
    ];
  }

  #tags(text: Text) {
    const [own, isFixed] = [text.tags, text.is_reconciled && !this.reconciles];
    const takeOff = (tag: Tag) => this.on.tags((own ?? []).filter((each) => each !== tag));
    const remover = (tag: Tag) =>
      !isFixed && button("✕", () => takeOff(tag), "quiet", `Take off ${this.#nameOf(tag.code)}`);
    const columns = codersOf(text).map(([coder, tags], index) => {
      const key = CODER_KEYS[index] && h("kbd", {}, `Shift ${CODER_KEYS[index]}`);
      const take = button([`Take ${coder.replace("-", " ")}'s`, key], () => this.on.tags(tags));
      const passages =
        tags.some(({ start }) => start != null) && h("p", { dir: "auto", className: "hint" }, marked(text.text, tags));
      return h(
        "section",
        {},
        h("h2", { className: "eyebrow" }, sentence(coder)),
        this.#list(text, tags),
        passages,
        take,
      );
    });
    const unread = this.reconciles ? "Nothing is settled yet." : "You have not coded this yet.";
    return [
      h("div", { className: "coders" }, columns),
      h("h2", { className: "eyebrow" }, this.reconciles ? "Agreed" : "Your tags"),
      own ? this.#list(text, own, remover) : hintLine(unread),
    ];
  }

  #list({ text }: Text, tags: Tag[], beside?: (tag: Tag) => HTMLElement | false) {
    const row = (tag: Tag) => {
      const quote = quoteOf(text, tag);
      const where = quote ? h("q", { dir: "auto" }, quote) : h("span", { className: "hint" }, "the whole text");
      return h("li", {}, h("bdi", { className: "tag live" }, this.#nameOf(tag.code)), " ", where, beside?.(tag));
    };
    return tags.length ? h("ul", {}, tags.map(row)) : h("p", {}, "No code applies.");
  }
}
