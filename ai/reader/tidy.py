"""Layer 1: turns raw text into tokens, with markup, contractions, slang and typos tidied away."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from ai.reader.tokens import Token, Voice
from ai.reader.words import pairs, small_words, stem

# One character for one, so that a token's span still points into the typed line.
PLAIN_MARKS = str.maketrans("‘’`´“”„«»—–…[]{}\n_", "'" * 4 + '"' * 5 + ";;.()(). ")
# Letters that no accent can be taken off, as an English keyboard types them.
PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i"}
)
MARKUP = re.compile(r"\[/?(?:b|i|u|s|color|size|roll|dice)\b[^\]]*\]|</?\w+>|^\s*/me\b", re.IGNORECASE)
SINGLE_QUOTES = re.compile(r"(?<![\w])'(?!em\b|til\b|tis\b|im\b)(\w.*?)'(?!\w)")
DASH = re.compile(r"(?<=\s)-(?=\s)|-(?=[->])|(?<=\w)\*(?=\s+\w)|(?<=\w\s)\*(?=\w)")
BULLETS = "•◆◇♦●▪►▶→⇒"
PIECE = re.compile(rf"\w+(?:'\w+)*|[.!?]+|[,;:&+\"()]|[{BULLETS}]+")
CLITIC = re.compile(r"(\w+?)(n't|'\w+).*")
DICE = re.compile(r"\d*d\d+")
NUMBERED = re.compile(r"([a-z]{3,})(\d)")  # bandit2
STRETCHED = re.compile(r"(\w)\1\1+")
VOWEL = re.compile("(?<=...)[aeiou](?=.)")  # one that is likely to be unstressed, and so misspelt
SHORTEST_TYPO = 4
SHORTEST_SWAP = 6  # In a shorter word, any other changed letter is more often another word than a slip.
SHORTEST_DOUBLE_TYPO = 9


def tokenize(text: str, taught: Mapping[str, str] | None = None) -> list[Token]:
    meanings = {stem(word): meaning for word, meaning in (taught or {}).items()}
    tokens = []
    voice = Voice.PLAIN
    for piece in PIECE.finditer(_without_markup(text)):
        if piece[0] in '"()':
            voice = _voice_after(piece[0], voice)
            continue
        for word in _spelled_out(piece[0]):
            for meant in meanings.get(stem(word), word).split():
                tokens.append(Token(meant, stem(meant), piece.start(), piece.end(), voice))
    return tokens


@lru_cache(maxsize=4096)
def name_tokens(name: str) -> tuple[Token, ...]:
    """For the names in a scene, which are wanted again on every key."""
    return tuple(tokenize(name))


def telling(tokens: Iterable[Token]) -> list[Token]:
    """The words that carry meaning, without the small ones that any sentence has."""
    return [token for token in tokens if token.is_word and token.text not in small_words()]


def is_careful(text: str) -> bool:
    """Whether the writer took the trouble to use capitals and a full stop."""
    return text != text.lower() and text.endswith((".", '"', "”"))


def mend(token: Token, choices: Sequence[Sequence[str]]) -> Token:
    """The token with a typo mended to the nearest word in the first list that has one."""
    word = token.text
    if len(word) < SHORTEST_TYPO or not word.isalpha():
        return token
    reach = 2 if len(word) >= SHORTEST_DOUBLE_TYPO else 1
    for words in choices:
        for near, _, _ in process.extract(word, words, scorer=OSA.distance, score_cutoff=reach, limit=8):
            swapped = len(near) == len(word) and VOWEL.sub("a", near) != VOWEL.sub("a", word)
            if near == word:
                return token
            if len(near) < SHORTEST_TYPO and set(near) != set(word):
                continue  # "hitt" is "hit", but "crop" is no slip for "cop"
            if sorted(near) == sorted(word) or (
                near[0] == word[0] and not (swapped and len(word) < SHORTEST_SWAP)
            ):
                return token._replace(text=near, stem=stem(near))
    return token


def _without_markup(text: str) -> str:
    text = MARKUP.sub(lambda tag: " " * len(tag[0]), text).translate(PLAIN_MARKS)
    text = DASH.sub(";", text)
    return text if '"' in text else SINGLE_QUOTES.sub(r'"\1"', text)


def _voice_after(mark: str, voice: Voice) -> Voice:
    if voice is Voice.QUOTED:
        return Voice.PLAIN if mark == '"' else voice
    return {'"': Voice.QUOTED, "(": Voice.BRACKETED, ")": Voice.PLAIN}[mark]


def _spelled_out(piece: str) -> Iterator[str]:
    if piece[0] in ".!?":
        yield "?" if "?" in piece else piece[0]
        return
    if piece[0] in BULLETS:
        yield "then"
        return
    letters = unicodedata.normalize("NFKD", piece.casefold().translate(PLAIN_LETTERS))
    word = "".join(letter for letter in letters if not unicodedata.combining(letter)).casefold()
    word = STRETCHED.sub(r"\1\1", word) if word.isalpha() else word
    short = pairs("short")
    if word in short:
        yield from short[word].split()
    elif DICE.fullmatch(word):
        yield "d20"
    elif numbered := NUMBERED.fullmatch(word):
        yield from numbered.groups()
    elif clitic := CLITIC.fullmatch(word):
        yield clitic[1]
        yield short.get(clitic[2], clitic[2])
    else:
        yield from word.split()
