"""Works out which prop, place, item and power a deed uses, and what it improvises."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import takewhile

from ai.reader.focus import Focus
from ai.reader.names import item_kinds
from ai.reader.scene import Scene, Thing
from ai.reader.tidy import name_tokens
from ai.reader.tokens import Token, named
from ai.reader.words import book, group, stem, table
from arena.engine.state.steps import Act

LONGEST_THING = 3  # words
BY_TAG = (Act.STUNT, Act.FLEE, Act.MOVE, Act.HIDE)  # For these, "the coals" will do for the brazier.
WIELDED = {
    Act.STRIKE: ("@weapon", "@tool"),
    Act.SHOOT: ("@weapon",),
    Act.CAST: ("@magic",),
    Act.STUNT: ("@weapon",),
    Act.GRAPPLE: ("@binding",),
    Act.HEAL: ("@healing",),
    Act.DEFEND: ("@melee", "@shield"),
    Act.USE: ("@gear",),
    Act.ASK: ("@gear",),
}


def props(focus: Focus, scene: Scene) -> tuple[str, ...]:
    """The props that the deed could be using, likeliest first."""
    if found := named([*focus.objects, *focus.tokens], "@prop"):
        if focus.act is Act.STUNT:
            found = [token for token in found if not _is_footing(token, focus.tokens)] or found
        return found[0].ids
    words = {token.stem for token in focus.tokens}
    if found_by_verb := tuple(prop.id for prop in scene.props if stem(prop.id) in words):
        return found_by_verb
    plain = (
        {token.stem for token in focus.tokens if not token.ids} - group("determiners") - group("prepositions")
    )
    hinted = tuple(p.id for p in scene.props if any(word.stem in plain for word in name_tokens(p.name)))
    if hinted and focus.act in (Act.STUNT, Act.HIDE):
        return hinted  # "the incense thingy"
    tags = book("things", "props").meanings(focus.tokens) if focus.act in BY_TAG else []
    fitting = (tuple(prop.id for prop in scene.props if tag in prop.tags) for tag in tags)
    return next(filter(None, fitting), ())


def place(focus: Focus) -> str | None:
    tokens = focus.tokens
    found = [token for token in named(tokens, "@place") if _before(token, tokens) not in group("leaving")]
    return found[-1].ids[0] if found else None


def power(focus: Focus) -> str | None:
    return next((token.ids[0] for token in named(focus.tokens, "@power")), None)


def wanted(focus: Focus, scene: Scene, target: str | None) -> str | None:
    """The item that a theft or a disarm is after."""
    carried = [item for person in scene.people if person.id == target for item in person.items]
    gear = (token for token in [*focus.objects, *focus.tokens] if token.is_a("@gear"))
    return next((item for token in gear if (item := _like(token, carried))), None)


def gear(focus: Focus) -> Token | None:
    """The word for what the hero wields or handles."""
    kinds = WIELDED.get(focus.act, ())
    tokens = focus.tokens
    found = [token for token in [*focus.objects, *tokens] if token.is_a(*kinds) and not token.is_a("@power")]
    if focus.act in (Act.USE, Act.ASK):
        return next(iter(found), None)
    found = [token for token in found if not _is_anothers(token, tokens)]
    return min(found, key=lambda token: not token.is_a("@mine"), default=None)


def item(word: Token, scene: Scene) -> str | None:
    """The item that a word means: the very one, or else the hero's nearest thing to it."""
    if word.is_a("@mine", "@loose"):
        return word.ids[0]
    return _like(word, (*scene.me.items, *scene.loose)) or next(iter(word.ids), None)


def missing(focus: Focus, gear: Token | None, found: str | None) -> str | None:
    """The weapon or potion that the hero has not got, or the loot that the victim has not."""
    if focus.act is Act.STEAL:
        gear = next((word for word in focus.objects if word.is_a("@gear") and not word.is_a("@mine")), None)
    elif focus.act is Act.ASK or (gear and not gear.is_a("@weapon", "@potion")):
        return None
    return gear.text if gear and not gear.is_a("@any") and found is None else None


def improvised(focus: Focus) -> str:
    """Something used that the scene does not list: "fling a goblet", "hit him with a chair"."""
    objects = focus.objects
    ends = group("prepositions") | group("joints") | group("fillers") | group("determiners")
    handled = focus.act not in (Act.STRIKE, Act.GRAPPLE)  # The object of those is a person.
    markers = group("handling") if handled else ("with", "using")
    for at in range(len(objects)):
        if not (objects[at - 1].text in markers if at else handled):
            continue
        determined = objects[at].text in group("determiners")
        words = list(takewhile(lambda word: word.text not in ends, objects[at + determined :]))
        if words and (determined or focus.act in (Act.USE, Act.ASK)) and _is_a_thing(words):
            return " ".join(word.text for word in words[:LONGEST_THING])
    return ""


def _is_a_thing(words: Sequence[Token]) -> bool:
    if words[-1].text in table("things")["no_things"].split():
        return False
    return not any(word.ids or word.is_a("@who", "@body", "@weapon") for word in words[:LONGEST_THING])


def _like(word: Token, items: Sequence[Thing]) -> str | None:
    for thing in items:
        if thing.id in word.ids:
            return thing.id
    families = [kind for kind in word.kinds if kind[1:] in table("things")["families"].split()]
    if word.is_a("@any") or not word.is_a("@weapon", "@potion", "@magic", "@loot"):
        families += [kind for kind in word.kinds[:1] if kind not in ("@gear", "@tool")]
    return next((thing.id for kind in families for thing in items if kind in item_kinds(thing)), None)


def _is_anothers(word: Token, tokens: Sequence[Token]) -> bool:
    """Whether this is someone else's weapon, or only part of "his sword arm"."""
    earlier, following = _near(word, tokens)
    owner = [token.text for token in earlier[-2:]]
    if "'s" in owner:
        return not any(token.is_a("@me") for token in earlier)
    return (word.is_a("@theirs") and not word.is_a("@mine") and "my" not in owner) or following.is_a("@body")


def _is_footing(word: Token, tokens: Sequence[Token]) -> bool:
    """Whether a prop is only where the hero stands: "from behind the pillar"."""
    return _before(word, tokens) in group("footing")


def _before(word: Token, tokens: Sequence[Token]) -> str:
    earlier = reversed(_near(word, tokens)[0])
    return next((token.text for token in earlier if token.text not in group("determiners")), "")


def _near(word: Token, tokens: Sequence[Token]) -> tuple[Sequence[Token], Token]:
    """The three tokens before a word, and the one after it or else itself."""
    at = bisect_left(tokens, word.start, key=lambda token: token.start)
    return tokens[max(at - 3, 0) : at], tokens[at + 1] if at + 1 < len(tokens) else word
