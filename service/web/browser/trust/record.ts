// Every check of a record but the replay, which needs the rules.

import { p256 } from "@noble/curves/nist.js";
import { checkDraw, isDraw, SharedDice } from "./dice";
import { canonical, demand, digest, Flaw, fromBase64, fromHex, hash, hex, mac, tagged } from "./hashes";
import { checkWhole, type Data, entriesIn, type GameEvent, isCosigned, type Line, opened, Tree } from "./tree";

export type Check = { name: string; result: "passed" | "failed" | "incomplete"; detail: string };

class CannotRun extends Error {}

function need(holds: unknown, otherwise: string) {
  if (!holds) throw new CannotRun(otherwise);
}

/** What the auditor has from elsewhere than the record. The last two are the texts of files. */
export type Trusted = { key: string; witness: string; receipts: string[]; register?: string };

export function checkRecord(text: string, { key, witness, receipts, register }: Trusted): Check[] {
  let record: RecordChecks | undefined;
  const format = run("Format and leaves", () => {
    record = new RecordChecks(text);
    return `${record.tree.size} events, in order. Each that is shown matches its leaf.`;
  });
  const read = record;
  if (!read) return [format];
  const checks = {
    Signature: () => read.signature(),
    Key: () => read.key(key),
    Receipts: () => read.receipts(receipts.flatMap(receiptsIn)),
    Commands: () => read.commands(),
    Dice: () => read.dice(),
    ...((read.header.version > 1 || witness || register) && { Register: () => read.register(witness, register) }),
    Completeness: () => read.completeness(),
  };
  return [format, ...Object.entries(checks).map(([name, check]) => run(name, check))];
}

function run(name: string, check: () => string): Check {
  try {
    return { name, result: "passed", detail: check() };
  } catch (error) {
    if (error instanceof CannotRun) return { name, result: "incomplete", detail: error.message };
    return { name, result: "failed", detail: error instanceof Flaw ? error.message : "The file is not well formed." };
  }
}

/** A list, or one to a line. Each may be a whole reply to a command. */
function receiptsIn(text: string): Data[] {
  const values = text.trim().split(/(?<=[\]}])\s*\n(?=[[{])/);
  return values.flatMap((value) => JSON.parse(value)).map((each) => each.receipt ?? each);
}

const isSigned = (device: Data, purpose: string, text: string, signature: string) =>
  p256.verify(fromBase64(signature), tagged(purpose, text), fromBase64(device.public), { lowS: false });

class RecordChecks {
  readonly tree = new Tree();
  readonly header: Data;
  private trailer: Data;
  private events: GameEvent[] = [];
  private leaves: string[] = [];
  /** The root before each command or branch, and at the end. */
  private roots = new Map<number, string>();

  constructor(text: string) {
    const lines = text.split("\n").flatMap((line) => (line.trim() ? [JSON.parse(line.trim())] : []));
    [this.header, this.trailer] = [lines.shift(), lines.pop()];
    demand(
      this.header.format === "whitecell-record" && [1, 2].includes(this.header.version),
      "This is not a record of format 1 or 2.",
    );
    demand(this.trailer.checkpoint, "The file stops before its checkpoint.");
    for (const line of lines as Line[]) {
      if (!line.event || line.event.cause === line.event.n) this.roots.set(this.tree.size, this.tree.root);
      this.tree.add(line);
      this.leaves.push(line.leaf);
      if (line.event) this.events.push(line.event);
    }
    this.roots.set(this.tree.size, this.tree.root);
  }

  private get isWhole() {
    return this.events.length === this.tree.size;
  }

  private get hasEnded() {
    return this.events.at(-1)?.type === "GameEnded";
  }

  signature() {
    const { size, root } = opened(this.trailer.checkpoint, this.header.key, this.header.game);
    demand(size === this.tree.size && root === this.tree.root, "The leaves do not give the root that was signed.");
    return "The checkpoint is signed, and covers exactly these events.";
  }

  key(given: string) {
    need(given.trim(), "Nothing says who signed this. Give the host's verifier key.");
    demand(given.trim() === this.header.key, "The record was signed with another key.");
    return "Signed with the key that you gave.";
  }

  receipts(receipts: Data[]) {
    const starts = this.events.filter(({ type }) => type === "GameCreated" || type === "GameBranched");
    for (const { checkpoint, entry } of receipts) {
      const place = starts.findIndex(({ data }) => checkpoint.startsWith(`whitecell/${data.game}\n`));
      demand(place >= 0, "A receipt is for another game.");
      const { size, root } = opened(checkpoint, this.header.key, starts[place]?.data.game);
      // An ancestor's receipt speaks only for the events that the branch inherited.
      const [n, left] = [entry.event.n, starts[place + 1]?.n ?? Number.POSITIVE_INFINITY];
      demand(n < left, `A receipt is for event ${n} of a game that this branch had already left.`);
      demand(size >= left || size <= this.tree.size, `A receipt covers ${size} events, so the record is cut short.`);
      demand(this.leaves[n - 1] === entry.leaf, `Event ${n} is not the one on its receipt.`);
      demand(size >= left || this.roots.get(size) === root, `A receipt covers another history of ${size} events.`);
    }
    return receipts.length ? `${receipts.length} honoured.` : "None were given.";
  }

