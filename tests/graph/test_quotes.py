import time

import pytest

from spacy_argmine.graph import DistinctIds, quoted_ranges, without_quotes

OWN, THEIRS = "Keep the pool open.", "Shut it for good."
STAMP = "On Mon, 6 Apr 2026 at 09:30, Clerk <clerk@town.test>"


@pytest.mark.parametrize(
    "text",
    [
        f"> {THEIRS}\n\n{OWN}",
        f"&gt;{THEIRS}\n>> And sell it.\n{OWN}",
        f"swimmer7 wrote:\n> {THEIRS}\n\n{OWN}",
        f"{OWN}\n\n{STAMP} wrote:\n\n{THEIRS}",
        f"{STAMP}\nwrote:\n> {THEIRS}\n\n{OWN}",
        f"{OWN}\nAm 06.04.2026 um 09:30 schrieb Amt:\n{THEIRS}",
        f"{OWN}\n-----Original Message-----\nFrom: Clerk\n{THEIRS}",
        f"{OWN}\n\n________________\nFrom: Clerk\nSent: Monday\nTo: All\n\n{THEIRS}",
        f"<blockquote class='q'>{THEIRS}</blockquote>{OWN}",
        f'[QUOTE="a, post: 1"][quote]Sell it.[/quote]{THEIRS}[/QUOTE] {OWN}',
    ],
)
def test_only_the_writers_words_are_left_and_stay_in_place(text):
    own = without_quotes(text)
    assert (own.strip(), own.index(OWN), len(own)) == (OWN, text.index(OWN), len(text))


@pytest.mark.parametrize(
    "text",
    [
        f'They say "{THEIRS}" and 3 > 2.',
        ">50% of us swim.",
        f"{OWN}\nOn Monday my neighbour wrote:\nI swim daily.",
        f"From: Swimmer\nSent: Monday\n\n{OWN}",
        f"---- Forwarded message ----\nFrom: Swimmer\nDate: Monday\n\n{OWN}",
        f"Use the [quote] button. {OWN}",
    ],
)
def test_what_only_looks_like_a_quote_is_the_writers(text):
    assert quoted_ranges(text) == []


def test_a_long_text_of_marks_takes_no_quadratic_time():
    start = time.process_time()
    for unit in ("> a\nb\n", "On 1:11 wrote ", "[quote]", "From: a\n", "\n", "On 1:11 a\n"):
        quoted_ranges(unit * (100_000 // len(unit)))
    assert time.process_time() - start < 5


def test_ids_that_repeat_are_numbered():
    assert list(map(DistinctIds(), ["a", "a#2", "a", "a#2", "a"])) == [
        *("a", "a#2", "a#3", "a#2#2", "a#4")
    ]
