"""Write `schemas/` again after a change to the pandera models."""

from pathlib import Path

from curate.schemas.json_schema import json_schemas
from curate.schemas.manifest import pretty_json

FOLDER = Path(__file__).resolve().parent.parent / "schemas"

if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name, schema in json_schemas().items():
        (FOLDER / name).write_bytes(pretty_json(schema))
