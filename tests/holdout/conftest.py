from functools import cache

import pytest

from curate.release import building


@pytest.fixture(scope="module", autouse=True)
def laws_proved_once():
    """These tests build many releases, and the laws do not depend on their items."""
    with pytest.MonkeyPatch.context() as patch:
        prove = cache(building.check_laws)
        patch.setattr(building, "check_laws", lambda kinds: prove(tuple(kinds)))
        yield
