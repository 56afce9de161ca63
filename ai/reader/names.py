"""Layer 2: finds the scene's people, props, places, items and powers, and marks each with its kind."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ai.reader.scene import Person, Scene, Thing
from ai.reader.tidy import name_tokens, telling
from ai.reader.tokens import Token
from ai.reader.words import group, lexicon, nouns, stem, synonyms

LONGEST_NAME = 6
PEOPLE = ("@me", "@foe", "@ally")
WHOLE, HEAD, PART, LIKE = range(4)  # How nearly a name was typed. The nearer match wins.
CLIPPED = 4  # letters that a nickname keeps
SHORTEST_ENDING = 4  # of a compound noun: a rowboat is a boat


class Entry(NamedTuple):
    fit: int
    kinds: tuple[str, ...]
    id: str
    words: tuple[str, ...]


class Names:
    """Every way to name something in one scene."""

    def __init__(self, scene: Scene) -> None:
        self._entries: dict[tuple[str, ...], list[Entry]] = defaultdict(list)
        self._add(scene.me, ("@me",))
        for person in scene.people:
            self._add(person, ("@ally" if person.friend else "@foe", "@who"))
        for item in scene.me.items:
            self._add(item, (*item_kinds(item), "@item", "@mine"))
        for power in scene.me.powers:
            self._add(power, ("@power", *(f"@{tag}" for tag in power.tags)))
        for prop in scene.props:
            self._add(prop, ("@prop", "@thing", *(f"@{tag}" for tag in prop.tags)))
        for place in scene.places:
            self._add(place, ("@place",))
        for item in scene.loose:
            self._add(item, (*item_kinds(item), "@item", "@loose"))
        for person in scene.people:
            for item in person.items:
                self._add(item, (*item_kinds(item), "@item", "@lent" if person.friend else "@theirs"))
        entries = [entry for entries in self._entries.values() for entry in entries if entry.fit != LIKE]
        self.words = sorted({word for entry in entries for word in entry.words})
        words = (word for person in scene.people for word in person.name.split())
        self.proper = sorted({token.text for word in words if word.istitle() for token in name_tokens(word)})
        people = (word for entry in entries if "@who" in entry.kinds for word in entry.words)
        self._clipped = {word[:CLIPPED]: word for word in people if len(word) > CLIPPED + 1}
        self.stems = {part for key in self._entries for part in key}
        self.echoes = _echoes(scene)
        self.cued = {token.stem for effect in scene.effects for token in name_tokens(effect.cues)}
        self.rolls = {
            token.stem for name in (*scene.attributes, *scene.skills) for token in name_tokens(name)
        }

    def mark(self, tokens: Sequence[Token], line: str) -> list[Token]:
        """The tokens with each name joined into one, and each common noun given its kinds."""
        marked: list[Token] = []
        at = 0
        while at < len(tokens):
            size, entries = self._longest(tokens, at, line)
            token = _joined(tokens[at : at + size], entries) if entries else _common(tokens, at)
            if marked and token.ids and (token.ids, token.kinds) == (marked[-1].ids, marked[-1].kinds):
                token = token._replace(start=marked.pop().start)  # a title and a name
            if marked and marked[-1].text == "her" and token.is_a("@gear", "@body", "@clothing"):
                marked[-1] = marked[-1]._replace(kinds=())  # "grab her sword" does not grab her
            marked.append(token if token.ids else token._replace(echoes=self.echoes.get(token.stem, ())))
            at += size
        return _with_lists_joined(marked)

    def nicknamed(self, token: Token) -> Token:
        """An unknown word as the name that it clips: "skelly" for the skeleton."""
        word = self._clipped.get(token.text[:CLIPPED]) if len(token.text) <= CLIPPED + 4 else None
        return token._replace(text=word, stem=stem(word)) if word else token

    def _add(self, owner: Person | Thing, kinds: tuple[str, ...]) -> None:
        for name in (owner.name, *owner.aliases, owner.id):
            for fit, part in _parts(name, isinstance(owner, Person) and name == owner.name):
                if fit != WHOLE and kinds[0] == "@power":
                    continue
                entry = Entry(fit, kinds, owner.id, tuple(token.text for token in part))
                self._entries[tuple(token.stem for token in part)].append(entry)
                if fit in (HEAD, PART) and kinds[0] in ("@foe", "@ally", "@prop", "@place"):
                    for word in _alike(part[0]):
                        self._entries[(stem(word),)].append(Entry(LIKE, kinds, owner.id, (word,)))

    def _longest(self, tokens: Sequence[Token], at: int, line: str) -> tuple[int, list[Entry]]:
        if tokens[at].stem not in self.stems:
            return 1, []
        for size in range(min(LONGEST_NAME, len(tokens) - at), 0, -1):
            entries = self._entries.get(tuple(token.stem for token in tokens[at : at + size]), [])
            if size == 1:
                entries = [entry for entry in entries if self._is_name(tokens, at, entry, line)]
            elif _verb_is_due(tokens, at) and lexicon().has_word(tokens[at].stem):
                # "throw knife" is not the throwing knives.
                entries = [entry for entry in entries if entry.words[0] == tokens[at].text]
            if entries:
                return size, entries
        return 1, []

    def _is_name(self, tokens: Sequence[Token], at: int, entry: Entry, line: str) -> bool:
        """Whether a lone word is this name and not an ordinary word: "the guard", but "guard Pip"."""
        token = tokens[at]
        before = tokens[at - 1].text if at else "."
        after = tokens[at + 1] if at + 1 < len(tokens) else Token(".", ".")
        exact = token.text == entry.words[0]
        if not exact and token.text.endswith(("ing", "ed")):
            return False
        if token.text in group("fillers"):
            if before in group("articles") or (len(tokens) == 2 == at + 1 and entry.kinds[0] == "@prop"):
                return True  # "the well", "x well"
            return line[token.start].isupper() and "i" not in (before, after.text)
        if entry.kinds[0] == "@power" or not lexicon().opens_a_phrase(token.stem):
            return True
        if _verb_is_due(tokens, at):
            has_object = after.text in group("determiners") | group("object_pronouns") | group("first_person")
            has_object = has_object or after.stem in self.stems
            stands_alone = entry.kinds[0] in PEOPLE or not lexicon().has_word(token.stem)
            return exact and stands_alone and not has_object
        return entry.kinds[0] not in PEOPLE or exact or before not in group("possessives") | {"on", "off"}


@lru_cache(maxsize=32)
def names_in(scene: Scene) -> Names:
    return Names(scene)


def item_kinds(item: Thing) -> tuple[str, ...]:
    """What sort of item this is, going by its name or else by its tags."""
    for token in reversed(name_tokens(item.name)):
        kinds = nouns().get(token.stem, ())
        if "@gear" in kinds:
            return kinds
    tags = tuple(f"@{tag}" for tag in item.tags)
    return (*tags, "@weapon", "@gear") if {"@melee", "@ranged", "@thrown"} & set(tags) else (*tags, "@gear")


def _echoes(scene: Scene) -> dict[str, tuple[str, ...]]:
    """For each telling word in the scene's names and descriptions, the kinds of thing that it tells of."""
    owners: list[tuple[str, Person | Thing]] = [("ally" if p.friend else "foe", p) for p in scene.people]
    owners += [("prop", prop) for prop in scene.props] + [("place", place) for place in scene.places]
    found: dict[str, dict[str, None]] = defaultdict(dict)
    for kind, owner in owners:
        for token in telling(name_tokens(f"{owner.name} {owner.description}")):
            found[token.stem][kind] = None
    return {word: tuple(kinds) for word, kinds in found.items()}


