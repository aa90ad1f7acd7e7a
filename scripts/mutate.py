"""Mutation testing of the scorers and the reply parsers, on a copy of the project.

Usage: python scripts/mutate.py [FILE_OR_FOLDER ...] [--sample N] [--seed N] [--constants]

The mutations are mutmut's. Its runner forks, which polars does not survive, so here one process
swaps each mutant into the live function and runs the tests that call it. Needs a POSIX system.
"""

import argparse
import difflib
import gc
import io
import os
import random
import shutil
import signal
import sys
import tempfile
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from functools import cached_property
from importlib.util import cache_from_source
from pathlib import Path
from types import FrameType, FunctionType
from typing import Any

import libcst as cst
import pytest
from mutmut.mutation.mutators import mutation_operators

ROOT = Path(__file__).resolve().parent.parent
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["mutation"]
_MUTABLE = tuple(path.replace("/", ".") for path in SETTINGS["paths"])
PYTEST = ["-x", "--tb=native", "--assert=plain", "-p", "no:cacheprovider", "-p", "no:logging"]
SLOW_FIXTURES = {"reference", "sample_release", "cli"}

Place = tuple[str, str]
"""A file, and the qualified name of a function or method in it ("" outside any)."""


@dataclass(eq=False)
class Mutant:
    path: Path
    function: str
    module: cst.Module
    statement: Any
    node: cst.CSTNode
    replacement: cst.CSTNode

    @property
    def place(self) -> Place:
        return str(self.path.resolve()), self.function

    @cached_property
    def mutated(self) -> Any:
        return self.statement.deep_replace(self.node, self.replacement)

    def diff(self) -> str:
        old, new = (
            self.module.code_for_node(x).split("\n") for x in (self.statement, self.mutated)
        )
        changes = [line for line in difflib.unified_diff(old, new, n=0) if line[0] != "@"][2:]
        lines = (f"{line[0]} {line[1:].strip()}" for line in changes)
        return "\n".join([f"{self.path.as_posix()} {self.function}", *lines])


def mutants_of(path: Path) -> Iterator[Mutant]:
    module = cst.parse_module(path.read_text(encoding="utf-8"))
    for outer in module.body:
        is_class = isinstance(outer, cst.ClassDef)
        prefix = f"{outer.name.value}." if isinstance(outer, cst.ClassDef) else ""
        for statement in outer.body.children if is_class else [outer]:
            name = prefix + statement.name.value if isinstance(statement, cst.FunctionDef) else ""
            for node in code_in(statement):
                for node_type, _, operator in mutation_operators:
                    for replacement in operator(node) if isinstance(node, node_type) else ():
                        yield Mutant(path, name, module, statement, node, replacement)


def code_in(node: cst.CSTNode) -> Iterator[cst.CSTNode]:
    if not isinstance(node, cst.Annotation | cst.Decorator | cst.Import | cst.ImportFrom):
        yield node
        for child in node.children:
            yield from code_in(child)


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """A limit on processor time, so that a busy machine kills no mutant."""
    signal.signal(signal.SIGPROF, lambda *_: pytest.fail("timed out"))
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


@contextmanager
def calls() -> Iterator[set[Place]]:
    places: set[Place] = set()

    def record(frame: FrameType, event: str, argument: object) -> None:
        places.add((frame.f_code.co_filename, frame.f_code.co_qualname))

    sys.settrace(record)
    try:
        yield places
    finally:
        sys.settrace(None)


@contextmanager
def swapped(function: FunctionType, mutant: Mutant) -> Iterator[None]:
    definition = mutant.mutated.with_changes(decorators=())
    scope = dict(function.__globals__)
    source = "from __future__ import annotations\n" + mutant.module.code_for_node(definition)
    exec(source, scope)  # noqa: S102 (the project's own code)
    original = {a: getattr(function, a) for a in ("__code__", "__defaults__", "__kwdefaults__")}
    try:
        for attribute in original:
            setattr(function, attribute, getattr(scope[definition.name.value], attribute))
        yield
    finally:
        for attribute, value in original.items():
            setattr(function, attribute, value)


class FastTests:
    """A pytest plugin that leaves out the property tests and those that need a whole release."""

    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        items[:] = [
            item
            for item in items
            if not hasattr(item.obj, "hypothesis") and SLOW_FIXTURES.isdisjoint(item.fixturenames)
        ]


