"""Runs the first two layers: from a typed line to tidy tokens, with the scene's names marked."""

from collections.abc import Collection, Mapping
from functools import cache

from ai.reader.names import names_in
from ai.reader.rolls import set_apart
from ai.reader.scene import Scene
from ai.reader.tidy import is_careful, mend, tokenize
from ai.reader.tokens import Token
from ai.reader.words import concepts, lexicon, listed, stem, table

SHORTEST_PROSE = 8  # words
UNKNOWN_NAME = ("@name", "@who", "@stranger")  # a capitalised word that is not in the scene


@cache
def listed_words() -> tuple[list[str], frozenset[str]]:
    """The words that a typo may be mended to, and their stems."""
    words = {word for phrase in lexicon().phrases() for word in phrase.split()}
    words.update(word for text in table("nouns").values() for word in text.split())
    words.update(word for text in table("english")["groups"].values() for word in text.split())
    words.update(word for text in table("cues")["topics"].values() for word in listed(text))
    spellings = sorted(word for word in words if word.isalpha())
    return spellings, frozenset(map(stem, spellings))


@cache
def single_verbs() -> list[str]:
    """What a typo is mended to first, where a verb is due: "puch" is "punch" there, and not "pouch"."""
    return sorted(phrase for phrase in lexicon().phrases() if phrase.isalpha())


def marked(
    text: str, scene: Scene, known: Collection[str], taught: Mapping[str, str] | None = None
) -> list[Token]:
    """The line's tokens, tidied and with the names marked. `known` stems are never taken for typos."""
    names = names_in(scene)
    spellings, stems = listed_words()
    tokens = tokenize(text, taught)
    careful = len(tokens) > SHORTEST_PROSE and is_careful(text)  # In prose, an odd word is a rare word.
    real = (stems, known, concepts(), names.stems, names.rolls, names.echoes, names.cued)
    for at, token in enumerate(tokens):
        if any(token.stem in words for words in real):
            commanded = at and lexicon().has_word(tokens[at - 1].stem) and len(tokens) <= SHORTEST_PROSE
            if commanded and not any(token.stem in words for words in (stems, names.stems, names.echoes)):
                tokens[at] = mend(token, [names.proper])  # "stab gunner", with Gunnar here
            continue
        capital = text[token.start : token.end].istitle()
        opens = at == 0 or not tokens[at - 1].is_word
        verbs = [single_verbs()] if opens or tokens[at - 1].text == "i" else []
        names_only = careful or (capital and not opens)
        mended = mend(token, [names.words] if names_only else [names.words, *verbs, spellings])
        if mended is token:
            mended = names.nicknamed(token)
        is_name = capital and mended is token and not token.text.endswith(("ing", "ed", "ly"))
        tokens[at] = token._replace(stem=UNKNOWN_NAME[0], kinds=UNKNOWN_NAME) if is_name else mended
    return set_apart(names.mark(tokens, text), scene)
