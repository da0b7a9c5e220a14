"""A small summary on disk, made by the stand-in models, and its review."""

from contextlib import contextmanager

from spacy_argmine import summarize
from spacy_argmine.keypoints import Counter, Summary, id_for
from spacy_argmine.server import LiveServer, LockedFile
from spacy_argmine.server.summary import Session, summary_app

POINTS = ["Close the bridge", "Plant trees", "Plant hedges", "Heat the pool"]
BRIDGE, TREES, HEDGES, POOL = (id_for("", text.lower()) for text in POINTS)
_WHEN = ["today", "soon", "tomorrow", "quickly", "now", "forever"]
# The stand-ins miss those who would shut the crossing, and take a sneer at its word.
COMMENTS = [
    *(f"Close the bridge {when}." for when in _WHEN),
    *(f"Shut the crossing {when}." for when in _WHEN[:4]),
    "Close the bridge? Never.",
    *(f"Plant trees {when}." for when in _WHEN[:3]),
    "Plant trees. Plant hedges.",
    "Plant hedges soon.",
    *["Heat the pool today."] * 2,
    "Heat the pool soon.",
    "Repaint the bandstand.",
]


def is_for_closing(text):
    return text.startswith(("Close", "Shut")) and "Never" not in text


def saved_summary(folder):
    path = folder / "summary.json"
    summarize(COMMENTS, key_points=POINTS, output=path)
    return path


@contextmanager
def reviewing(path):
    """Yield an open server and its app, as `argmine review` has them."""
    with LiveServer() as server, LockedFile(path) as file:
        summary = Summary.load(path)
        with Counter(summary, path.parent) as counter:
            yield server, summary_app(Session(summary, file, counter), server)
