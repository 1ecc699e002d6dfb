// Checks that dice and cards follow from their seed, or from a shared secret and numbers.

import { canonical, demand, digest, hex, mac, tagged } from "./hashes";
import type { Data, GameEvent } from "./tree";

export const isDraw = ({ type }: GameEvent) => type === "DiceRolled" || type === "CardDrawn";

export function checkDraw({ n, data }: GameEvent, key: Uint8Array) {
  const pick = (i: number, among: number) =>
    Number(BigInt(`0x${hex(mac(key, canonical([data.stream, data.first + i])))}`) % BigInt(among));
  const holds = data.faces
    ? !data.total && data.faces.every((face: number, i: number) => face === pick(i, data.sides) + 1)
    : data.card === data.remaining[pick(0, data.remaining.length)];
  demand(holds, `The dice or the card of event ${n} are not those that were due.`);
}

/** Give it each event in turn, from event `after` on. */
export class SharedDice {
  checked = 0;
  private calls = new Map<number, Data>();
  private keys = new Map<number, Uint8Array>();
  private shown = new Set<string>();

  constructor(private after = 0) {}

  /** Gives the pledges that the event says were never opened. */
  take(event: GameEvent): Data[] {
    const { n, type, cause, data } = event;
    if (type === "DiceCalled") this.calls.set(n, data);
    if (type === "DiceRevealed") return this.reveal(n, data);
    if (isDraw(event) && data.shared) {
      const key = this.keys.get(data.shared);
      demand(key && data.shared === cause + 1, `Event ${n} names shared dice that its command did not reveal.`);
      checkDraw(event, key);
      this.checked++;
    }
    return [];
  }

  private reveal(n: number, { call, secret, numbers = [] }: Data) {
    this.keys.set(n, mac(secret, tagged("shared", canonical(numbers))));
    if (call <= this.after) return [];
    const { commitment, pledges = [] } = this.calls.get(call) ?? {};
    const opens = (number: string | null, i: number) =>
      number === null ||
      (digest("number", number) === pledges[i].hash && !this.shown.has(number) && this.shown.add(number));
    const holds = commitment === digest("secret", secret) && numbers.length === pledges.length && numbers.every(opens);
    demand(holds, `Event ${n} does not show the secret and the numbers that were called.`);
    return pledges.filter((_: Data, i: number) => numbers[i] === null);
  }
}
