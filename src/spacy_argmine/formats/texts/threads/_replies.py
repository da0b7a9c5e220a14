"""A table of posts: which one each replies to, and who wrote it."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from spacy_argmine.formats.texts._cells import as_id, plain_name

# The keys of `Graph.meta` for the id of a post's parent, and for its writer. Either may be empty.
REPLY_TO, AUTHOR = "reply_to", "author"

_REPLY_NAMES = re.compile(r"(in )?reply to( \w+)?( id)?|parent( comment| post| message)?( id)?")
_AUTHOR_NAMES = re.compile(
    r"(post )?(author|user|by|speaker|poster)( ?(display )?name| id| handle)?"
)
_NOBODY = ("[deleted]", "anonymous", "null", "none", "nan")
# Reddit puts the kind of a parent before its id.
_KIND = re.compile(r"\At[13]_")


class Thread(NamedTuple):
    """The columns of a post's parent and writer."""

    reply: str
    author: str | None

    @classmethod
    def of(cls, columns: Sequence[str], reply: str | None, author: str | None) -> "Thread | None":
        """Those that the user named, or else those with the usual names."""

        def usual(names: re.Pattern[str]) -> str | None:
            return next((column for column in columns if names.fullmatch(plain_name(column))), None)

        # Nested replies state their parents, whatever else a post holds.
        reply = reply or (REPLY_TO if REPLY_TO in columns else usual(_REPLY_NAMES))
        return cls(reply, author or usual(_AUTHOR_NAMES)) if reply else None

    @property
    def facts(self) -> list[str]:
        return [f"parents from {self.reply!r}", f"authors from {self.author!r}" * bool(self.author)]

    def meta(self, row: Mapping[str, str], id_: str, prefix: str) -> dict[str, str]:
        """`id_` is the row's own, and `prefix` stands before the ids that are row numbers."""
        parent = as_id(row[self.reply])
        parent = parent if _KIND.match(id_) else _KIND.sub("", parent)
        author = row[self.author].strip() if self.author else ""
        return {
            REPLY_TO: prefix + parent if parent and parent.casefold() not in _NOBODY else "",
            AUTHOR: "" if author.casefold() in _NOBODY else author,
        }
