// The game's clock and every countdown. They count on from the server's last reading, by the server's time.

import { all, find, write } from "../shared/dom";

type Reading = { running: boolean; time: string; game: number; room: number; rate: number; starts_at: string };

const [MINUTE, DAY] = [60_000, 86_400_000];
const dated = new Intl.DateTimeFormat("en-US", { timeZone: "UTC", weekday: "short", month: "short" });
/** How far the server's time is ahead of this device's. */
let ahead = 0;

export function setTheTime(now: string) {
  ahead = Date.parse(now) - Date.now();
}

export function tick() {
  const face = find("#game-time");
  if (!face) return;
  const reading: Reading = JSON.parse(face.dataset.clock ?? "");
  const isMoving = reading.running && !document.body.matches(".past");
  const passed = isMoving ? Math.max(Date.now() + ahead - Date.parse(reading.time), 0) : 0;
  const [game, room] = [reading.game + passed * reading.rate, reading.room + passed];
  write(face, label(reading.starts_at, game));
  for (const node of all("[data-due]")) {
    const left = Number(node.dataset.due) - room;
    write(node, left < 0 ? `${span(-left)} late` : `${span(left)} left`);
    node.classList.toggle("is-near", left < MINUTE);
  }
  for (const node of all("[data-due-in-game]")) {
    const left = Math.max(Number(node.dataset.dueInGame) - game, 0) / reading.rate;
    write(node, left || reading.running ? `in ${span(left)}` : "once the clock runs");
  }
}

function span(milliseconds: number) {
  const seconds = Math.ceil(milliseconds / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return hours ? `${hours} h ${minutes} min` : `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

/** As `ClockSetUp.label` writes it. */
function label(startsAt: string, since: number) {
  const [date] = startsAt.match(/^\d{4}-\d\d-\d\d/) ?? [];
  const [, hour, minute] = startsAt.slice(date?.length).match(/(\d\d?)[:.h]?(\d\d)/) ?? [];
  const moment = new Date(Date.parse(date ?? "1970-01-01") + (60 * Number(hour) + Number(minute)) * MINUTE + since);
  const [time, days] = [moment.toISOString().slice(11, 16), Math.floor(moment.getTime() / DAY)];
  if (!date) return days ? `D+${days} ${time}` : time;
  const { weekday, month } = Object.fromEntries(dated.formatToParts(moment).map(({ type, value }) => [type, value]));
  return `${weekday} ${moment.getUTCDate()} ${month} ${time}`;
}

setInterval(tick, 250);
