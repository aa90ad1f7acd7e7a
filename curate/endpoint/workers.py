"""A few requests at a time, and a prompt stop."""

import time
from collections.abc import Callable, Generator, Sequence
from contextvars import ContextVar
from queue import Empty, SimpleQueue
from threading import Event, Thread
from typing import TypeVar

from curate import progress

T = TypeVar("T")
R = TypeVar("R")

_GRACE = 1.0
"""Seconds for which a stop waits for the requests under way, since they are paid for."""
_stop: ContextVar[Event] = ContextVar("stop")


class _StoppedError(Exception):
    """Unwinds a worker whose result nobody waits for."""


def pause(seconds: float) -> None:
    """Sleep. In a worker whose job has stopped, abandon the work instead."""
    if _stop.get(Event()).wait(seconds):
        raise _StoppedError


def concurrently(
    work: Callable[[T], R], units: Sequence[T], concurrency: int, label: str
) -> Generator[tuple[T, R]]:
    """Each unit with its result, as they finish. The first error stops the rest, and is raised."""
    waiting: SimpleQueue[T] = SimpleQueue()
    finished: SimpleQueue[tuple[T, R] | BaseException] = SimpleQueue()
    stop = Event()
    for unit in units:
        waiting.put(unit)
    # Daemons, because an executor's threads would hold the exit until every request timed out.
    workers = [
        Thread(target=_serve, args=(work, waiting, finished, stop), daemon=True)
        for _ in range(min(concurrency, len(units)))
    ]
    try:
        for worker in workers:
            worker.start()
        for _ in progress.track(units, label):
            outcome = _next(finished)
            if isinstance(outcome, BaseException):
                raise outcome
            yield outcome
    finally:
        stop.set()
        deadline = time.monotonic() + _GRACE
        for worker in filter(Thread.is_alive, workers):
            worker.join(max(0, deadline - time.monotonic()))


def _serve(
    work: Callable[[T], R],
    waiting: SimpleQueue[T],
    finished: SimpleQueue[tuple[T, R] | BaseException],
    stop: Event,
) -> None:
    _stop.set(stop)
    while not stop.is_set():
        try:
            unit = waiting.get_nowait()
        except Empty:
            return
        try:
            finished.put((unit, work(unit)))
        except BaseException as error:
            finished.put(error)
            stop.set()


def _next(queue: SimpleQueue[T]) -> T:
    """On Windows a wait without a timeout is deaf to Ctrl-C."""
    while True:
        try:
            return queue.get(timeout=0.2)
        except Empty:
            continue
