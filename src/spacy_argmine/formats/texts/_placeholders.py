"""What stands in a cell in the place of an answer."""

import re

_FILE = r"(attach(ed|ments?)|enclos(ed|ures?)|uploaded)"
_THING = (
    r"(the|my|our|a|an|full|detailed|separate|files?|s|documents?|docs?|letters?|pdf|comments?"
    r"|responses?|submissions?|representations?|statements?|reports?|feedback|views|is|are|in|as"
    r"|for|details|here|below|herewith|to|see|find|refer|read|please|pls|kindly|i|we|have"
    r"|thanks?|you)"
)
_WORDS = re.compile(
    rf"({_THING} )*{_FILE}( {_THING}| {_FILE})*"
    r"|n ?a|nan|nat|nil|null|undefined|blank|empty|missing|skipped|unanswered|redacted|withheld"
    r"|not (provided|answered|applicable|available|specified|stated|given|supplied|entered|set)"
    r"|(no|none) ((answer|response|text|data|comment|content)s? )?(provided|given|entered|supplied)"
    r"|no (answer|response|text|data)"
    r"|(this )?(comment|post|message|content) (was |has been |is )?(deleted|removed|hidden)"
    r"( by (a |the )?(moderators?|user|author|admin|reddit))?"
    r"|(click or tap|click|tap) here to enter text|(type|enter) your (answer|comments?) here"
    r"|choose an item"
)
_MARKS = re.compile(
    r"#(NAME\?|N/A|REF!|VALUE!|DIV/0!|NUM!|NULL!|SPILL!|CALC!|ERROR!)|Err:\d{3}|None|\\N|-9[789]9?"
    r"|[\[<(] ?(?i:deleted|removed|flagged|dead|unavailable)(?: by \w+)? ?[\]>)]|[-–—_.*?/#\s]*"
)


def is_placeholder(text: str) -> bool:
    """Whether it is blank, an export's mark for a missing answer, or only points to a file."""
    if len(text := text.strip()) > 120:
        return False
    words = " ".join(re.findall(r"[^\W_]+", text.casefold()))
    return bool(_MARKS.fullmatch(text) or _WORDS.fullmatch(words))