def _parts(name: str, personal: bool) -> Iterator[tuple[int, list[Token]]]:
    """A name in whole, by its head noun, and for a person by each capitalised word."""
    words = [token for token in name_tokens(name) if token.is_word or token.text == "'s"]
    while len(words) > 1 and words[0].text in group("determiners"):
        words = words[1:]
    if not words:
        return
    yield WHOLE, words
    small = group("determiners") | group("prepositions") | {"'s", "and"}
    head = next((words[at - 1] for at in range(1, len(words)) if words[at].text == "of"), words[-1])
    for word in words:
        if word.text in small or len(word.text) < 2:
            continue
        if word is head:
            yield HEAD, [word]
        elif personal and name[word.start].isupper():
            yield PART, [word]


def _alike(head: Token) -> Iterator[str]:
    """Other words for the same thing: "column" for a pillar, "boat" for a rowboat."""
    endings = (stem(head.text[at:]) for at in range(3, len(head.text) - SHORTEST_ENDING + 1))
    for key in (head.stem, *endings):
        yield from (word for word in synonyms().get(key, ()) if stem(word) != head.stem)
        if key != head.stem and key in nouns():
            yield key


def _verb_is_due(tokens: Sequence[Token], at: int) -> bool:
    before = tokens[at - 1] if at else None
    if before is None or not before.is_word:
        return before is None or before.text != "'s"
    if before.text == "both":
        return False
    if before.text == "to":
        objects = group("determiners") | group("object_pronouns") | {"me"}
        has_object = any(token.text in objects for token in tokens[at + 1 : at + 2])
        return has_object or (at > 1 and tokens[at - 2].text in group("before_infinitives"))
    return before.text in group("fillers") | group("joints")


