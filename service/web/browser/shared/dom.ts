// Small helpers for the page. Text always goes in as text.

export type Child = Node | string | false | null | undefined | Child[];
type Tags = HTMLElementTagNameMap;
type Properties<Tag extends keyof Tags> = Partial<Tags[Tag]> & { [attribute: `${string}-${string}`]: unknown };

// Every page's script imports this, and wires its controls up before any click can be handled.
document.body.inert = false;

export const find = <T extends Element = HTMLElement>(selector: string, within: ParentNode = document) =>
  within.querySelector<T>(selector);

export const all = <T extends Element = HTMLElement>(selector: string, within: ParentNode = document) =>
  Array.from(within.querySelectorAll<T>(selector));

/** For what the page must have. */
export function $<T extends Element = HTMLElement>(selector: string, within?: ParentNode): T {
  const node = find<T>(selector, within);
  if (!node) throw new Error(`The page has no ${selector}`);
  return node;
}

/** What an event happened on, or inside. */
export const hit = <T extends Element = HTMLElement>({ target }: Event, selector: string) =>
  target instanceof Element ? target.closest<T>(selector) : null;

export const nodes = (child: Child): (Node | string)[] =>
  Array.isArray(child) ? child.flatMap(nodes) : child ? [child] : [];

export function h<Tag extends keyof Tags>(tag: Tag, properties?: Properties<Tag>, ...children: Child[]): Tags[Tag] {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(properties ?? {})) {
    if (value === undefined) continue;
    if (name.includes("-") || name === "role") node.setAttribute(name, String(value));
    else Object.assign(node, { [name]: value });
  }
  node.append(...nodes(children));
  return node;
}

export const button = (label: Child, onclick: () => unknown, className = "", spokenAs?: string) =>
  h("button", { type: "button", onclick, className, "aria-label": spokenAs }, label);

export const buttonRow = (...buttons: Child[]) => h("div", { className: "buttons" }, buttons);
export const hintLine = (...words: Child[]) => h("p", { className: "hint" }, words);
export const refusalLine = (words?: string) => h("p", { className: "refusal", role: "alert" }, words);

/** Words that are there already are left alone, or a screen reader would say them again. */
export const write = (node: Node, words: string) => node.textContent !== words && (node.textContent = words);

export const download = (file: Blob, name: string) =>
  h("a", { href: URL.createObjectURL(file), download: name }).click();

export const pressing = () => (isTouched() ? "Tap" : "Click");
/** As `phone.css` has it. */

export const isPhone = () => matchMedia("(max-width: 899px)").matches;

/** Its keyboard is on the screen, and comes up with the focus. */
export const isTouched = () => matchMedia("(pointer: coarse)").matches;

export const isMotionWelcome = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;
