"""`python -m benchmarks [PART...]` prints a Markdown table for each part, by default for all."""

import sys
from importlib import import_module

from benchmarks.measure import print_table

#: Each is a module here with `rows()`.
PARTS = ("pdf", "builds", "preview", "growth", "runaways", "odds", "simulation", "commands")

for part in sys.argv[1:] or PARTS:
    if part not in PARTS:
        raise SystemExit(f"choose from {', '.join(PARTS)}")
    print(f"\n## {part}\n")
    print_table(import_module(f"benchmarks.{part}").rows())