  commands() {
    const devices = new Map<string, Data>();
    let [game, count] = ["", 0];
    for (const { n, type, data } of this.events) {
      if (type === "GameCreated" || type === "GameBranched") game = data.game;
      if (type === "KeyEnrolled") {
        demand(
          data.key === digest("key", data.public).slice(0, 32) && !devices.has(data.key),
          `Event ${n} is not a new key.`,
        );
        devices.set(data.key, { ...data, previous: "" });
      }
      for (const { seat, key, hash, signature } of (type === "DiceCalled" && data.pledges) || []) {
        const device = devices.get(key);
        demand(
          device && device.seat === seat && isSigned(device, "pledge", `${game} ${hash}`, signature),
          `A pledge in event ${n} is not its device's.`,
        );
      }
      if (type === "CommandGiven" && data.signed) {
        this.command(n, data, game, devices.get(data.signed.key));
        count++;
      }
    }
    demand(game === this.header.game, "The header and the events do not name the same game.");
    return `${count} are signed, with ${devices.size} devices' keys, on the history that came before.`;
  }

  private command(n: number, given: Data, game: string, device?: Data) {
    const { statement, signature } = given.signed;
    const said = JSON.parse(statement);
    const isOwn = device && device.seat === (given.entered_by ?? given.seat) && device.member === given.member;
    demand(isOwn && isSigned(device, "command", statement, signature), `Event ${n} was not signed by its sender.`);
    demand(said.game === game && said.seat === device.seat, `Event ${n} was signed for another game or seat.`);
    demand(
      said.size < n && this.roots.get(said.size) === said.root,
      `The device of event ${n} had seen another history.`,
    );
    demand(
      !this.isWhole || said.previous === device.previous,
      `A command of the same device is missing before event ${n}.`,
    );
    const isAsSigned = (name: string) =>
      !(name in said.command) || canonical(said.command[name]) === canonical(given.input[name]);
    demand(Object.keys(given.input).every(isAsSigned), `Event ${n} is not the command that was signed.`);
    device.previous = digest("command", statement);
  }

  dice() {
    const seeds = new Map<string, Uint8Array>(
      this.trailer.seeds.map((seed: string) => [hex(hash("whitecell/1/seed\0", fromHex(seed))), fromHex(seed)]),
    );
    const entropy = this.events.filter(({ type }) => type === "EntropyAdded").map(({ data }) => data.text);
    const [shared, keys] = [new SharedDice(), new Map<number, Uint8Array | undefined>()];
    let seeded = 0;
    for (const event of this.events) {
      const { n, data } = event;
      const seed = seeds.get(data.seed_commitment);
      if (data.seed_commitment) keys.set(n, seed && mac(seed, "whitecell/1/key\0", canonical(n === 1 ? entropy : [])));
      shared.take(event);
      if (!isDraw(event) || data.seed === null) continue;
      demand(keys.has(data.seed), `Event ${n} names a seed that had not been committed to.`);
      const key = keys.get(data.seed);
      if (key) checkDraw(event, key);
      seeded++;
    }
    need([...keys.values()].every(Boolean), "A seed is still sealed. Any shared dice hold.");
    return `${seeded} rolls and draws follow from the seed, and ${shared.checked} from shared secrets and numbers.`;
  }

  register(witness: string, whole?: string) {
    const { key, game } = this.header;
    const all = this.trailer.register ?? [];
    for (const { size, root } of entriesIn(all, key, game)) {
      demand(this.roots.get(size) === root, "The register has another history of this game.");
    }
    const trusted = witness ? all.filter(({ checkpoint }: Data) => isCosigned(checkpoint, witness)) : all;
    const kinds = entriesIn(trusted, key, game).map(({ kind }) => kind);
    const where = witness ? "a register that your witness has cosigned" : "the host's register";
    need(
      kinds.includes("started") && (kinds.includes("ended") || !this.hasEnded),
      `Nothing shows that the game is in ${where}.`,
    );
    return `The game is in ${where}.${whole ? this.amongThePlays(JSON.parse(whole)) : ""}`;
  }

  private amongThePlays(register: Data) {
    const earlier = this.trailer.register.map(({ checkpoint }: Data) => checkpoint);
    checkWhole(register, earlier, this.header.key);
    const entries: Data[] = register.entries;
    const own = entries.filter(({ game }) => game === this.header.game);
    const endings = new Set(own.filter(({ kind }) => kind === "ended").map(({ root }) => root));
    demand(endings.size < 2, "The register has more than one ending of this game.");
    const plays = entries.filter(({ kind, scenario }) => kind === "started" && scenario === own[0]?.scenario);
    return ` It is one of ${plays.length} plays and branches of its scenario in the register.`;
  }

  completeness() {
    need(this.isWhole, `${this.tree.size - this.events.length} events are hidden from this copy.`);
    need(this.hasEnded, "The game has not ended.");
    return "The game has ended, and no event is hidden.";
  }
}
