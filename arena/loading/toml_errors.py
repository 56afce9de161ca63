"""Parsing an author's TOML, and saying in their terms why it does not parse."""

import re
import tomllib
from pathlib import Path
from typing import Any

from arena.loading.problems import ContentError, Message
from arena.loading.spelling import quoted

MOST_DEPTH = 20
MOST_SLIPS = 20
MOST_REREAD = 2_000_000  # characters parsed again in the search for further slips

# Closing quotes are optional so that broken text is still scanned in one pass.
STRING = (
    r'"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
)
QUIET = rf"{STRING}|#.*"

# What a line that failed looks like once its strings are emptied, and the likely cause. The first wins.
CAUSES = (
    (r"[“”„‘’«»]", 'curly quotes, as a word processor makes. Use straight ones: "like this".'),
    (r"[^\S \t]|\u200b", "a no-break or invisible space. Type the line's spaces again."),
    (r"^\s*(//|;|--)", "a comment starts with #."),
    (r"^\s*```", "a code fence, copied with the text. Delete this line."),
    (r"^\s*\[\[[^\]]*\]?\s*$", "a heading is not closed. Write it like [[cast]]."),
    (r"^\s*[a-z_]+\s*:", 'a colon in place of "=". Write: key = "value".'),
    (r"^[^=\[\]{}\"]*\w[^=\[\]{}\"]*$", "a title or a note that is not TOML. Start it with #, or delete it."),
    (r"=\s*(True|False|TRUE|FALSE|(?i:yes|no))\s*([,}]|$)", "write true or false, in small letters."),
    (r"=\s*$", 'a value is missing after "=".'),
    (r"(^|[{,])\s*(\w+ +\w[\w ]*|\w*[^\0-\x7f]\w*)\s*=", "a key with spaces or accents needs quotes."),
    (r"[=\[]\s*(?!true\b|false\b)[^\W\d]|=\s*\[.*,\s*[^\W\d]\w*\s*[,\]]", 'text needs quotes: "like this".'),
    (r'""\s+""', "a comma is missing between two entries."),
    (r'""\s*\w', 'a quote is missing, or stands inside the text. There, write it as \\".'),
)
# The same by what the parser says, which is surer where it applies.
COMPLAINTS = {
    "Cannot overwrite": "this is set twice. Delete one, or put a heading such as [[cast]] before the second.",
    "Cannot declare": "this heading is used twice. One of a list takes double brackets, like [[cast]].",
    "Duplicate": "a key is set twice between these braces. Delete one.",
    "Unescaped": "a backslash inside quotes. Write it twice: \\\\.",
    "Invalid hex": "a backslash inside quotes. Write it twice: \\\\.",
    "Illegal character '\\n'": 'a closing quote is missing. Text of several lines goes in """three""".',
    "Unterminated": "a closing quote is missing.",
}
UNCLOSED = 'a list is not closed, or lacks a comma, here or just above. Lists go: ["one", "two"].'


def loads(path: Path, text: str) -> dict[str, Any]:
    _limit_depth(path, text)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise ContentError(*_slips(path, text, str(error))) from None
    except ValueError:
        raise ContentError(Message(path, None, "a number has far too many digits.")) from None


def _limit_depth(path: Path, text: str) -> None:
    """Before parsing, which recurses on brackets and is quadratic in dotted keys."""
    bare = re.sub(QUIET, lambda found: "\n" * found[0].count("\n"), text)
    depth = dots = 0
    for mark in re.finditer(r"[\[\]{}.=,\n]", bare):
        depth = max(0, depth + (mark[0] in "[{") - (mark[0] in "]}"))
        dots = dots + 1 if mark[0] == "." else 0
        if depth + dots > MOST_DEPTH:
            line = bare.count("\n", 0, mark.start()) + 1
            raise ContentError(Message(path, line, f"nesting goes deeper than {MOST_DEPTH}, the limit."))


def _slips(path: Path, text: str, complaint: str) -> list[Message]:
    """Each line that stands alone is set aside in turn, to find the slips that follow it."""
    lines, found = text.split("\n"), []
    for _ in range(min(MOST_SLIPS, 1 + MOST_REREAD // len(text))):
        place = re.search(r"at line (\d+)", complaint)
        number = int(place[1]) if place else len(text.rstrip().split("\n"))
        line = lines[number - 1]
        found.append(Message(path, number, f"{quoted(line.strip())}: {_cause(line, complaint)}"))
        spills = line.count("[") != line.count("]") or line.count("{") != line.count("}") or '"""' in line
        if (
            not place
            or spills
            or line.lstrip().startswith("[")
            or complaint.startswith(("Unclosed", "Cannot"))
        ):
            break
        lines[number - 1] = ""
        try:
            tomllib.loads("\n".join(lines))
            break
        except ValueError as error:
            complaint = str(error)
    return found


def _cause(line: str, complaint: str) -> str:
    if complaint.startswith("Illegal character '\\n'") and re.search(CAUSES[0][0], line.rstrip()[-2:]):
        return CAUSES[0][1]
    for start, cause in COMPLAINTS.items():
        if complaint.startswith(start):
            return cause
    bare = re.sub(r"\"(?:[^\"\\]|\\.)*\"|#.*", lambda found: '""' * (found[0][0] == '"'), line[:500])
    if complaint.startswith("Unclosed array") or (complaint.startswith("Invalid value") and _opens(bare)):
        return UNCLOSED
    cause = next((cause for pattern, cause in CAUSES if re.search(pattern, bare)), "")
    return cause or f"this is not TOML. {complaint.rpartition(' (at ')[0]}."


def _opens(line: str) -> bool:
    return bool(re.match(r"\s*(\[|[\w-]+\s*=\s*\"\"\s*$)", line))
