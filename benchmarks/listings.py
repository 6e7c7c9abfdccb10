"""How many columns of real listings `infer` gets exactly right, and how long it takes."""

import json
import sys
import time
from pathlib import Path

import shtml

folder, right, total, slowest = Path(sys.argv[1]), 0, 0, 0.0
for case in json.loads((folder / "listings.json").read_text(encoding="utf-8")):
    doc, rows = shtml.load(folder / case["file"]), case["rows"]
    start = time.perf_counter()
    found = shtml.infer(rows[case["example"]], doc).rows
    slowest = max(slowest, time.perf_counter() - start)
    wrong = [key for key in rows[0] if [row[key] for row in found] != [row[key] for row in rows]]
    right, total = right + len(rows[0]) - len(wrong), total + len(rows[0])
    if wrong:
        print(f"{case['file']}: {', '.join(wrong)}; {len(found)} rows for {len(rows)}")
print(f"{right} of {total} columns ({right / total:.0%}); the slowest page took {slowest:.2f} s")
