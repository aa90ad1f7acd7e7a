import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def reference():
    """The folder that holds the published benchmarks under `data` and `vectors`."""
    folder = os.environ.get("CURATE_REFERENCE_DATA")
    if not folder or not (Path(folder) / "data").is_dir():
        pytest.skip("needs the published data: set CURATE_REFERENCE_DATA to its folder")
    return Path(folder).resolve()
