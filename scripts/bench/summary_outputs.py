"""Time a large summary's tree, workbook and report, in CPU seconds.

    python scripts/bench/summary_outputs.py

The tests' example is repeated to 22,000 comments, 100 key points and 50 themes.
"""

import json
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from spacy_argmine.keypoints import Summary

EXAMPLE = Path(__file__).parents[2] / "tests" / "keypoints" / "example.json"
COPIES, VARIANTS = 2000, 25


def enlarged(data: dict[str, Any]) -> dict[str, Any]:
    """Copy the documents, and share the copies out among variants of each point."""

    def variant(item: dict[str, Any], n: int) -> dict[str, Any]:
        copies = range(n, COPIES, VARIANTS)
        ids = [f"{id_}.{copy}" for copy in copies for id_ in item["documents"]]
        changed = {"id": f"{item['id']}.{n}", "documents": ids, "count": len(ids)}
        for key in item.keys() & {"quotes", "opponents", "remarks"}:
            changed[key] = [
                q | {"document": f"{q['document']}.{c}"} for c in copies for q in item[key]
            ]
        if "key_points" in item:
            changed["key_points"] = [f"{id_}.{n}" for id_ in item["key_points"]]
        return item | changed

    large = {
        key: [variant(item, n) for n in range(VARIANTS) for item in data[key]]
        for key in ("key_points", "themes")
    }
    documents = [d | {"id": f"{d['id']}.{c}"} for c in range(COPIES) for d in data["documents"]]
    return data | large | {"documents": documents}


def main() -> None:
    summary = Summary.from_dict(enlarged(json.loads(EXAMPLE.read_bytes())))
    with TemporaryDirectory() as folder:
        for name in ("tree", "summary.xlsx", "report.docx"):
            start = time.process_time()
            if name == "tree":
                str(summary)
            else:
                summary.save(Path(folder) / name)
            print(f"{name}: {time.process_time() - start:.1f} s")


if __name__ == "__main__":
    main()
