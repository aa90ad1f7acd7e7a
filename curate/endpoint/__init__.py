"""Asking a model at an OpenAI-compatible endpoint."""

from curate.endpoint.cache import Cache
from curate.endpoint.client import Endpoint, Message, RefusedError, UnansweredError
from curate.endpoint.completions import Completion, well_formed
from curate.endpoint.workers import concurrently

__all__ = [
    "Cache",
    "Completion",
    "Endpoint",
    "Message",
    "RefusedError",
    "UnansweredError",
    "concurrently",
    "well_formed",
]