class Swapper(FastTests):
    """A pytest plugin that tries the mutants of functions without importing anything again."""

    def __init__(self, mutants: list[Mutant]) -> None:
        self.mutants = mutants
        self.killed: set[Mutant] = set()
        self.tried: set[Mutant] = set()
        self.called_at_import: set[Place] = set()
        self.caches: list[Any] = []
        self.failed = self.finished = False
        self.stopped_by = "pytest could not start"

    def pytest_keyboard_interrupt(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        self.stopped_by = excinfo.exconly()

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self.failed |= report.failed

    def passes(self, test: Any) -> bool:
        self.failed = False
        for cache in self.caches:
            cache.cache_clear()
        with time_limit(SETTINGS["timeout"]):
            # With the session as the next item, its fixtures are kept.
            test.ihook.pytest_runtest_protocol(item=test, nextitem=test.session)
        return not self.failed

    @pytest.hookimpl(wrapper=True)
    def pytest_collection(self) -> Any:
        with calls() as self.called_at_import:
            return (yield)

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        if session.testsfailed or not session.items:
            pytest.exit("the tests cannot be collected")
        session.config.pluginmanager.unregister(name="terminalreporter")
        session.config.option.maxfail = 0
        callers = self.callers(session.items)
        functions = {
            (f.__code__.co_filename, f.__code__.co_qualname): f
            for f in gc.get_objects()
            if type(f) is FunctionType
        }
        gc.freeze()
        for mutant in self.mutants:
            if mutant.place in functions and mutant.place not in self.called_at_import:
                self.attempt(mutant, functions[mutant.place], callers[mutant.place])
        self.finished = True
        return True

    def callers(self, tests: list[pytest.Item]) -> dict[Place, list[pytest.Item]]:
        self.caches = [
            value
            for name, module in list(sys.modules.items())
            if name.startswith(_MUTABLE)
            for value in vars(module).values()
            if hasattr(value, "cache_clear")
        ]
        callers = defaultdict(list)
        for test in tests:
            with calls() as places:
                if not self.passes(test):
                    pytest.exit(f"{test.nodeid} fails without any mutant")
            for place in places:
                callers[place].append(test)
        return callers

    def attempt(self, mutant: Mutant, function: FunctionType, tests: list[pytest.Item]) -> None:
        try:
            with swapped(function, mutant):
                killer = next((test for test in tests if not self.passes(test)), None)
        except (SyntaxError, NameError, TypeError, ValueError):
            return  # It cannot be defined out of its module, so it is tried by importing.
        self.tried.add(mutant)
        if killer:
            # Otherwise, what one mutant left in a cache could kill the next.
            if not self.passes(killer):
                pytest.exit(f"{killer.nodeid} still fails after this is undone:\n{mutant.diff()}")
            self.killed.add(mutant)
            tests.insert(0, tests.pop(tests.index(killer)))


def passes_afresh(mutant: Mutant) -> bool:
    for name in [name for name in sys.modules if name.split(".")[0] in ("curate", "tests")]:
        del sys.modules[name]
    nearest_first = sorted(SETTINGS["tests"], key=lambda tests: mutant.path.parts[1] not in tests)
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()), time_limit(60):
        return pytest.main([*PYTEST, *nearest_first], [FastTests()]) == pytest.ExitCode.OK


@contextmanager
def written(mutant: Mutant) -> Iterator[None]:
    def write(module: Any) -> None:
        mutant.path.write_text(module.code, encoding="utf-8")
        Path(cache_from_source(str(mutant.path))).unlink(missing_ok=True)

    write(mutant.module.deep_replace(mutant.node, mutant.replacement))
    try:
        yield
    finally:
        write(mutant.module)


def survivors_of(mutants: list[Mutant]) -> Iterator[Mutant]:
    swapper = Swapper(mutants)
    pytest.main([*PYTEST, "-qq", "--capture=sys", *SETTINGS["tests"]], [swapper])
    if not swapper.finished:
        sys.exit(f"The run was stopped: {swapper.stopped_by}")
    yield from (m for m in mutants if m in swapper.tried and m not in swapper.killed)
    rest = [mutant for mutant in mutants if mutant not in swapper.tried]
    if rest and not passes_afresh(rest[0]):
        sys.exit("The tests fail without any mutant when the package is imported again.")
    for mutant in rest:
        with written(mutant):
            if passes_afresh(mutant):
                yield mutant


def report(mutants: list[Mutant]) -> bool:
    """Print the survivors and the shares killed, and say whether the target is met."""
    tried, alive = Counter(m.path.parts[1] for m in mutants), Counter[str]()
    for survivor in survivors_of(mutants):
        print(survivor.diff(), flush=True)
        alive[survivor.path.parts[1]] += 1
    tried["all"], alive["all"] = tried.total(), alive.total()
    for package, count in tried.items():
        killed = count - alive[package]
        print(f"{package}: {killed} of {count} killed ({killed / count:.1%})")
    return bool(1 - alive["all"] / tried["all"] >= SETTINGS["target"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("paths", nargs="*", type=Path, help="files or folders under curate/")
    parser.add_argument("--sample", type=int, metavar="N", help="try N mutants, drawn at random")
    parser.add_argument("--seed", type=int, default=0, help="the seed of the sample")
    parser.add_argument("--constants", action="store_true", help="mutate code outside functions")
    options = parser.parse_args()
    paths = [path.resolve() for path in options.paths] or [ROOT / p for p in SETTINGS["paths"]]
    for path in paths:
        if not (path.exists() and path.is_relative_to(ROOT / "curate")):
            parser.error(f"{path} is not a file or folder under curate/")
    if options.sample is not None and options.sample < 1:
        parser.error("--sample must be 1 or more")
    files = {file for path in paths for file in (path.rglob("*.py") if path.is_dir() else [path])}

    os.nice(10)
    os.environ |= {"POLARS_MAX_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    with tempfile.TemporaryDirectory() as copy, chdir(copy):
        for folder in ("curate", "data", "tests"):
            shutil.copytree(ROOT / folder, folder, ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(ROOT / "pyproject.toml", copy)
        sys.path.insert(0, str(Path.cwd()))
        mutants = [
            mutant
            for file in sorted(files)
            for mutant in mutants_of(file.relative_to(ROOT))
            if bool(mutant.function) != options.constants
        ]
        if not mutants:
            parser.error("there is nothing to mutate")
        size = min(options.sample or len(mutants), len(mutants))
        print(f"Trying {size} of {len(mutants)} mutants", flush=True)
        chosen = sorted(random.Random(options.seed).sample(range(len(mutants)), size))
        sys.exit(0 if report([mutants[index] for index in chosen]) else 1)


if __name__ == "__main__":
    main()
