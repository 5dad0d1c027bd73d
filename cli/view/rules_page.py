"""Answers `rules TOPIC` from a game's page in the manual, so that the rules are written once."""

import re
from dataclasses import dataclass
from importlib.resources import files

from facedown.cli.terminal.styled import Line, plain, wrapped
from facedown.engines.wording import closest, did_you_mean
from facedown.engines.words import Words, words_of

MOST_MENTIONS = 4
_CODE_NAMES = re.compile(r"`\w+`(, `\w+`)*")  # pointers into the source, of no use in a match
_ITEM = re.compile(r"(?:[-*]|[0-9]+\.) ")
_BEFORE_MARKER = re.compile(r" (?=(?:[-*]|[0-9]+\.)(?: |$))")


@dataclass
class Passage:
    """A paragraph, an item of a list, a row of a table or a line of an example."""

    section: tuple[str, ...]  # the headings above it
    text: str
    term: str = ""  # what it defines: its first cell, or the words that it sets in bold
    verbatim: bool = False


def _unmarked(text: str) -> str:
    return re.sub(r"\*\*|`", "", re.sub(r"\[([^]]*)\]\([^)]*\)", r"\1", text)).replace("\\|", "|")


def _stems(text: str) -> Words:
    """So that "blocks" finds "Blocking", and "army" finds "Armies"."""
    words = words_of(re.sub(r"[^\w\s']", " ", re.sub("(?i)set[- ]up", "setup", text)))
    return [re.sub(r"(?<=\w{3})(ing|ies|ed|es|[sey])$", "", word) for word in words]


def _row(section: tuple[str, ...], cells: list[str], columns: list[str]) -> Passage:
    named = len(cells) > 2
    rest = [
        f"{c}: {cell}" if named else cell for c, cell in zip(columns, cells, strict=False) if cell
    ]
    return Passage(section, f"{cells[0]}: {'; '.join(rest[1:])}", cells[0])


def _begins_item(line: str, above: str) -> bool:
    """A sentence can end in a number, which may be the first word of its line."""
    if line.startswith("1. ") or line.lstrip().startswith(("- ", "* ")):
        return True
    return bool(_ITEM.match(line) and _ITEM.match(above))


def _passages(markdown: str) -> list[Passage]:
    passages: list[Passage] = []
    headings: tuple[str, ...] = ()
    columns: list[str] = []
    fenced = runs_on = False
    for line in markdown.splitlines():
        text, continues, runs_on = line.strip(), runs_on, False
        if text.startswith("```"):
            fenced = not fenced
        elif fenced:
            passages.append(Passage(headings, line, verbatim=True))
        elif heading := re.fullmatch("(#+) (.*)", text):
            headings = (*headings[: len(heading[1]) - 1], _unmarked(heading[2]))
        elif text.startswith("|"):
            cells = [_unmarked(cell.strip()) for cell in re.split(r"(?<!\\)\|", text)[1:-1]]
            if columns and not text.startswith("|-"):
                passages.append(_row(headings, cells, columns))
            columns = columns or cells
        elif not text or (not continues and _CODE_NAMES.fullmatch(text)):
            columns = []
        else:
            if continues and not _begins_item(line, passages[-1].text):
                passages[-1].text += f" {text}"
            else:
                passages.append(Passage(headings, text))
            runs_on = True
    for passage in [each for each in passages if not each.verbatim]:
        passage.term = passage.term or " ".join(re.findall(r"\*\*(.*?)\*\*", passage.text))
        passage.text = _unmarked(passage.text)
    return passages


class RulesPage:
    def __init__(self, game: str) -> None:
        page = files("facedown.docs").joinpath("games", f"{game}.md")
        self._passages = _passages(page.read_text(encoding="utf-8"))
        self.topics = [*dict.fromkeys(p.section[-1] for p in self._passages if p.section[1:])]

    def whole(self, width: int) -> list[Line]:
        return _laid_out(self._passages, width)

    def about(self, topic: str, width: int) -> list[Line]:
        """The section of that name, or else what defines the words, or else what mentions them."""
        wanted, topics = set(_stems(topic[:200])), f"The topics are: {', '.join(self.topics)}."
        if not wanted:
            return wrapped(f"Type rules and then a topic, or any word. {topics}", width)
        prose = [passage for passage in self._passages if not passage.verbatim]
        for found in (
            [p for p in self._passages if any(wanted == {*_stems(h)} for h in p.section[1:])],
            [p for p in prose if wanted == {*_stems(p.term)}],
            [p for p in self._passages if wanted <= {*_stems(p.section[-1])} and p.section[1:]],
        ):
            if found:
                return _laid_out(found, width)
        mentions = [p for p in prose if wanted <= {*_stems(p.text)}]
        mentions.sort(key=lambda passage: not wanted <= {*_stems(passage.term)})
        if mentions:
            sections = ", ".join(dict.fromkeys(p.section[-1] for p in mentions[MOST_MENTIONS:]))
            more = wrapped(f"There is more under: {sections}." * bool(sections), width, "detail")
            return _laid_out(mentions[:MOST_MENTIONS], width) + more
        known = {word for p in prose for word in words_of(re.sub(r"\W", " ", p.text))}
        hint = did_you_mean(closest(topic[:40].lower(), sorted(known), 0.8))
        return wrapped(f'The rules say nothing of "{topic[:40]}".{hint} {topics}', width)


def _laid_out(passages: list[Passage], width: int) -> list[Line]:
    lines: list[Line] = []
    section = None
    for passage in passages:
        if passage.section != section:
            section = passage.section
            lines.append([("heading", section[-1])])
        lines += [[("", passage.text)]] if passage.verbatim else _rows(passage.text, width)
    return lines


def _rows(text: str, width: int) -> list[Line]:
    """No later row begins with what would look like the marker of an item."""
    rows = wrapped(_BEFORE_MARKER.sub("\N{NO-BREAK SPACE}", text), width, "", "  ")
    return [[("", plain(row).replace("\N{NO-BREAK SPACE}", " "))] for row in rows]
