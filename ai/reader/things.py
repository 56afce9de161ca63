"""Works out which prop, place, item and power a deed uses, and what it improvises."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import dropwhile, takewhile

from ai.reader.evidence import NOTHING, for_things
from ai.reader.focus import Focus
from ai.reader.likeness import card
from ai.reader.names import item_kinds
from ai.reader.scene import Thing
from ai.reader.tidy import name_tokens, telling
from ai.reader.tokens import Token, named
from ai.reader.words import book, group, table
from arena.engine.state.steps import HOSTILE, SOCIAL, Act, Size

LONGEST_THING = 4  # words
SURE = 0.6  # A prop or a place that the line does not name needs this share.
LIKELY = 0.3  # This will do for a prop that is only handled or hidden behind.
SURE_OF_MEANS = 0.25
WITHOUT_PROPS = SOCIAL | {Act.NONE, Act.TALK, Act.HEAL, Act.ORDER, Act.SURRENDER, Act.DISARM, Act.STEAL}
RELATIVES = frozenset({"where", "which"})
PLACED = ("push", "lure", "alter", "trap")
HANDLING = frozenset({Act.STRIKE, Act.SHOOT, Act.STUNT, Act.USE, Act.ASK, Act.STEAL, Act.GRAPPLE})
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


def props(focus: Focus) -> tuple[str, ...]:
    """The prop that the deed uses, or else the several that it could be using, likeliest first."""
    scene, rest = focus.scene, focus.reference.rest
    found = named(rest, "@prop") or ([] if focus.act in HOSTILE else named(focus.tokens, "@prop"))
    if focus.act is Act.STUNT:  # "From behind the pillar" is only where the hero stands.
        found = [token for token in found if _before(token, rest) not in group("footing")] or found
    if found and len(found) == 1:
        return found[0].ids
    needless = focus.act in WITHOUT_PROPS or (focus.act is Act.USE and named(rest, "@item"))
    if not scene.props or (not found and needless and not focus.effect):
        return ()
    shares = focus.scorer.rank("prop", for_things(focus.reference, scene.props))
    unnamed = shares.pop(NOTHING)
    ranked = sorted(shares, key=lambda id: -shares[id])
    if found and (focus.act is not Act.STUNT or any(ranked[0] in token.ids for token in found)):
        return next((token.ids for id in ranked for token in found if id in token.ids), ())
    needed = SURE if focus.act in HOSTILE else LIKELY
    if shares[ranked[0]] >= needed * (1 - unnamed * (focus.act is Act.STUNT and not means(focus))):
        return (ranked[0],)
    return found[0].ids if found else ()


def offered_props(focus: Focus) -> list[str]:
    """What to offer for a stunt that names no prop: the likeliest first."""
    shares = focus.scorer.rank("prop", for_things(focus.reference, focus.scene.props))
    return [
        prop.id for prop in sorted(focus.scene.props, key=lambda p: -shares[p.id]) if prop.tags != ("exit",)
    ]


def place(focus: Focus) -> str | None:
    """Where the hero goes, where a foe is to be sent, or what is to be changed."""
    tokens = focus.reference.rest if focus.act in HOSTILE else focus.tokens
    if found := [
        token for token in named(tokens, "@place") if _before(token, tokens) not in group("leaving")
    ]:
        return found[-1].ids[0]
    left = {id for token in named(tokens, "@place") for id in token.ids}
    if focus.effect in PLACED or (focus.act in (Act.MOVE, Act.ASK) and focus.scene.fighting):
        shares = focus.scorer.rank("place", for_things(focus.reference, focus.scene.places))
        return next((id for id, share in shares.items() if id and id not in left and share >= SURE), None)
    return None


def means(focus: Focus) -> list[Token]:
    """The words for what the deed is done with, as the network marks them."""
    span, share = focus.view.marks.spans("means", 1)[0]
    words = [focus.view.words[at] for at in span if at not in focus.reference.span]
    tokens = [word.token for word in words if not (word.clause and word.clause.joint == "so")]
    elsewhere = focus.has_verb and not set(tokens) & set(focus.objects) and _handled(focus)
    return tokens if share >= SURE_OF_MEANS and not elsewhere else []


def power(focus: Focus) -> str | None:
    return next((token.ids[0] for token in named(focus.tokens, "@power")), None)


def wanted(focus: Focus, target: str | None) -> str | None:
    """The target's item that the deed is after: to steal, knock away, break or demand."""
    carried = [item for person in focus.scene.people if person.id == target for item in person.items]
    words = [token for token in [*focus.objects, *focus.tokens] if not _is_the_heros(token, focus.tokens)]
    if found := next(
        (item for token in words if token.is_a("@gear") and (item := _like(token, carried))), None
    ):
        return found
    rest = [token for token in telling(focus.reference.rest) if token in words and not token.ids]
    return next((item.id for token in rest for item in carried if card(item).match(token)), None)


def gear(focus: Focus) -> Token | None:
    """The word for what the hero wields or handles."""
    kinds = WIELDED.get(focus.act, ())
    tokens = focus.reference.rest if focus.act in HOSTILE else focus.tokens
    if (own := named(means(focus), "@mine")) and not _is_listed(own[0], focus.tokens):
        return own[0] if focus.act in WIELDED and (focus.effect or own[0].is_a(*kinds)) else None
    near = [token for token in focus.objects if token in tokens]
    found = [token for token in [*near, *tokens] if token.is_a(*kinds) and not token.is_a("@power")]
    if focus.act in (Act.USE, Act.ASK):
        return next(iter(found), None)
    found = [token for token in found if not _is_anothers(token, tokens)]
    if _is_a_thing(means(focus)):  # The sword is only held, while the sand is thrown.
        found = [token for token in found if token in means(focus)]
    elif focus.act is Act.SHOOT and _handled(focus):
        found = [token for token in found if token in focus.objects]
    return min(found, key=lambda token: not token.is_a("@mine"), default=None)


