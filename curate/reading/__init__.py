"""Bytes to text records that know their file and line."""

from curate.reading.files import read_bytes, read_table, read_tables, read_text
from curate.reading.table import Table

__all__ = ["Table", "read_bytes", "read_table", "read_tables", "read_text"]
