// What the server wrote into the page for its script.

import type { Schema } from "../forms/schema";

export const pageData = <T>(): T => JSON.parse(document.getElementById("setup")?.textContent ?? "{}");

/** The part of it that every page about a game has. */
export const setup = pageData<{
  game: string;
  seat: string;
  lookingAs?: string;
  member: { id: string; name: string } | null;
  may: "release" | "draft" | "read" | "record";
  standing: string;
  debrief: boolean;
  reelEvents: number;
  hasChosenSeed: boolean;
  forms: Record<string, Schema>;
  seats: Record<string, string>;
  places: Record<string, string>;
  measure: {
    kind: string;
    scale: number;
    unit: string;
    width: number;
    height: number;
    globe: Record<"west" | "south" | "east" | "north", number> | null;
  };
}>();