def by_verb(focus: Focus) -> str | None:
    """The hero's weapon that the verb itself names: "sling a stone"."""
    verbs = {clause.tokens[clause.head].stem for clause in focus.clauses if clause.lead}
    weapons = [item for item in focus.scene.me.items if "@weapon" in item_kinds(item)]
    fitting = [item for item in weapons if ("@ranged" in item_kinds(item)) == (focus.act is Act.SHOOT)]
    return next((item.id for item in fitting if name_tokens(item.name)[-1].stem in verbs), None)


def item(word: Token, focus: Focus) -> str | None:
    """The item that a word means: the very one, or else the hero's nearest thing to it."""
    scene = focus.scene
    theirs = focus.act is Act.USE and word.is_a("@theirs") and not _is_the_heros(word, focus.tokens)
    if word.is_a("@mine", "@loose") or (theirs and not any(t.stem == "draw" for t in focus.tokens)):
        return word.ids[0]
    return _like(word, (*scene.me.items, *scene.loose)) or next(iter(word.ids), None)


def missing(focus: Focus, gear: Token | None, found: str | None) -> str | None:
    """The weapon or potion that the hero has not got, or the loot that the victim has not."""
    if focus.act is Act.STEAL:
        gear = next((word for word in focus.objects if word.is_a("@gear") and not word.is_a("@mine")), None)
    elif focus.act is Act.ASK or (gear and not gear.is_a("@weapon", "@potion")):
        return None
    return gear.text if gear and not gear.is_a("@any", "@mine") and found is None else None


def improvised(focus: Focus) -> str:
    """Something used that the scene does not list: "fling a goblet", "hit him with a chair"."""
    words = means(focus)
    if words[2:] and (at := next((at for at, word in enumerate(words) if word.text == "of"), 0)):
        words = words[at + 1 :] if words[at - 1].text in group("measures") else words
    words = list(dropwhile(lambda word: word.text in group("determiners"), words))
    if words and focus.act not in (Act.ASK, Act.TALK, Act.NONE):
        ends = (group("prepositions") - {"of"}) | group("joints") | RELATIVES
        words = words[:1] + list(takewhile(lambda word: word.text not in ends, words[1:]))
        return _phrase(words) if _is_a_thing(words) else ""
    return _handled(focus) if focus.act in HANDLING else ""


def size(thing: str) -> Size:
    """How big an improvised thing is, going by its last word before any "of"."""
    words = name_tokens(thing.partition(" of ")[0])
    found = [match for match in book("things", "sizes").find(words) if match.end == len(words)]
    return Size(found[0].meanings[0]) if found else Size.SMALL


def _handled(focus: Focus) -> str:
    """The verb's own object, or what follows "with"."""
    objects = [token for token in focus.objects if focus.act is Act.ASK or token in focus.reference.rest]
    ends = group("prepositions") | group("joints") | group("fillers") | group("determiners") | RELATIVES
    handled = focus.act not in (Act.STRIKE, Act.GRAPPLE)  # The object of those is a person.
    handled = handled and objects[:1] == list(focus.objects[:1])
    markers = group("handling") - {"at"} if focus.act is Act.SHOOT else group("handling")
    markers = markers if handled else frozenset({"with", "using"})
    for at in range(len(objects)):
        if not (objects[at - 1].text in markers if at else handled):
            continue
        determined = objects[at].text in group("determiners")
        words = list(takewhile(lambda word: word.text not in ends, objects[at + determined :]))
        if (determined or focus.act in (Act.USE, Act.ASK)) and _is_a_thing(words):
            return _phrase(words)
    return ""


def _phrase(words: Sequence[Token]) -> str:
    return " ".join(
        word.text for word in words[-LONGEST_THING:] if word.is_word or word.text == "'s"
    ).replace(" 's", "'s")


def _is_a_thing(words: Sequence[Token]) -> bool:
    if not telling(words) or words[-1].text in table("things")["no_things"].split():
        return False
    return not (words[-1].ids or words[-1].is_a("@who", "@body", "@weapon"))


def _is_listed(word: Token, tokens: Sequence[Token]) -> bool:
    """Whether this is the second weapon of "my sword and dagger"."""
    earlier = [token for token in _near(word, tokens)[0] if token.text not in group("determiners")]
    return len(earlier) > 1 and earlier[-1].text == "and" and earlier[-2].is_a("@mine")


def _is_the_heros(word: Token, tokens: Sequence[Token]) -> bool:
    return any(token.text == "my" for token in _near(word, tokens)[0][-2:])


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


def _before(word: Token, tokens: Sequence[Token]) -> str:
    earlier = reversed(_near(word, tokens)[0])
    return next((token.text for token in earlier if token.text not in group("determiners")), "")


def _near(word: Token, tokens: Sequence[Token]) -> tuple[Sequence[Token], Token]:
    """The three tokens before a word, and the one after it or else itself."""
    at = bisect_left(tokens, word.start, key=lambda token: token.start)
    return tokens[max(at - 3, 0) : at], tokens[at + 1] if at + 1 < len(tokens) else word
