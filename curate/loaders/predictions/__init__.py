"""Models' replies, in our own layout or in that of another harness."""

from curate.loaders.predictions.loading import Replies, load_replies

__all__ = ["Replies", "load_replies"]
