// The checker that is one file, for an auditor with no Python and no network.

import { $, h } from "../shared/dom";
import { checkRecord } from "./record";

const VERDICTS = {
  failed: "Failed",
  incomplete: "Incomplete",
  passed: "Everything holds but the replay, which this page does not check",
};

$("form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const typed = (id: string) => $<HTMLInputElement>(id).value.trim();
  const texts = (id: string) => Promise.all(Array.from($<HTMLInputElement>(id).files ?? [], (file) => file.text()));
  const [[record = ""], receipts, [register]] = await Promise.all(["#record", "#receipts", "#register"].map(texts));
  const checks = checkRecord(record, { key: typed("#key"), witness: typed("#witness"), receipts, register });
  const worst = (["failed", "incomplete"] as const).find((result) => checks.some((each) => each.result === result));
  const rows = checks.map(({ name, result, detail }) =>
    h("tr", {}, h("th", { scope: "row" }, name), h("td", { className: result }, result), h("td", {}, detail)),
  );
  $("#findings").replaceChildren(
    h("h2", { className: worst ?? "passed" }, VERDICTS[worst ?? "passed"]),
    h("table", {}, rows),
  );
});
