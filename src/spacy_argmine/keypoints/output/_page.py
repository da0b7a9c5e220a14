"""A summary as one HTML file that needs no network. Its script draws it from the JSON."""

import json
from base64 import b64encode
from dataclasses import replace
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template

from spacy_argmine.keypoints._summary import Summary
from spacy_argmine.keypoints.output._tree import to_tree


def to_page(summary: Summary) -> str:
    """Return the page."""
    frame, style, script = (
        (files(__package__) / "static" / f"summary.{suffix}").read_text("utf-8")
        for suffix in ("html", "css", "js")
    )
    # A page gets passed around, so it leaves out the columns that were not asked for.
    shared = replace(summary, documents=[replace(d, columns={}) for d in summary.documents])
    data = json.dumps(shared.to_dict(), ensure_ascii=False, separators=(",", ":"))
    return Template(frame).substitute(
        title=escape(summary.topic or f"What {len(summary.documents):,} comments say"),
        style=style,
        script=script,
        digest=b64encode(sha256(script.encode()).digest()).decode(),
        tree=escape(to_tree(summary)),
        # With no `<` in it, no text can end the element that holds it.
        data=data.replace("<", "\\u003c"),
    )
