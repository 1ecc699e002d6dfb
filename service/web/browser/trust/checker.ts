// The checker that is one file, for an auditor with no Python and no network.

import { $, h } from "../shared/dom";
import { checkRecord } from "./record";

const VERDICTS = {
  failed: "Failed",
  incomplete: "Incomplete",
  passed: "Everything holds but the replay, which this page does not check",
};

document.documentElement.dataset.theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";

$("form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const typed = (id: string) => $<HTMLInputElement>(id).value.trim();
  const texts = (id: string) => Promise.all(Array.from($<HTMLInputElement>(id).files ?? [], (file) => file.text()));
  const [[record = ""], receipts, [register]] = await Promise.all(["#record", "#receipts", "#register"].map(texts));
  const checks = checkRecord(record, { key: typed("#key"), witness: typed("#witness"), receipts, register });
  const worst = (["failed", "incomplete"] as const).find((result) => checks.some((each) => each.result === result));
  const rows = checks.map(({ name, result, detail }) => {
    const tag = h("span", { className: `tag ${result}` }, result);
    return h("tr", {}, h("th", { scope: "row" }, name), h("td", {}, tag), h("td", {}, detail));
  });
  const verdict = worst ?? "passed";
  const table = h("table", { className: "findings" }, h("tbody", {}, rows));
  $("#findings").className = `card verdict ${verdict}`;
  $("#findings").replaceChildren(h("h2", {}, VERDICTS[verdict]), table);
  $("#findings").scrollIntoView({ block: "nearest" });
});
