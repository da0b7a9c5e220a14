"""The words of a text that a web form or a mail program left HTML in."""

import html
import re

from spacy_argmine.formats.texts._struck import STRUCK

_BLOCKS = "p|div|ul|ol|li|h[1-6]|blockquote|table|tr|hr|pre"
_INLINE = "a|b|i|u|s|del|ins|strike|em|strong|span|font|sub|sup|small|mark|code|o:p"
_INLINE += "|td|th|tbody|thead|html|body"
# Only a tag with a known name and proper attributes: "<name removed>" and "a<b or c>d" are text.
_ATTRIBUTES = r"""(?:\s++[\w:-]++=(?:"[^"<]*+"|'[^'<]*+'|[^\s<>]++))*+\s*+/?>"""
_TAG = re.compile(rf"</?(?:(br)|({_BLOCKS})|(t[dh])|{_INLINE}){_ATTRIBUTES}", re.I)
_SURELY_MARKUP = re.compile(rf"<(?:br|p|/(?:{_BLOCKS}|{_INLINE})){_ATTRIBUTES}", re.I)
_QUOTE = re.compile(r"<(/?)blockquote\b[^<>]*+>", re.I)
_STRUCK = re.compile(
    r"<(s|del|strike)(?: [^<>]*+)?>(?:[^<]++|<(?!/?(?:s|del|strike)[ >]))*+</\1>", re.I
)
_ENTITY = re.compile(r"&(?:#\d{1,7}|#x[\da-f]{1,6}|[a-z][a-z\d]{1,30});", re.I)
_UNSEEN = re.compile(r"<(head|style|script)\b.*?(?:</\1>|\Z)|<!--.*?(?:-->|\Z)", re.I | re.S)


def without_html(text: str) -> str:
    """Line breaks and paragraphs in the place of their tags, `>` before quotes, and no entities.

    What is struck out becomes `STRUCK`.
    """
    if _SURELY_MARKUP.search(text):
        text = _STRUCK.sub(STRUCK, text)
        lines, depth = [], 0
        # Pieces of text alternate with the slash, or its absence, of a tag that marks a quote.
        for slash, piece in zip(
            ["/", *(parts := _QUOTE.split(text))[1::2]], parts[::2], strict=True
        ):
            depth = max(0, depth - 1) if slash else depth + 1
            own = map(str.strip, _TAG.sub(_white_space_of, piece).split("\n"))
            lines += ["", *(f"> {line}" if line and depth else line for line in own)]
        text = re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
    return unescaped(text)


def page_text(page: str) -> str:
    """The words of a whole page of HTML."""
    spaced = _TAG.sub(_white_space_of, " ".join(_UNSEEN.sub("", page).split()))
    return without_html("<p>" + re.sub(r"<[^<>]*+>", "", spaced))


def unescaped(text: str) -> str:
    # html.unescape alone would also take the "&copy" of a web address.
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def _white_space_of(tag: re.Match[str]) -> str:
    return {1: "\n", 2: "\n\n", 3: " "}.get(tag.lastindex or 0, "")
