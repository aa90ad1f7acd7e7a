"""Set everything up, and run the tests. Takes pytest's options."""

import sys

from environment import ROOT, prepare, run_module

if __name__ == "__main__":
    sys.exit(run_module(prepare("dev"), "pytest", "-q", "-n", "auto", *sys.argv[1:], folder=ROOT))
