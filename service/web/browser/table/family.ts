// The tree of a game's branches.

import { call, chair, persist } from "../net/http";
import { nameOf, type Relative } from "../net/relatives";
import { buttonRow, find, h, hintLine } from "../shared/dom";
import { setup } from "../shared/setup";
import { pin } from "./landmarks";

export async function showFamily() {
  const tree = find("#family");
  if (!tree) return;
  const family = await persist(() => call<Relative[]>("GET", chair("family")));
  const own = family.find(({ id }) => id === setup.game);
  const childrenOf = (id?: string) => family.filter(({ parent }) => (parent ?? undefined) === id);

  function branch(game: Relative): HTMLElement {
    const kin = game === own ? "This game" : game.id === own?.parent && "Its parent";
    const about = [kin, game.parent && game.name && `From event ${game.branched_at}`, game.ended ? "Ended" : "In play"];
    const links = game !== own && [
      h("a", { className: "button", href: `/games/${game.id}` }, "Open"),
      h("a", { className: "button", href: chair("beside", { with: game.id }), "data-icon": "beside" }, "Compare"),
    ];
    const card = h(
      "div",
      { className: "card", "aria-current": game === own || undefined },
      h("b", { dir: "auto" }, nameOf(game)),
      hintLine(about.filter(Boolean).join(" · ")),
      buttonRow(links),
    );
    return h("li", {}, card, h("ul", {}, childrenOf(game.id).map(branch)));
  }

  tree.replaceChildren(...childrenOf().map(branch));
  const forks = [...childrenOf(setup.game), ...(own?.parent ? [own] : [])];
  pin(
    "branch",
    forks.map((game) => ({ n: game.branched_at ?? 0, title: nameOf(game) })),
  );
}
