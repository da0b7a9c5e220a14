"""A table of posts: which one each replies to, who wrote it, and whether it was rejected."""

import re
from collections.abc import Iterable, Mapping

from spacy_argmine.formats.texts._cells import as_id, plain_name
from spacy_argmine.formats.texts.tables._table import Table

# The keys of `Graph.meta` for the id of a post's parent, and for its writer. Either may be empty.
REPLY_TO, AUTHOR = "reply_to", "author"

_REPLY_NAMES = re.compile(r"(in )?reply to( \w+)?( id)?|parent( comment| post| message)?( id)?")
_AUTHOR_NAMES = re.compile(
    r"(post )?(author|user|by|speaker|poster)( ?(display )?name| id| handle)?"
)
_NOBODY = ("[deleted]", "anonymous", "null", "none", "nan")
# Reddit puts the kind of a parent before its id.
_KIND = re.compile(r"\At[13]_")
# By a column's name, the cells that reject a row. A plain "rejected" in a column called status
# may be the fate of a proposal, so only a column about moderation is believed in that.
_VERDICTS = {
    "moderated|mod|is moderated": "-1|rejected",
    r"moderat(ion|or)( (status|state|decision|result))?|comment status": (
        r"-1|rejected|removed|hidden|spam|blocked|declined|denied|deleted|trash(ed)?"
    ),
    "status|state": "spam|trash(ed)?|(rejected|removed|hidden) by (a )?moderators?",
    "comment approved": "spam|trash",
    "(is )?spam|is (hidden|removed|rejected)": "true|yes|1",
    "hidden at": r"\d.*",
}


class Thread:
    """The columns of a post's parent and writer: those that the user named, or the usual ones."""

    def __init__(self, table: Table, reply: str | None, author: str | None) -> None:
        def find(name: str | None, usual: re.Pattern[str]) -> str:
            fitting = (column for column in table.columns if usual.fullmatch(plain_name(column)))
            return table.find(name) if name else next(fitting, "")

        # Nested replies state their parents, whatever else a post holds.
        reply = reply or (REPLY_TO if REPLY_TO in table.columns else None)
        self.reply, self.author = find(reply, _REPLY_NAMES), find(author, _AUTHOR_NAMES)
        if not self.reply:
            raise table.choice("no column names each post's parent", "Give it with --reply-column.")

    def meta(self, row: Mapping[str, str], id_: str, prefix: str) -> dict[str, str]:
        """`id_` is the row's own, and `prefix` stands before the ids that are row numbers."""
        parent = as_id(row[self.reply])
        parent = parent if _KIND.match(id_) else _KIND.sub("", parent)
        author = row[self.author].strip() if self.author else ""
        return {
            REPLY_TO: prefix + parent if parent and parent.casefold() not in _NOBODY else "",
            AUTHOR: "" if author.casefold() in _NOBODY else author,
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
