import { onUpload } from "../net/uploads";
import { $, h } from "../shared/dom";

onUpload<{ id: string; rows: number; remarks: string[] }>(
  $("#paper"),
  "/v1/uploads/paper-games",
  ({ id, rows, remarks }) => {
    $("#imported").replaceChildren(
      h("h2", {}, `Imported ${rows} rows`),
      h(
        "ul",
        { className: "bullets" },
        remarks.map((remark) => h("li", {}, remark)),
      ),
      h("a", { href: `/games/${id}/analyst` }, "Open the game"),
    );
  },
);
