// Controls for an object with named members.

import { control, isComplete, marksOf, valueOf } from "./controls.js";
import { button, h } from "./dom.js";
import { grouped } from "./fields.js";

const SHORT_FORM = 3;
const NEVER_TUCKED = ["number", "flag", "spot"];

export function members(schema, context) {
  const required = schema.required ?? [];
  const kindOf = (name) => schema.properties[name]["x-kind"];
  const names = Object.keys(schema.properties);
  const isOneChoice = required.length === 1 && kindOf(required[0]) === "choice" && names.length <= SHORT_FORM;
  const decisive = context.submit && isOneChoice && required[0];
  names.sort((a, b) => (a === decisive) - (b === decisive));

  const made = new Map(
    names.map((name) => {
      const submit = name === decisive ? context.submit : undefined;
      return [name, control(schema.properties[name], { required: required.includes(name), submit })];
    }),
  );
  const all = [...made.values()];
  made.forEach((member, name) => (member.node.dataset.member = name));
  const mustShow = (name) => required.includes(name) || NEVER_TUCKED.includes(kindOf(name)) || made.get(name).readers;
  const isExtra = (name, index) => index >= SHORT_FORM && !mustShow(name);
  const extras = context.roomy || names.length <= SHORT_FORM + 1 ? [] : names.filter(isExtra);
  const drawer = tuckAway(extras.map((name) => [schema.properties[name], made.get(name)]));
  const nodes = [...all.map((member) => member.node), drawer.node];
  const node = context.bare ? h("div", {}, nodes) : grouped(schema, nodes);
  node.classList.add("members");
  node.classList.toggle("all-optional", !required.length);

  function blank() {
    const read = (name, member) => (required.includes(name) ? valueOf(member) : member.get());
    return Object.fromEntries([...made].map(([name, member]) => [name, read(name, member)]));
  }

  const get = () => (all.some((member) => member.get() !== undefined) ? blank() : undefined);
  const passesEmpty = () => all.length > 0 && !get() && required.every((name) => made.get(name).empty?.());

  return {
    node,
    get,
    empty: () => (passesEmpty() ? { name: schema["x-empty"], standIn: "Do nothing", value: blank() } : undefined),
    readers: all.find((member) => member.readers)?.readers,
    set(value) {
      made.forEach((member, name) => member.set(value?.[name]));
      drawer.openFilled();
    },
    blank,
    child: (name) => made.get(name),
    submits: all.some((member) => member.submits),
    isComplete: () => required.every((name) => isComplete(made.get(name))),
    ...(all.some((member) => member.click) && onTheMap(made, required, kindOf)),
  };
}

/** A long form shows its first few members, and a button for each of the rest. */
function tuckAway(extras) {
  const openers = extras.map(([schema, member]) => {
    const opener = button(`+ ${schema.title || schema.anyOf?.[0].title}`, () => show(true), "quiet");
    function show(isAskedFor) {
      [member.node.hidden, opener.hidden] = [false, true];
      if (isAskedFor) member.node.querySelector("input, select, textarea, button")?.focus();
    }
    opener.addEventListener("unfold", () => show(false));
    member.node.hidden = true;
    return { member, opener, show };
  });
  return {
    node: extras.length > 0 && h("div", { className: "drawer" }, openers.map(({ opener }) => opener)),
    openFilled: () => openers.forEach(({ member, show }) => member.get() !== undefined && show()),
  };
}

/** A click goes to the member last touched, or else to the first that still needs one. */
function onTheMap(made, required, kindOf) {
  const isWritten = required.some((name) => kindOf(name) === "text");
  const clickable = [...made].filter(([, member]) => member.click);
  let touched;
  for (const member of made.values()) member.node.addEventListener("focusin", () => (touched = member));

  function inTurn() {
    // Somebody who is writing an argument may only be looking at the map.
    const listens = ([name, member]) => member === touched || required.includes(name) || !(isWritten || member.node.hidden);
    const rank = ([, member]) => (member === touched ? -1 : Number(isComplete(member)));
    return clickable.filter(listens).sort((a, b) => rank(a) - rank(b));
  }

  function click(click) {
    for (const [name, member] of inTurn()) {
      const taken = member.click(click);
      if (!taken) continue;
      if (["piece", "place", "spot"].includes(kindOf(name))) touched = undefined;
      const isTheOrder = required.includes(name) && (made.size === 1 || kindOf(name) !== "place");
      return taken === "place" && !isTheOrder ? "item" : taken;
    }
    return false;
  }

  function marks() {
    const listening = inTurn().map(([, member]) => member);
    const pieces = listening.map((member) => member.marks().pieces).find((offered) => offered?.length);
    return { ...marksOf(listening[0], clickable.map(([, member]) => member)), pieces };
  }

  return { click, marks };
}

export function allocation(schema, context) {
  const shares = members(schema, { ...context, roomy: true });
  const left = h("output", { className: "hint" });
  function count() {
    const spent = Object.values(shares.blank()).reduce((sum, points) => sum + (points ?? 0), 0);
    left.textContent = `${schema["x-total"] - spent} of ${schema["x-total"]} left to share`;
  }
  shares.node.append(left);
  shares.node.addEventListener("input", count);
  count();
  return {
    ...shares,
    empty: undefined,
    set(value) {
      shares.set(value);
      count();
    },
  };
}
