// Small helpers for the page. Text always goes in as text.

export const $ = (selector) => document.querySelector(selector);

export const setup = JSON.parse($("#setup")?.textContent ?? "{}");

// Every page's script imports this, and wires its controls up before any click can be handled.
document.body.inert = false;

export function h(tag, properties = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (value === undefined) continue;
    if (name.includes("-") || name === "role") node.setAttribute(name, value);
    else node[name] = value;
  }
  node.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

export function button(label, onclick, className = "") {
  return h("button", { type: "button", onclick, className }, label);
}

const shown = new Map();

/** Put in the pieces of HTML that the server drew, leaving open whatever the reader had opened. */
export function showFrame(frame) {
  for (const [slot, html] of Object.entries(frame)) {
    const node = document.getElementById(slot);
    if (!node || shown.get(slot) === html) continue;
    const folds = () => [...node.querySelectorAll("details[data-key]")];
    const wasOpen = new Map(folds().map((fold) => [fold.dataset.key, fold.open]));
    node.innerHTML = html;
    for (const fold of folds()) fold.open = wasOpen.get(fold.dataset.key) ?? fold.open;
    shown.set(slot, html);
  }
}

/** What this device remembers. It may be full or switched off, and the page works anyway. */
export const kept = {
  get(key) {
    try {
      return JSON.parse(localStorage.getItem(key)) ?? undefined;
    } catch {
      return undefined;
    }
  },
  /** @type {(prefix: string) => string[]} */
  keys(prefix) {
    try {
      return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    } catch {
      return [];
    }
  },
  set(key, value) {
    try {
      if (value === undefined) localStorage.removeItem(key);
      else localStorage.setItem(key, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  },
};
