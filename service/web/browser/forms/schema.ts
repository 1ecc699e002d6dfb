// The JSON Schema of each kind of field, as `domain.engine` writes it.

import type { Reach } from "../map/marks";
import type { Area } from "../map/shapes";

export type Titled = {
  title?: string;
  description?: string;
  default?: unknown;
  "x-folded"?: boolean;
  /** An answer whose consequences are shown before it is given. */
  "x-preview"?: unknown;
};
type Kind<Name, Details = unknown> = Titled & { "x-kind": Name } & Details;
export type Labels = Record<string, string>;
type Shape = { properties: Record<string, Schema>; required?: string[]; "x-empty"?: string };
type Options = { enum: string[]; "x-labels": Labels; "x-odds"?: Record<string, Labels> };

export type TextSchema = Kind<"text", { maxLength?: number; examples?: string[]; "x-paragraphs"?: boolean }>;
export type NumberSchema = Kind<"number", { minimum: number; maximum: number; "x-die"?: boolean }>;
export type ScaleSchema = Kind<"scale", { "x-labels": Labels }>;
export type ForecastSchema = Kind<"forecast">;
export type ChoiceSchema = Kind<"choice" | "piece" | "place", Options & { "x-search"?: boolean; "x-public"?: boolean }>;
export type SpotSchema = Kind<"spot", { "x-area": Area; "x-labels"?: Labels; "x-reaches"?: Record<string, Reach> }>;
export type MoveSchema = Kind<"move", { "x-routes": Record<string, string[]>; properties: { pieces: ListSchema } }>;
export type MembersSchema = Kind<"form", Shape>;
export type AllocationSchema = Kind<"allocation", Shape & { "x-total": number }>;
export type MaybeSchema = Kind<"maybe", { anyOf: [Schema, Titled & { const?: unknown; type?: string }, Schema?] }>;
export type OneOfSchema = Kind<"one-of", { oneOf: (Titled & Partial<Shape> & { const?: string })[] }>;
export type FilesSchema = Kind<"files", { maxItems: number; "x-bytes": number; "x-endings": string[] }>;
export interface ListSchema<Item extends Schema = Schema> extends Titled {
  "x-kind": "list";
  items: Item;
  minItems: number;
  maxItems: number;
  uniqueItems?: boolean;
  "x-summarised"?: boolean;
  "x-titles"?: string[];
  "x-empty"?: string;
  "x-add"?: string;
  "x-route"?: boolean;
  "x-everybody"?: unknown;
}

export type Schema =
  | (Kind<"confirm"> | Kind<"flag"> | Kind<"settled"> | FilesSchema | TextSchema | NumberSchema | ChoiceSchema)
  | (ScaleSchema | ForecastSchema)
  | (SpotSchema | MoveSchema | MembersSchema | AllocationSchema | MaybeSchema | OneOfSchema | ListSchema);
