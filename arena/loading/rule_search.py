"""Finding the rules that a question in plain words is about."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from math import log

from arena.loading.files import shipped
from arena.loading.rulebook import Rule, book, rule, rules_of, systems
from arena.loading.spelling import stem

LONGEST_QUERY = 200  # characters
CLOSE_ENOUGH = 0.5  # of the best match's score
TOPIC, TITLE, KEYWORD, BRIEF, TEXT = 8.0, 5.0, 4.0, 1.5, 0.5  # what a word is worth, by where it stands
FILLER = re.compile(
    "a|about|an|and|are|at|be|can|could|do|does|explain|for|get|happens?|how|i|if|in|is|it|me|means?|my|of|on|or"
    "|game|here|exactly|actually|again|any|we|our|someone|something|have|has|did|from|not|t|so|just|like|really"
    "|please|rules?|s|should|tell|that|the|there|this|to|was|what|whats|when|who|why|with|works?|would|you"
)
DEFINE = re.compile(r"\W*what(?:['’]?s| is| are| do| does)\b(?! (?:the|my|that|this|there|here|i)\b)")
SPELLINGS = {"defense": "defence", "armor": "armour", "stabilise": "stabilize"}
MEANING = 2.0  # what a cosine counts for, where the best match by words counts 1
NEAR_IN_MEANING = 0.35

Similarity = Callable[[str, Sequence[str]], list[float]]


def search(words: str, system: str | None = None, similarity: Similarity | None = None) -> list[Rule]:
    """The rules that an id, a system's name or a question asks for, the best first.

    `system` keeps the answer to the rules in play, unless the words name another. With `similarity`,
    meaning counts as well as shared words.
    """
    query = words[:LONGEST_QUERY].lower().strip(" \t\n\"'`?!.")
    if exact := rule(query):
        return [exact]
    named, asked = _split(query)
    pool = rules_of(named or system)
    if asked:
        return _ranked(_scores([*asked, *_rephrased(query)], pool, query, similarity))
    if named:
        return list(book(named).rules.values())
    return pool if words.strip().lower() in ("", "rules") else []


def defined(question: str, system: str) -> bool:
    """Whether it asks what a term of the rules means, as "what are Kabooms?" does."""
    query = question[:LONGEST_QUERY].lower()
    roots = {stem(word) for word in _words(query)}
    return bool(roots and DEFINE.match(query)) and any(
        roots <= {stem(word) for word in _words(name)}
        for entry in rules_of(system)
        for name in (entry.title, *entry.words)
    )


def answers(entry: Rule, question: str) -> bool:
    """Whether a rule has more in common with a question than a stray word of its text."""
    query = question[:LONGEST_QUERY].lower()
    roots = {*_roots(query), *map(stem, _rephrased(query))}
    if len(roots) == 1:  # a lone term may be mistyped
        roots = {_meant(word, [entry]) for word in _words(query)}
    worths = [_index(entry)[root] for root in roots if root in _index(entry)]
    return max(worths, default=0) > BRIEF or (sum(worths) >= BRIEF and 2 * len(worths) >= len(roots))


def best_addition(question: str, said: str, sentences: Iterable[str]) -> str:
    """The sentence with most of the question's words that `said` lacks. Empty if none has any."""
    wanted = _roots(question[:LONGEST_QUERY]) - _roots(said)
    best = max(sentences, key=lambda sentence: len(wanted & _roots(sentence)), default="")
    return best if wanted & _roots(best) else ""


def _roots(text: str) -> set[str]:
    return {stem(word) for word in _words(text)}


def _rephrased(query: str) -> list[str]:
    """The rules' own words for a question's everyday ones."""
    plain = re.sub("['’]", "", query)
    everyday = shipped("rule-search")["rule-words"].items()
    return [
        word for pattern, own in everyday if re.search(rf"\b(?:{pattern})\b", plain) for word in own.split()
    ]


def _gist(entry: Rule) -> str:
    return f"{entry.title}. {entry.brief} {', '.join(entry.words)}"


def _split(query: str) -> tuple[str | None, list[str]]:
    """The system that a query names, and the rest of its words."""
    for name in systems() if " " in query else ():
        query = query.replace(book(name).title.lower(), name)
    words = _words(query)
    named = next((word for word in words if word in systems()), None)
    if named is None and words:
        named = _nearest(words[0], systems())
        if named is None or stem(words[0]) in _vocabulary():
            return None, words
        return named, words[1:]
    return named, [word for word in words if word != named]


def _words(text: str) -> list[str]:
    found = re.findall(r"[^\W_]+", text.lower())
    return [SPELLINGS.get(word, word) for word in found if not FILLER.fullmatch(word)]


@cache
def _index(entry: Rule) -> dict[str, float]:
    """What each stem is worth as a way to this rule. A word counts for more in a short name."""
    worth = {stem(word): TEXT for word in _words(entry.full_text)}
    worth |= {stem(word): BRIEF for word in _words(entry.brief)}
    if entry.kind == "house":
        worth |= {stem(word): TITLE for word in ("house", "strict")}
    for weight, name in [
        *((KEYWORD, word) for word in entry.words),
        (TITLE, entry.title),
        (TOPIC, entry.topic),
    ]:
        for root in (roots := [stem(word) for word in _words(name)]):
            worth[root] = max(worth.get(root, 0), weight * (1 + 1 / len(roots)) / 2)
    return worth


@cache
def _vocabulary() -> frozenset[str]:
    return frozenset(root for entry in rules_of() for root in _index(entry))


def _nearest(word: str, known: Iterable[str]) -> str | None:
    from rapidfuzz.distance import OSA

    slips = 0 if len(word) < 4 else 1 if len(word) < 8 else 2
    distance, nearest = min(((OSA.distance(word, other), other) for other in known), default=(0, None))
    return nearest if distance <= slips else None


def _scores(
    asked: list[str], pool: list[Rule], query: str, similarity: Similarity | None
) -> dict[Rule, float]:
    scores = dict.fromkeys(pool, 0.0)
    for root in dict.fromkeys(_meant(word, pool) for word in asked):
        holders = [entry for entry in pool if root in _index(entry)]
        for entry in holders:  # a word that few rules use says more
            scores[entry] += _index(entry)[root] * log(2 + len(pool) / len(holders))
    if similarity is None:
        return scores
    best, cosines = max(scores.values()) or 1, similarity(query, [_gist(entry) for entry in pool])
    return {
        entry: scores[entry] / best + MEANING * cosine
        for entry, cosine in zip(pool, cosines, strict=True)
        if scores[entry] or cosine >= NEAR_IN_MEANING
    }


def _ranked(scores: dict[Rule, float]) -> list[Rule]:
    best = max(scores.values(), default=0)
    close = (entry for entry, score in scores.items() if best and score >= CLOSE_ENOUGH * best)
    return sorted(close, key=lambda entry: -scores[entry])


def _meant(word: str, pool: list[Rule]) -> str:
    """A known word is taken as typed. Any other may be a slip for one that names a rule."""
    if (root := stem(word)) in _vocabulary():
        return root
    names = {name for entry in pool for name in _words(" ".join((entry.topic, entry.title, *entry.words)))}
    return stem(_nearest(word, names) or _nearest(root, map(stem, names)) or word)
