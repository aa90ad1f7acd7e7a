from tests.endpoint.server import server

__all__ = ["server"]
