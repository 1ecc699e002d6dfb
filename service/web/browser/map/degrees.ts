// Points of a map of the globe, in degrees. `domain/geography.py` has the same arithmetic.

import { setup } from "../shared/setup";
import type { Point } from "./shapes";

const MICRODEGREES = 1e6;

/** With just enough decimals to lead back to the same point. Nothing, on any other map. */
export function inDegrees([x, y]: Point) {
  const { globe, width, height } = setup.measure;
  if (!globe) return undefined;
  const [across, down] = [(globe.east - globe.west) / width, (globe.north - globe.south) / height];
  const decimals = Math.ceil(Math.log10(MICRODEGREES / Math.min(across, down)));
  const written = (degrees: number, sides: string) => +Math.abs(degrees).toFixed(decimals) + sides[+(degrees < 0)];
  const east = (((globe.west + x * across) / MICRODEGREES + 540) % 360) - 180;
  return `${written((globe.north - y * down) / MICRODEGREES, "NS")} ${written(east, "EW")}`;
}

/** From decimal degrees. The server reads minutes and seconds too. */
export function fromDegrees(text: string): Point | undefined {
  const { globe, width, height } = setup.measure;
  const found = text.toUpperCase().match(/^([\d.]+)°? ?([NS]),? ?([\d.]+)°? ?([EW])$/);
  if (!globe || !found) return undefined;
  const signed = (figure: string, side: string) => Number(figure) * MICRODEGREES * ("SW".includes(side) ? -1 : 1);
  const [north, east] = [signed(found[1], found[2]), signed(found[3], found[4])];
  const eastwards = (east - globe.west + 720 * MICRODEGREES) % (360 * MICRODEGREES);
  const x = Math.round((width * eastwards) / (globe.east - globe.west));
  const y = Math.round((height * (globe.north - north)) / (globe.north - globe.south));
  return x <= width && y >= 0 && y <= height ? [x, y] : undefined;
}
