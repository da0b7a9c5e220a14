"""Which languages a model knows, and whether a text is in one of them."""

import re
from functools import cache
from typing import Any

ENGLISH = frozenset({"en"})
MULTILINGUAL_ENCODER = "paraphrase-multilingual-MiniLM-L12-v2"
# Those that the encoder was trained on.
MULTILINGUAL = frozenset(
    """ar bg ca cs da de el en es et fa fi fr gl gu he hi hr hu hy id it ja ka ko ku lt lv mk mn mr
    ms my nl no pl pt ro ru sk sl sq sr sv th tr uk ur vi zh""".split()  # noqa: SIM905
)

# Varieties that the identifier mistakes for a larger language, and `zxx`, which is no language.
_COUNTS_AS = {
    **dict.fromkeys(("pcm", "zxx"), "en"),
    **dict.fromkeys(("wuu", "yue"), "zh"),
    **dict.fromkeys(("ary", "arz"), "ar"),
    "bs": "hr",
    "nn": "no",
}
# How much likelier another language must be. A few words, such as "no comment", fit many.
_ODDS, _ODDS_IF_SHORT, _SHORT = 6, 20, 3
_ADDRESS = re.compile(r"(?:https?://|www\.)[!-~]+")


def unknown_language(text: str, known: frozenset[str] | None) -> str | None:
    """Return the code of the text's language, if it clearly is none of those `known`.

    None for `known` takes every language.
    """
    if known is None:
        return None
    words = _ADDRESS.sub(" ", text).lower().split()
    ranking = _identifier().rank(" ".join(words))
    (language, best), odds = ranking[0], _ODDS_IF_SHORT if len(words) <= _SHORT else _ODDS
    rival = next(chance for code, chance in ranking if _COUNTS_AS.get(code, code) in known)
    return _COUNTS_AS.get(language, language) if best > odds * rival else None


def is_english(text: str) -> bool:
    """Return whether an English-only model may take a text. One too short to tell counts."""
    return unknown_language(text, ENGLISH) is None


def language_problem(text: str, known: frozenset[str] | None) -> str | None:
    """Return why a model that has the `known` languages gives no result for a text, if so."""
    if not (language := unknown_language(text, known)):
        return None
    problem = f"the text seems to be in a language that the model does not know ({language})."
    if language in MULTILINGUAL:
        return f"{problem} Name no pipeline, or multilingual."
    return f"{problem} Translate it first."


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
