// Controls for an object with named members.

import type { Click } from "../map/finding";
import { button, h } from "../shared/dom";
import {
  answerOf,
  type Context,
  type Control,
  isBlank,
  isComplete,
  type Make,
  marksOf,
  sync,
  type Taken,
} from "./control";
import { grouped } from "./fields";
import type { AllocationSchema, MembersSchema, Schema } from "./schema";

type Members = Record<string, Control>;
type Named = [name: string, member: Control];

const SHORT_FORM = 3;
const NEVER_TUCKED = ["number", "flag", "spot"];

export function members(
  schema: MembersSchema | AllocationSchema,
  context: Context,
  make: Make,
): Control<Record<string, unknown>> {
  const required = schema.required ?? [];
  const kindOf = (name: string) => schema.properties[name]["x-kind"];
  const names = Object.keys(schema.properties);
  const isOneChoice = required.length === 1 && kindOf(required[0]) === "choice" && names.length <= SHORT_FORM;
  const decisive = context.submit && isOneChoice && required[0];
  names.sort((a, b) => Number(a === decisive) - Number(b === decisive));

  const made: Members = {};
  for (const name of names) {
    const submit = name === decisive ? context.submit : undefined;
    made[name] = make(schema.properties[name], { required: required.includes(name), submit, roomy: context.roomy });
    made[name].node.dataset.member = name;
  }
  const all = Object.values(made);
  const mustShow = (name: string) =>
    required.includes(name) || NEVER_TUCKED.includes(kindOf(name)) || made[name].readers;
  const isExtra = (name: string, index: number) => index >= SHORT_FORM && !mustShow(name);
  const extras = context.roomy || names.length <= SHORT_FORM + 1 ? [] : names.filter(isExtra);
  const drawer = tuckAway(extras.map((name) => [schema.properties[name], made[name]]));
  const nodes = [...all.map((member) => member.node), drawer.node];
  const node = context.bare ? h("div", {}, nodes) : grouped(schema, nodes);
  node.classList.add("members");
  node.classList.toggle("all-optional", !required.length);

  function blank() {
    const read = (name: string) => (required.includes(name) ? answerOf(made[name]) : made[name].get());
    return Object.fromEntries(names.map((name) => [name, read(name)]));
  }

  const get = () => (all.some((member) => member.get() !== undefined) ? blank() : undefined);
  const passesEmpty = () => all.length > 0 && !get() && required.every((name) => made[name].empty?.());

  return {
    node,
    get,
    empty: () => (passesEmpty() ? { name: schema["x-empty"], standIn: "Do nothing", value: blank() } : undefined),
    readers: all.find((member) => member.readers)?.readers,
    set(value) {
      for (const name of names) made[name].set(value?.[name]);
      drawer.openFilled();
    },
    sync(shared) {
      for (const name of names) sync(made[name], shared.part(name));
      drawer.openFilled();
    },
    blank,
    isBlank: () => all.length > 0 && all.every(isBlank),
    child: (name) => made[name],
    submits: all.some((member) => member.submits),
    isComplete: () => required.every((name) => isComplete(made[name])),
    ...(all.some((member) => member.click) && onTheMap(made, required, kindOf)),
  };
}

/** A long form shows its first few members, and a button for each of the rest. */
function tuckAway(extras: [Schema, Control][]) {
  const node = h("div", { className: "drawer" });
  const tucked = extras.map(([schema, member]) => {
    const title = schema.title || ("anyOf" in schema && schema.anyOf[0].title);
    const opener = node.appendChild(button(`+ ${title}`, () => show(true), "quiet"));
    function show(isAskedFor = false) {
      [member.node.hidden, opener.hidden] = [false, true];
      if (isAskedFor) member.node.querySelector<HTMLElement>("input, select, textarea, button")?.focus();
    }
    opener.addEventListener("unfold", () => show(false));
    member.node.hidden = true;
    return { member, show };
  });
  return {
    node: extras.length > 0 && node,
    openFilled: () => tucked.map(({ member, show }) => member.get() !== undefined && show()),
  };
}

/** A click goes to the member last touched, or else to the first that still needs one. */
function onTheMap(made: Members, required: string[], kindOf: (name: string) => string) {
  const isWritten = required.some((name) => kindOf(name) === "text");
  const clickable = Object.entries(made).filter(([, member]) => member.click);
  let touched: Control | undefined;
  for (const member of Object.values(made)) member.node.addEventListener("focusin", () => (touched = member));

  function inTurn() {
    // Somebody who is writing an argument may only be looking at the map.
    const listens = ([name, member]: Named) =>
      member === touched || required.includes(name) || !(isWritten || member.node.hidden);
    const rank = ([, member]: Named) => (member === touched ? -1 : Number(isComplete(member)));
    return clickable.filter(listens).sort((a, b) => rank(a) - rank(b));
  }

  function click(click: Click): Taken {
    for (const [name, member] of inTurn()) {
      const taken = member.click?.(click);
      if (!taken) continue;
      if (["piece", "place", "spot"].includes(kindOf(name))) touched = undefined;
      const isTheOrder = required.includes(name) && (Object.keys(made).length === 1 || kindOf(name) !== "place");
      return taken === "place" && !isTheOrder ? "item" : taken;
    }
    return false;
  }

  function marks() {
    const listening = inTurn().map(([, member]) => member);
    const pieces = listening.map((member) => member.marks?.().pieces).find((offered) => offered?.length);
    return {
      ...marksOf(
        listening[0],
        clickable.map(([, member]) => member),
      ),
      pieces,
    };
  }

  return { click, marks };
}
