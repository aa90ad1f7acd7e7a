import json
import shutil
from pathlib import Path

import pytest

import curate


@pytest.fixture
def release(sample_release, tmp_path):
    return Path(shutil.copytree(sample_release, tmp_path / "release"))


def problems(release):
    return {problem.file: problem.message for problem in curate.verify(release).problems}


def test_one_changed_byte_is_named_in_any_file(release):
    assert problems(release) == {}
    for path in filter(Path.is_file, release.rglob("*")):
        original = path.read_bytes()
        for at in (0, len(original) // 2, len(original) - 1):
            path.write_bytes(original[:at] + bytes([original[at] ^ 1]) + original[at + 1 :])
            assert list(problems(release)) == [path.relative_to(release).as_posix()]
        path.write_bytes(original)


def test_missing_and_extra_files(release):
    (release / "ledger.jsonl").rename(release / "notes.txt")
    assert problems(release) == {"ledger.jsonl": "missing", "notes.txt": "not part of the release"}


@pytest.mark.parametrize("name", ["items.jsonl", "manifest.json"])
def test_converted_line_ends_are_recognised(release, name):
    (release / name).write_bytes((release / name).read_bytes().replace(b"\n", b"\r\n"))
    assert "autocrlf" in problems(release)[name]


def test_a_changed_release_is_not_loaded(release):
    (release / "subsets.json").write_bytes(b"{}")
    with pytest.raises(curate.InputError, match=r"subsets\.json: changed"):
        curate.normalize(release)


def test_a_newer_format_is_refused(release):
    manifest = json.loads((release / "manifest.json").read_bytes())
    (release / "manifest.json").write_bytes(json.dumps(manifest | {"format_version": 2}).encode())
    with pytest.raises(curate.InputError, match="upgrade curate"):
        curate.verify(release)
