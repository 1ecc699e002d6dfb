// 150 pieces on a grid. A move shifts one of them, and rolls a die for a hit.

const { CreateGameReducer, InitializeGame, ProcessGameConfig, createMatch } = require("boardgame.io/internal");
const { Master } = require("boardgame.io/master");
const { FlatFile } = require("boardgame.io/server");

const MOVES = Number(process.argv[2]);
const TIMED = Math.min(200, MOVES);

const piece = (id) => ({ id, owner: id % 2, kind: "infantry", place: id, hits: 0 });
const game = ProcessGameConfig({
  name: "skirmish",
  setup: () => ({ pieces: Array.from({ length: 150 }, (_, id) => piece(id)) }),
  turn: { maxMoves: 5 },
  moves: {
    march({ G, random }, id, place) {
      G.pieces[id].place = place;
      if (random.D6() === 6) G.pieces[id].hits += 1;
    },
  },
});

function move(n) {
  const playerID = String(Math.floor(n / 5) % 2);
  return { type: "MAKE_MOVE", payload: { type: "march", args: [n % 150, n % 400], playerID } };
}

function replayed() {
  const reduce = CreateGameReducer({ game });
  let state = InitializeGame({ game, numPlayers: 2 });
  const began = performance.now();
  for (let n = 0; n < MOVES; n++) state = reduce(state, move(n));
  if (state._stateID !== MOVES) throw new Error("A move was refused");
  return (1000 * MOVES) / (performance.now() - began);
}

/** Straight into its master, with no network in between. */
async function served() {
  const store = new FlatFile({ dir: "store", logging: false });
  await store.connect();
  await store.createMatch("match", createMatch({ game, numPlayers: 2 }));
  const master = new Master(game, store, { send() {}, sendAll() {} });
  let began;
  for (let n = 0; n < MOVES; n++) {
    if (n === MOVES - TIMED) began = performance.now();
    await master.onUpdate(move(n), n, "match", move(n).payload.playerID);
  }
  const rate = (1000 * TIMED) / (performance.now() - began);
  const { state } = await store.fetch("match", { state: true });
  if (state._stateID !== MOVES) throw new Error("A move was refused");
  return rate;
}

async function main() {
  const [, median] = [replayed(), replayed(), replayed()].sort((a, b) => a - b);
  const asked = process.argv[3] === "serve" ? { served: await served() } : {};
  console.log(JSON.stringify({ replayed: median, ...asked }));
  process.exit();
}

main();
