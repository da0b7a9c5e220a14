"""Rows that an export still holds, though moderators took them out of the debate."""

import re
from collections.abc import Iterable, Mapping

from spacy_argmine.formats.texts._cells import plain_name

_YES = "true|yes|1"
# By a column's name, the cells that reject a row. A plain "rejected" in a column called status
# may be the fate of a proposal, so only a column about moderation is believed in that.
_VERDICTS = {
    "moderated|mod|is moderated": "-1|rejected",
    r"moderat(ion|or)( (status|state|decision|result))?|comment status": (
        r"-1|rejected|removed|hidden|spam|blocked|declined|denied|deleted|trash(ed)?"
    ),
    "status|state": "spam|trash(ed)?|(rejected|removed|hidden) by (a )?moderators?",
    "comment approved": "spam|trash",
    "(is )?spam|is (hidden|removed|rejected)": _YES,
    "hidden at": r"\d.*",
}


def moderation_columns(columns: Iterable[str]) -> dict[str, re.Pattern[str]]:
    """The columns that hold a moderator's verdict, each with the cells that reject a row."""
    return {
        column: re.compile(cells, re.I)
        for column in columns
        for names, cells in _VERDICTS.items()
        if re.fullmatch(names, plain_name(column))
    }


def rejection(row: Mapping[str, str], verdicts: dict[str, re.Pattern[str]]) -> str | None:
    """What shows that the row was rejected, if it was."""
    cells = {column: row[column].strip().removesuffix(".0") for column in verdicts}
    return next(
        (f"{c} is {cell}" for c, cell in cells.items() if verdicts[c].fullmatch(cell)), None
    )
