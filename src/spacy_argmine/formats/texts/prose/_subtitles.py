"""A transcript in WebVTT or SRT: a paragraph for each turn, after the name of its speaker."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from spacy_argmine.formats._source import Source
from spacy_argmine.formats.texts._html import unescaped
from spacy_argmine.formats.texts.prose._plain import plain_text
from spacy_argmine.graph import Graph

# The key of `Graph.meta` that lists each turn's speaker, time, and the offsets of its words.
TURNS = "turns"

_TIME = r"((?:\d{1,3}:)?\d{1,2}:\d{1,2}(?:[.,]\d{1,9})?)"
_TIMING = re.compile(rf"\s*{_TIME}\s*--?>\s*{_TIME}")
_NO_CUE = re.compile(r"(WEBVTT|NOTE|STYLE|REGION)\b")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*+)?\s([^<>]*+)>")
_TAG = re.compile(r"</?(?:[cibuv]|ruby|rt|lang|font|\d[\d:.]*+)(?:[\s.][^<>]*+)?>|\{\\[^{}]*+\}")
_SOUND = re.compile(r"\[[^\[\]]{1,40}\]|\([^()]{1,40}\)|[♪♫ ]+")
_CHANGE = re.compile(r"(?:>>+|-(?!-))\s*")
_NAME = re.compile(r"\[([^\[\]:]{1,40})\]:?\s+(?=\S)|([^:!?\"“]{1,60}):(?:\s+|\Z)")
_PAUSE_SECONDS = 2


class _Line(NamedTuple):
    """A line of a cue, and the cue's times."""

    text: str
    start: str
    end: str


class _Turn(NamedTuple):
    speaker: str | None
    lines: list[_Line]


def read_subtitles(source: Source) -> Iterator[Graph]:
    parts: list[str] = []
    turns, length = [], 0
    for speaker, lines in _turns(list(_lines(source))):
        if words := " ".join(" ".join(line.text for line in lines).split()):
            parts.append(f"{speaker}: {words}" if speaker else words)
            length += len(parts[-1])
            extent = {"start": length - len(words), "end": length}
            turns.append({"speaker": speaker, "time": lines[0].start, **extent})
            length += 2
    yield Graph("\n\n".join(parts), id=source.id, meta={TURNS: turns})


def spoken_text(graph: Graph) -> str:
    """The text with spaces in the place of its speakers' names, which are part of no argument."""
    parts, position = [], 0
    for turn in _turns_of(graph):
        name = f"{turn['speaker']}: "
        if (start := turn["start"] - len(name)) >= position and graph.text.startswith(name, start):
            parts += [graph.text[position:start], " " * len(name)]
            position = turn["start"]
    return "".join(parts) + graph.text[position:]


def with_speakers(graph: Graph) -> Graph:
    """A copy in which each proposition has the speaker of the turn that it ends in."""
    turns = _turns_of(graph)

    def speaker_at(end: int) -> str | None:
        index = bisect_right(turns, end - 1, key=lambda turn: turn["start"])
        return turns[index - 1]["speaker"] if index else None

    propositions = (
        replace(p, speaker=p.speaker or speaker_at(p.fragments[-1][1])) if p.fragments else p
        for p in graph.propositions
    )
    return replace(graph, propositions=tuple(propositions)) if turns else graph


def _turns_of(graph: Graph) -> list[dict[str, Any]]:
    turns = graph.meta.get(TURNS)
    return [
        turn
        for turn in (turns if isinstance(turns, list) else ())
        if isinstance(turn, dict) and "speaker" in turn and isinstance(turn.get("start"), int)
    ]


def _lines(source: Source) -> Iterator[_Line]:
    """The lines of all cues. Blank lines may be missing, or stand inside a cue."""
    lines = [line.strip().lstrip("\ufeff") for line in plain_text(source).split("\n")]
    timing, in_note, said = None, False, ""
    in_context = zip(["", *lines], lines, [*lines[1:], ""], strict=False)
    for number, (before, line, after) in enumerate(in_context, 1):
        if found := _TIMING.match(line):
            timing, in_note = found, False
        elif "-->" in line and line[0].isdigit():
            raise source.error("these times cannot be read", "Write them as 00:01:02.500.", number)
        elif not before and _NO_CUE.match(line):
            in_note = True
        elif line and timing and not in_note:
            is_id = _TIMING.match(after) and (not before or line.isdecimal())
            plain = _TAG.sub("", line)
            # Captions that roll up show each line again, at the top of the next cue.
            is_shown_again = plain == said and _TIMING.match(before) and len(plain.split()) > 2
            if not is_id and not (is_shown_again or _SOUND.fullmatch(plain)):
                said = plain
                # A voice starts a line of its own.
                pieces = filter(None, re.split(r"(?=<v[ .])", line))
                yield from (_Line(piece, timing[1], timing[2]) for piece in pieces)
    if timing is None:
        raise source.error("it has no cues with times", "Check it, or read it with --from txt.")


def _turns(lines: list[_Line]) -> list[_Turn]:
    """Group the lines by speaker or, where nobody is named, at each change or pause."""
    has_voices = any(_VOICE.match(line.text) for line in lines)
    plain = [unescaped(_TAG.sub("", line.text)).strip() for line in lines]
    # Where nearly every line has a name, as in Zoom's transcripts, any name is believed.
    all_named = len(lines) > 1 and sum(bool(_NAME.match(text)) for text in plain) > 0.7 * len(lines)
    turns: list[_Turn] = []
    for line, text in zip(lines, plain, strict=True):
        change = _CHANGE.match(text) if not has_voices else None
        text, speaker = text[change.end() :] if change else text, None
        if voice := _VOICE.match(line.text):
            speaker = " ".join(unescaped(voice[1]).split())
        elif (name := _NAME.match(text)) and not has_voices:
            found = (name[1] or name[2]).strip()
            if all_named or _is_name(found):
                speaker, text = found, text[name.end() :]
        last = turns[-1] if turns else None
        if last is None or (speaker != last.speaker if speaker else change):
            turns.append(_Turn(speaker, []))
        elif not last.speaker and _is_pause(last.lines[-1], line):
            turns.append(_Turn(None, []))
        turns[-1].lines.append(line._replace(text=text))
    return turns


def _is_name(text: str) -> bool:
    words = re.sub(r"\(.*", "", text).split()
    is_capitalised = all(word[0].isupper() or word.isdecimal() for word in words)
    return 0 < len(words) <= 4 and is_capitalised and not words[0].isdecimal()


def _is_pause(before: _Line, line: _Line) -> bool:
    def seconds(time: str) -> float:
        parts = reversed(time.replace(",", ".").split(":"))
        return sum(float(part) * 60**power for power, part in enumerate(parts))

    has_ended = before.text.endswith((".", "!", "?"))
    return has_ended and seconds(line.start) - seconds(before.end) > _PAUSE_SECONDS
