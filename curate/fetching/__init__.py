"""Published editions, downloaded from pinned addresses, checked and cached."""

from curate.fetching.cache import Fetched, catalogue, fetch

__all__ = ["Fetched", "catalogue", "fetch"]
