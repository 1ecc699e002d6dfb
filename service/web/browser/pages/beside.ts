// Two moments, two seats' views or two games of one family, side by side.

import { listed } from "../map/finding";
import { drawSymbols } from "../map/symbols";
import { call, chair, messageOf } from "../net/http";
import { ask } from "../net/questions";
import { chairAt, lend, nameOf, type Relative } from "../net/relatives";
import { $, all, h } from "../shared/dom";
import { pageData } from "../shared/setup";

const setup = pageData<{ game: string; views: Record<string, string>; games: Relative[] }>();
const asked = new URLSearchParams(location.search);

class Pane {
  readonly node: HTMLElement;
  readonly game: HTMLSelectElement;
  #as: HTMLSelectElement;
  #at: HTMLInputElement;
  #chair!: Promise<string>;
  #isDrawing = false;

  constructor(selector: string, game: string, at?: string | null) {
    this.node = $(selector);
    [this.game, this.#as] = all<HTMLSelectElement>("select", this.node);
    this.#at = $("input", this.node);
    this.game.append(
      ...setup.games.map((each) => h("option", { value: each.id, selected: each.id === game }, nameOf(each))),
    );
    const views = Object.entries(setup.views).map(([value, name]) =>
      h("option", { value }, `As seen by ${name.replace(/^The /, "the ")}`),
    );
    this.#as.append(h("option", { value: "" }, "All that you may see"), ...views);
    this.#as.onchange = this.#at.oninput = () => this.#draw();
    this.game.onchange = () => {
      this.#open();
      compareGames();
    };
    this.#open(at);
  }

  #open(at?: string | null) {
    this.#at.max = String(setup.games.find(({ id }) => id === this.game.value)?.version);
    this.#at.value = at ?? this.#at.max;
    this.#chair = chairAt(this.game.value);
    this.#draw();
  }

  #query() {
    return new URLSearchParams({ at: this.#at.value, ...(this.#as.value && { as: this.#as.value }) });
  }

  /** One request at a time, however fast the slider is dragged. */
  async #draw() {
    if (this.#isDrawing) return;
    const [chair, query] = [this.#chair, this.#query()];
    let still: Record<string, string> = {};
    this.#isDrawing = true;
    try {
      still = await call("GET", `${await chair}/still?${query}`);
      Object.assign($(".moment", this.node), {
        href: `${await chair}?${query}`,
        textContent: `Event ${query.get("at")}`,
      });
      $(".refusal", this.node).textContent = "";
    } catch (error) {
      $(".refusal", this.node).textContent = messageOf(error);
    }
    this.#isDrawing = false;
    for (const slot of all("[data-shows]", this.node)) slot.innerHTML = still[slot.dataset.shows ?? ""] ?? "";
    drawSymbols(this.node);
    ringDifferences();
    if (chair !== this.#chair || String(query) !== String(this.#query())) this.#draw();
  }
}

/** What a counter or a track says, as statements that the other side may or may not make too. */
function statements(node: HTMLElement) {
  if (node.dataset.track) return [`${node.dataset.track} ${$("b", node).textContent}`];
  const descriptions = $("title", node).textContent.split("\n");
  return listed(node.dataset.pieces).map((piece, index) => `${piece} ${node.dataset.at} ${descriptions[index]}`);
}

function ringDifferences() {
  const sides = panes.map(({ node }) => all(".counter, .track", node));
  for (const [index, things] of sides.entries()) {
    const others = new Set(sides[1 - index].flatMap(statements));
    for (const thing of things)
      thing.classList.toggle("differs", others.size > 0 && !statements(thing).every(others.has, others));
  }
}

async function compareGames() {
  const [place, games] = [$("#comparison"), panes.map(({ game }) => game.value)];
  const others = games.filter((game) => game !== setup.game);
  place.replaceChildren();
  if (others.length !== 1) return;
  try {
    await lend(others[0], setup.game);
    await ask(place, "POST", chair("api/comparisons"), { game: others[0] });
  } catch (error) {
    place.replaceChildren(h("p", { className: "refusal" }, messageOf(error)));
  }
}

const panes = [new Pane("#left", setup.game, asked.get("at")), new Pane("#right", asked.get("with") ?? setup.game)];
compareGames();
