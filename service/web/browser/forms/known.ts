import type { News } from "../net/news";

/** The pieces and cards that this seat can see, by id. The live page keeps it up to date. */
export const known: Pick<News, "pieces" | "cards"> = { pieces: {}, cards: {} };
