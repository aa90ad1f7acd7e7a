"""CSV. polars' own reader pads short rows in silence and knows no line numbers."""

import csv
import io
from collections import Counter

import polars as pl

from curate.codes import finding
from curate.errors import InputError
from curate.reading.table import Table

csv.field_size_limit(2**31 - 1)


def read_delimited(file: str, text: str) -> Table:
    reader = csv.reader(io.StringIO(text, newline=""), strict=True)
    header: list[str] = []
    rows, lines, damage = [], [], []
    while True:
        line = reader.line_num + 1
        try:
            row = next(reader)
        except StopIteration:
            break
        except csv.Error as error:
            cut = "end of data" in str(error)
            cause = "a quote is never closed; is the file cut off?" if cut else f"bad CSV: {error}"
            damage.append(finding("unreadable", cause, file=file, line=line))
            continue
        if not any(row):
            continue
        if not header:
            header = row
        elif len(row) == len(header):
            rows.append(row)
            lines.append(line)
        else:
            cause = f"the record has {len(row)} fields and the header has {len(header)}"
            cause += "; is it cut off?" if len(row) < len(header) else "; is a comma unquoted?"
            damage.append(finding("unreadable", cause, file=file, line=line))
    if repeated := [name for name, count in Counter(header).items() if count > 1]:
        raise InputError(f"{file}: the header has the column {repeated[0]!r} more than once")
    cells = pl.DataFrame(rows, schema=dict.fromkeys(header, pl.String), orient="row")
    return Table(file, cells, pl.Series(lines, dtype=pl.Int64), damage=tuple(damage))
