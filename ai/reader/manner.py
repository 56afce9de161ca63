"""Reads how a deed is done, and any roll that the player names for it."""

from collections.abc import Sequence
from functools import cache

from ai.reader.clauses import Role, tokens_of
from ai.reader.phrases import Phrasebook
from ai.reader.scene import Scene
from ai.reader.targets import Focus
from ai.reader.tidy import name_tokens
from ai.reader.tokens import Token
from ai.reader.words import book, group, phrasebook, table
from arena.engine.steps import Act, How

OPPOSITES = ((How.FORCE, How.FINESSE), (How.ARMED, How.UNARMED), (How.DODGE, How.PARRY, How.BLOCK))


def manner(focus: Focus, of_verb: Sequence[How], gear: Token | None) -> tuple[How, ...]:
    """Of two opposite manners, what is said outright beats the verb, and the verb beats the weapon."""
    told = tokens_of(focus.clauses, Role.DEED, Role.ASIDE, Role.CONDITION)
    said = tokens_of(focus.clauses, Role.SPEECH) if focus.act in (Act.HEAL, Act.ORDER, Act.CAST) else []
    hows = [*_manners(focus.act).meanings([*told, *said]), *of_verb]
    if focus.act is Act.STRIKE:
        hows = _weaponry(hows, focus, gear)
    elif focus.act is Act.SHOOT and gear and not gear.is_a("@ranged"):
        hows.append(How.THROWN)
    elif focus.act is Act.HEAL:
        hows = _treatment(hows, focus)
    if focus.act in (Act.STRIKE, Act.SHOOT) and _spares(focus):
        hows.append(How.STUN)
    for opposites in OPPOSITES:
        first = next((how for how in hows if how in opposites), None)
        hows = [how for how in hows if how is first or how not in opposites]
    return tuple(dict.fromkeys(hows))


def named_roll(tokens: Sequence[Token], scene: Scene) -> tuple[str | None, str | None]:
    """The attribute and the skill in "using Intelligence + Academics"."""
    found, typed = {}, [token.text for token in tokens]
    for field, names in (("attribute", scene.attributes), ("skill", scene.skills)):
        for name in names:
            words = [token.text for token in name_tokens(name)]
            for at in range(len(tokens)):
                if typed[at : at + len(words)] == words and _announced(tokens, at, scene):
                    found[field] = name
    return found.get("attribute"), found.get("skill")


def _announced(tokens: Sequence[Token], at: int, scene: Scene) -> bool:
    """Whether a word such as "charm" stands here as the name of a roll."""
    before = [token.text for token in tokens[max(at - 1, 0) : at]]
    after = [token.text for token in tokens[at + 1 : at + 2]]
    announcing = group("naming_a_roll").union(scene.attributes)
    opens_a_pair = tokens[at].text in scene.attributes and not set(after).isdisjoint(scene.skills)
    return opens_a_pair or not announcing.isdisjoint(before)


def _weaponry(hows: list[How], focus: Focus, gear: Token | None) -> list[How]:
    """A weapon after the verb makes a blow an armed one. With none named, any bare-handed word counts."""
    if gear and (How.UNARMED not in hows or (gear in focus.objects and gear.is_a("@weapon"))):
        return [How.ARMED, *hows]
    verbs = (verb for clause in focus.clauses if clause.role is Role.DEED for verb in clause.verbs)
    others = [how for verb in verbs for act, ways in verb.meanings if act is Act.STRIKE for how in ways]
    bare = How.TRIP in hows or How.UNARMED in others
    return [*hows, *[How.UNARMED] * bare, *others]


def _treatment(hows: list[How], focus: Focus) -> list[How]:
    """Words alone mend the spirits, and talk of wounds means the body."""
    tokens = focus.tokens
    if book("cues", "treatment").find(tokens):
        return [how for how in hows if how is not How.SPIRITS]
    spoken = tokens_of(focus.clauses, Role.SPEECH) or any(t.text in group("second_person") for t in tokens)
    return [*hows, How.SPIRITS] if spoken and How.SPELL not in hows else hows


def _spares(focus: Focus) -> bool:
    """Whether the line refuses to kill: "don't kill him"."""
    return "killing" in book("cues", "turns").meanings(tokens_of(focus.line, Role.DENIED))


@cache
def _manners(act: Act) -> Phrasebook[How]:
    entries = ((How(how), ways) for how, ways in table("manner").items())
    return phrasebook(
        (text, how) for how, ways in entries for key, text in ways.items() if act in key.split("-")
    )
