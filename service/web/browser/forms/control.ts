// What every control is.

import type { Click } from "../map/finding";
import type { Marks } from "../map/marks";
import type { Schema } from "./schema";

export type Shortcut = { label: string; value: unknown };
/** "place" may finish the answer. */
export type Taken = false | "place" | "piece" | "item";

export interface Control<Value = unknown> {
  node: HTMLElement;
  /** Undefined while it is empty. */
  get(): Value | undefined;
  set(value?: Value): void;
  /** Its answer when it is required and left empty. */
  blank?(): unknown;
  /** While nothing is filled in, if the rules would take that as an answer. `standIn` does for a missing name. */
  empty?(): { name?: string; standIn?: string; value: unknown } | undefined;
  /** For one step of a path, so that a refusal can go beside it. */
  child?(step: string): Control | undefined;
  /** It has buttons of its own that send the answer. */
  submits?: boolean;
  /** Whole answers that each get a button beside Send. */
  shortcuts?: Shortcut[];
  /** Who has been chosen to read the answer, in words. */
  readers?(): string | undefined;
  click?(click: Click): Taken;
  marks?(): Marks;
  isComplete?(): boolean;
  /** Nothing is filled in, though a kind may have been chosen. */
  isBlank?(): boolean;
  /** Without this, a shared draft has its value as a whole, and the latest change stands. */
  sync?(shared: Shared): void;
}

export type TextBox = HTMLInputElement | HTMLTextAreaElement;

/** One part of a draft that several people write. Each method passes changes both ways. */
export interface Shared {
  part(name: string): Shared;
  text(box: TextBox): void;
  value(control: Pick<Control, "get" | "set">): void;
  /** Takes the names of the rows that are here, and gives those that should be. */
  rows(own: string[]): string[];
}

export const sync = (made: Control, shared: Shared) => (made.sync ? made.sync(shared) : shared.value(made));

/** `submit` is given only where one choice is the whole answer. */
export type Context = { required?: boolean; bare?: boolean; roomy?: boolean; submit?: () => void };
/** A control that holds others is given this, to make them. */
export type Make = (schema: Schema, context: Context) => Control;

export const answerOf = (made: Control) => made.get() ?? made.blank?.();

export const isBlank = (made: Control) => made.isBlank?.() ?? made.get() === undefined;

export const isComplete = (made: Control) => made.isComplete?.() ?? made.get() !== undefined;

/** What the first of these controls offers, with what all of them have settled. */
export function marksOf(offering: Control | undefined, all: Control[]): Marks {
  const pooled = (key: keyof Marks) => [key, all.flatMap<unknown>((each) => each.marks?.()[key] ?? [])];
  return {
    ...offering?.marks?.(),
    ...Object.fromEntries((["chosen", "plans", "pins", "reaches", "routes"] as const).map(pooled)),
  };
}
