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

export const button = (label: Child, onclick: () => unknown, className = "") =>
  h("button", { type: "button", onclick, className }, label);

/** As `phone.css` has it. */
export const pressing = () => (matchMedia("(pointer: coarse)").matches ? "Tap" : "Click");

export const isPhone = () => matchMedia("(max-width: 899px)").matches;

/** Its keyboard is on the screen, and comes up with the focus. */
export const isTouched = () => matchMedia("(pointer: coarse)").matches;

export const isMotionWelcome = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;
