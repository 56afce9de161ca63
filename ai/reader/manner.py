"""Reads how a deed is done."""

from collections.abc import Sequence

from ai.reader.clauses import Clause, Role, tokens_of
from ai.reader.focus import Focus
from ai.reader.tokens import Token
from ai.reader.words import book, group, manners
from arena.engine.state.steps import Act, How

SURE = 0.6
OPPOSITES = ((How.FORCE, How.FINESSE), (How.ARMED, How.UNARMED), (How.DODGE, How.PARRY, How.BLOCK))
PLOYS = {
    Act.PERSUADE: (How.OFFER, How.ACCEPT, How.CHALLENGE),
    Act.TALK: (How.OFFER, How.ACCEPT),
    Act.DECEIVE: (How.OFFER, How.DISGUISE),
    Act.INTIMIDATE: (How.CHALLENGE,),
    Act.HIDE: (How.DISGUISE,),
    Act.NONE: (How.FLOURISH,),
}


def manner(focus: Focus, of_verb: Sequence[How], gear: Token | None) -> tuple[How, ...]:
    """Of two opposite manners, what is said outright beats the verb, and the verb beats the weapon."""
    told = tokens_of(focus.clauses, Role.DEED, Role.ASIDE, Role.CONDITION)
    said = tokens_of(focus.clauses, Role.SPEECH) if focus.act in (Act.HEAL, Act.ORDER, Act.CAST) else []
    hows = [*manners(focus.act).meanings([*told, *said]), *of_verb]
    if any(clause.role is Role.DEED and _only_focuses(clause) for clause in focus.clauses):
        hows.append(How.FOCUS)
    if focus.act is Act.STRIKE:
        hows = _weaponry(hows, focus, gear)
    elif focus.act is Act.SHOOT and gear and not gear.is_a("@ranged"):
        hows.append(How.THROWN)
    elif focus.act is Act.HEAL:
        hows = _treatment(hows, focus)
    if focus.act in (Act.STRIKE, Act.SHOOT) and _spares(focus):
        hows.append(How.STUN)
    if How.BRUTAL in hows:
        hows.append(How.FORCE)
    if focus.act in (Act.STRIKE, Act.GRAPPLE, Act.DISARM):
        hows += _guessed(focus)
    for opposites in OPPOSITES:
        first = next((how for how in hows if how in opposites), None)
        hows = [how for how in hows if how is first or how not in opposites]
    return tuple(dict.fromkeys([*hows, *_ploy(focus)]))


def open_ploys(act: Act, effect: str | None) -> tuple[How, ...]:
    """The ploys that such a step could be."""
    own = (ploy for ploy in PLOYS.get(act, ()) if ploy is not How.DISGUISE or effect in (None, "distract"))
    return (*own, *[How.AWAY] * (effect == "lure"))


def _ploy(focus: Focus) -> list[How]:
    """The likeliest, if it is likelier than none."""
    if not (ploys := open_ploys(focus.act, focus.effect)):
        return []
    shares = focus.view.shares("ploy")
    best = max(("-", *ploys), key=shares.__getitem__)
    return [] if best == "-" else [How(best)]


def _guessed(focus: Focus) -> list[How]:
    """The manners that the network is sure of. They count only where no listed word says otherwise."""
    heads = ("drive", "arms") if focus.act is Act.STRIKE else ("drive",)
    shares = (pair for head in heads for pair in focus.view.shares(head).items())
    return [How(label) for label, share in shares if label != "-" and share >= SURE]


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


def _only_focuses(clause: Clause) -> bool:
    """Whether this is the "I concentrate" of "I concentrate, and stab him"."""
    return len(clause.tokens) == clause.head + 1 and clause.tokens[-1].text in group("focusing")


def _spares(focus: Focus) -> bool:
    """Whether the line refuses to kill: "don't kill him"."""
    return "killing" in book("cues", "turns").meanings(tokens_of(focus.line, Role.DENIED))