def _joined(words: Sequence[Token], entries: Sequence[Entry]) -> Token:
    text = tuple(word.text for word in words)
    best = min(entries, key=lambda entry: (entry.fit, entry.words != text))
    alike = [entry for entry in entries if entry.fit == best.fit and entry.kinds[0] == best.kinds[0]]
    alike = [entry for entry in alike if entry.words == text] or alike
    kinds = tuple(dict.fromkeys(kind for entry in alike for kind in entry.kinds))
    ids = tuple(dict.fromkeys(entry.id for entry in alike))
    root = kinds[0] if kinds[0] in (*PEOPLE, "@power") else words[-1].stem
    return Token(" ".join(text), root, words[0].start, words[-1].end, words[0].voice, kinds, ids)


def _with_lists_joined(tokens: list[Token]) -> list[Token]:
    """The tokens with "A, B and C" made "A and B and C", so that no comma parts a list of foes."""
    words = [at for at, token in enumerate(tokens) if token.text not in group("articles")]
    listing = False
    for before, at, after in reversed(list(zip(words, words[1:], words[2:], strict=False))):
        between = tokens[before].is_a("@foe") and (tokens[after].is_a("@foe") or tokens[after].text == "and")
        if tokens[at].text == "," and between and listing:
            tokens[at] = tokens[at]._replace(text="and", stem="and")
        elif not tokens[at].is_a("@foe"):
            ends = after + 1 == len(tokens) or not tokens[after + 1].text.endswith("s")
            listing = tokens[at].text == "and" and tokens[after].is_a("@foe") and ends
    doubled = {at for at in range(1, len(tokens)) if tokens[at - 1].text == tokens[at].text == "and"}
    return [token for at, token in enumerate(tokens) if at not in doubled]


def _common(tokens: Sequence[Token], at: int) -> Token:
    token = tokens[at]
    if token.kinds:
        return token
    if token.text in group("object_pronouns"):
        return token._replace(kinds=("@them", "@who"))
    if token.text.isdecimal():
        return token._replace(kinds=("@number",))
    before = [word.text for word in tokens[max(at - 2, 0) : at]]
    after = tokens[at + 1] if at + 1 < len(tokens) else Token(".", ".")
    if token.text in ("one", "ones") and "the" in before and after.text != "of":
        return token._replace(kinds=("@foe", "@who"))
    if before[-1:] == ["the"] and "@object" in nouns().get(after.stem, ()) and token.stem not in nouns():
        return token._replace(stem=f"{token.stem}-")  # "the punch bowl" is no punch
    if lexicon().has_word(token.stem) and (_verb_is_due(tokens, at) or token.text.endswith(("ing", "ed"))):
        return token
    return token._replace(kinds=nouns().get(token.stem, ()))
