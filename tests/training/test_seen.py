import hashlib

from spacy_argmine.graph import Graph
from spacy_argmine.training._seen import count_seen, seen_hashes

LIGATURE, PLAIN = Graph("Staﬀ need ２ days."), Graph("staff  NEED 2 days.")
# As version 0.1.0 hashed it: case and spacing folded, but not the Unicode form.
OLD = {"seen_v2": hashlib.sha256("staff need ２ days.".encode()).hexdigest()[:10]}


def test_a_text_is_known_in_any_form():
    assert count_seen({"argmine": seen_hashes([LIGATURE], {})}, [PLAIN, Graph("Other.")]) == 1


def test_older_hashes_still_count_and_are_passed_on():
    assert count_seen({"argmine": OLD}, [LIGATURE]) == 1
    meta = {"argmine": seen_hashes([Graph("New.")], OLD)}
    assert count_seen(meta, [LIGATURE, Graph("new."), Graph("Other.")]) == 2
