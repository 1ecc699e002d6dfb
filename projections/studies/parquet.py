"""The dataset as Parquet, with its dictionary inside."""

import io

import orjson
import pyarrow
from pyarrow import parquet

from projections.reports.rows import Sheet

_TYPES = {"number": pyarrow.float64(), "turn": pyarrow.int64(), "event": pyarrow.int64()}


def as_parquet(dataset: Sheet, dictionary: Sheet) -> bytes:
    columns = {
        name: pyarrow.array(
            [row[place] for row in dataset.rows], _TYPES.get(name, pyarrow.string())
        )
        for place, name in enumerate(dataset.columns)
    }
    columns["time"] = columns["time"].cast(pyarrow.timestamp("us", "UTC"))
    entries = [dict(zip(dictionary.columns, row, strict=True)) for row in dictionary.rows]
    file = io.BytesIO()
    parquet.write_table(
        pyarrow.table(columns, metadata={"dictionary": orjson.dumps(entries)}), file
    )
    return file.getvalue()
