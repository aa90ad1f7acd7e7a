"""Asking a model at an OpenAI-compatible endpoint."""

from curate.endpoint.cache import Cache
from curate.endpoint.client import Completion, Endpoint, Message, RefusedError
from curate.endpoint.workers import concurrently

__all__ = ["Cache", "Completion", "Endpoint", "Message", "RefusedError", "concurrently"]
