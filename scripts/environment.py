"""Set up `.venv` in the checkout, with nothing but Python: environment.py [EXTRA]..."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def prepare(extra: str = "") -> Path:
    """The environment's Python, with the project and `extra` installed. Quick the second time."""
    if sys.version_info < (3, 11):  # noqa: UP036 (this runs before pip can say so)
        sys.exit("curate needs Python 3.11 or later.")
    stamp = VENV / f"installed-{extra or 'base'}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).digest()
    if PYTHON.exists() and stamp.is_file() and stamp.read_bytes() == wanted:
        return PYTHON

    print("Installing into .venv; the first time takes a minute or two.", file=sys.stderr)
    if subprocess.call([sys.executable, "-m", "venv", VENV]):
        sys.exit("Could not make .venv. On Debian or Ubuntu, install python3-venv.")
    project = f".[{extra}]" if extra else "."
    install = [str(PYTHON), "-m", "pip", "install", "--quiet", "--editable", project]
    if subprocess.call(install, cwd=ROOT, stdout=sys.stderr):
        sys.exit("Could not install the dependencies; pip's message is above.")
    stamp.write_bytes(wanted)
    return PYTHON


def run_module(python: Path, *arguments: str, folder: Path | None = None) -> int:
    # Python 3.11 reads an editable install's path in the locale's encoding, which may lack it.
    paths = filter(None, [str(ROOT), os.environ.get("PYTHONPATH")])
    variables = {**os.environ, "PYTHONPATH": os.pathsep.join(paths)}
    return subprocess.call([str(python), "-m", *arguments], cwd=folder, env=variables)


if __name__ == "__main__":
    for extra in sys.argv[1:] or [""]:
        prepare(extra)
