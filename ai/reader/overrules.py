"""What the line's shape or the scene settles, whatever the grammar or the scorer makes of its words."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from ai.reader.clauses import Clause, Role, clause_of, is_trigger, tokens_of
from ai.reader.grammar import command, plain_attack
from ai.reader.names import item_kinds
from ai.reader.outcomes import is_declared
from ai.reader.scene import Scene
from ai.reader.tokens import named
from ai.reader.words import book, group
from arena.engine.state.steps import HOSTILE, PHYSICAL, SOCIAL, Act

Overrule = tuple[Iterable[Act], Act]  # these acts give way to that one
LONGEST_REPORT = 6  # words
BODILY = (*PHYSICAL, Act.GRAPPLE, Act.MOVE, Act.USE)


def overrules(clauses: Sequence[Clause], scene: Scene) -> Iterator[Overrule]:
    by_words = (_refused, _by_sorcery, _by_figure, _by_purpose, _conceded, _on_terms, _by_power, _by_tone)
    by_scene = (_by_state, _by_loot, _by_a_foe)
    by_shape = (_readied, _called_off, _demanded, _only_asked, _declared)
    for rule in (*by_words, *by_scene, *by_shape):
        yield from rule(clauses, scene)


def calls_off(clauses: Sequence[Clause]) -> bool:
    """Whether a friend is told to hold off: "Pip, stop attacking"."""
    tokens = tokens_of(clauses)
    orders = book("cues", "orders")
    return any(token.is_a("@ally") for token in tokens) and any(orders.find(c.tokens) for c in clauses)


def hurled(clauses: Sequence[Clause]) -> tuple[str, str] | None:
    """The two foes in "hurl the imp at the queen"."""
    tokens = tokens_of(clauses, Role.DEED)
    for match in book("cues", "hurling").find(tokens):
        foes = named([tokens[at] for at in match.places], "@foe")
        if len(foes) == 2 and foes[0].ids != foes[1].ids:
            return foes[0].ids[0], foes[1].ids[0]
    return None


def _by_a_foe(clauses: Sequence[Clause], _: Scene) -> Iterator[Overrule]:
    """To throw one foe at another is no shot."""
    if hurled(clauses):
        yield (*BODILY, Act.NONE), Act.STRIKE


def _called_off(clauses: Sequence[Clause], scene: Scene) -> Iterator[Overrule]:
    """A friend who is called by name and told to stop is given an order."""
    called = tokens_of(clause for clause in clauses if clause.is_address) or tokens_of(clauses)[:1]
    if scene.fighting and named(called, "@ally") and calls_off(clauses[:2]):
        yield tuple(Act), Act.ORDER


def _on_terms(clauses: Sequence[Clause], _: Scene) -> Iterator[Overrule]:
    """A surrender with a condition is an offer."""
    if any(clause.joint == "if" for clause in clauses) or book("cues", "terms").find(tokens_of(clauses)):
        yield (Act.SURRENDER,), Act.PERSUADE


def _refused(clauses: Sequence[Clause], _: Scene) -> Iterator[Overrule]:
    """An act that a line only refuses is nothing: "I will never surrender"."""
    if all(clause.role is Role.DENIED for clause in clauses):
        verbs = [verb for clause in clauses for verb in clause.verbs]
        leads = [clause.lead for clause in clauses if clause.lead]
        yield [act for verb in verbs for act, _ in verb.meanings if verb in leads or act in HOSTILE], Act.NONE


def _by_sorcery(clauses: Sequence[Clause], scene: Scene) -> Iterator[Overrule]:
    """An attack made with magic is a spell, and magic that mends is healing."""
    tokens = tokens_of(clauses, Role.DEED)
    means = book("cues", "means").meanings(tokens)
    if any(token.is_a("@weapon") for token in tokens):
        return
    if "sorcery" in means:
        yield (Act.STRIKE, Act.SHOOT), Act.CAST
    if "blast" in means and not any("@ranged" in item_kinds(item) for item in scene.me.items):
        yield (Act.SHOOT,), Act.CAST
    senses = {act for clause in clauses for verb in clause.verbs for act, _ in verb.meanings}
    if Act.HEAL in senses and named(tokens, "@ally") and not any(token.is_a("@foe") for token in tokens):
        yield (Act.CAST,), Act.HEAL


def _by_figure(clauses: Sequence[Clause], _: Scene) -> Iterator[Overrule]:
    """What a deed is done with can make its verb a figure of speech: "I freeze him with a glare"."""
    doing = [clause for clause in clauses if clause.role is Role.DEED]
    if len(doing) == 1 and not any(token.is_a("@weapon") for token in doing[0].tokens):
        for act in book("cues", "figures").meanings(doing[0].tokens)[:1]:
            yield BODILY, Act(act)


def _by_purpose(clauses: Sequence[Clause], _: Scene) -> Iterator[Overrule]:
    """A deed that touches nobody is what it is done for: "I smash a chair to frighten him"."""
    tokens = tokens_of(clauses, Role.DEED)
    for match in book("cues", "purposes").find(tokens)[:1] if len(clauses) == 1 else ():
        before = tokens[clauses[0].head : match.start]
        if before and not any(token.is_a("@who", "@them", "@body", "@prop") for token in before):
            yield BODILY, Act(match.meanings[0])
        elif act := plain_attack([clause_of(before)] if before else []):
            yield (Act(match.meanings[0]),), act


def _by_tone(clauses: Sequence[Clause], _: Scene) -> Iterator[Overrule]:
    """A short report of speech is in the tone of its verb: "demand that he leave" is no plea."""
    if len(clauses) == 1 and (lead := clauses[0].lead) and len(clauses[0].tokens) <= LONGEST_REPORT:
        tones = {act for verb in clauses[0].verbs for act, _ in verb.meanings if act in SOCIAL}
        if len(tones) == 1 and {act for act, _ in lead.meanings} == tones:
            yield SOCIAL, tones.pop()


def _conceded(clauses: Sequence[Clause], _: Scene) -> Iterator[Overrule]:
    """To tell a foe that one gives up is to give up, unless the line says that it is a trick."""
    tokens = tokens_of(clauses)
    if "conceding" in book("cues", "means").meanings(tokens):
        senses = {act for clause in clauses for verb in clause.verbs for act, _ in verb.meanings}
        if Act.DECEIVE in senses or "lie" in book("cues", "tones").meanings(tokens):
            yield (Act.SURRENDER,), Act.DECEIVE
        elif len(clauses) == 1:
            yield SOCIAL, Act.SURRENDER


def _by_power(clauses: Sequence[Clause], _: Scene) -> Iterator[Overrule]:
    """A power that is used by name settles the act, unless it is only asked about or held."""
    powers = named(tokens_of(clauses, Role.DEED), "@power")
    own = next((act for power in powers for act in Act if power.is_a(f"@{act}")), None)
    if own and not any(clause.is_address for clause in clauses):
        yield [act for act in Act if act not in (Act.ASK, Act.WAIT)], own


def _by_state(clauses: Sequence[Clause], scene: Scene) -> Iterator[Overrule]:
    """Help for the badly hurt is healing, what lies about is not stolen, and the hidden sneak to move."""
    tokens = tokens_of(clauses, Role.DEED)
    friends = {who for token in named(tokens, "@ally") for who in token.ids}
    in_need = any(person.id in friends and person.is_in_need for person in scene.people)
    if in_need and "help" in book("cues", "means").meanings(tokens):
        yield (Act.PROTECT,), Act.HEAL
    if not any(token.is_a("@who") for token in tokens):
        if named(tokens, "@loose"):
            yield (Act.STEAL, Act.DISARM), Act.USE
        if not scene.fighting and named(tokens, "@prop"):
            yield (Act.STUNT,), Act.USE
    if "hidden" in scene.me.states and named(tokens, "@place"):
        yield (Act.HIDE,), Act.MOVE


def _by_loot(clauses: Sequence[Clause], scene: Scene) -> Iterator[Overrule]:
    """To take what a foe carries is a theft, or a disarm if it is wielded."""
    tokens = tokens_of(clauses, Role.DEED)
    carried = {item.id for p in scene.people if not p.friend and not p.down for item in p.items}
    for match in book("cues", "means").find(tokens) if scene.fighting and len(clauses) == 1 else ():
        loot = tokens[match.end - 1]
        theirs = carried.intersection(loot.ids) or tokens[match.end - 2].text in group("third_person")
        if "taking" in match.meanings and match.end == len(tokens) and theirs:
            wielded = loot.is_a("@weapon", "@rod", "@shield")
            yield (Act.USE, Act.GRAPPLE, Act.DISARM), Act.DISARM if wielded else Act.STEAL


def _only_asked(clauses: Sequence[Clause], _: Scene) -> Iterator[Overrule]:
    """A deed that is only supposed is not done: "if I shove him, does he fall?"."""
    tokens = tokens_of(clauses)
    if not tokens or any(t.text in group("second_person") for t in tokens) or any(c.frame for c in clauses):
        return
    supposed = clauses[0].role is Role.CONDITION and clauses[0].joint == "if" and tokens[0].text == "i"
    inverted = any(
        verb.text in group("questioning") and (subject.text in group("subjects") or subject.is_a("@who"))
        for verb, subject in pairwise(tokens)
    )
    if supposed and inverted and clauses[-1].stop == "?" and not any(c.stop in (".", "!") for c in clauses):
        yield [act for act in Act if act is not Act.NONE], Act.ASK


def _declared(clauses: Sequence[Clause], _: Scene) -> Iterator[Overrule]:
    """A foe's fate is not the player's to declare."""
    if is_declared(clauses):
        yield tuple(Act), Act.NONE


def _demanded(clauses: Sequence[Clause], scene: Scene) -> Iterator[Overrule]:
    """A foe's name and then "surrender" is a demand, and not the hero's own surrender."""
    if scene.fighting and len(clauses) == 2 and clauses[0].is_address and clauses[0].tokens[-1].is_a("@foe"):
        told = clauses[1]
        if told.lead and told.lead.start == 0 and "choice" in book("cues", "outcomes").meanings(told.tokens):
            yield (Act.SURRENDER, Act.FLEE), Act.INTIMIDATE


def _readied(clauses: Sequence[Clause], scene: Scene) -> Iterator[Overrule]:
    """An attack that hangs on a foe's next move is held, but not one that hangs on a present fact."""
    spoken = any(token.text in group("second_person") for token in tokens_of(clauses))
    waiting = any(c.role is Role.CONDITION and c.tokens[c.head].stem == "wait" for c in clauses)
    if scene.fighting and not spoken and (waiting or any(map(is_trigger, clauses))):
        yield (*PHYSICAL, Act.GRAPPLE, Act.DISARM), Act.WAIT
    conditions = [clause for clause in clauses if clause.role is Role.CONDITION]
    if conditions and all(c.joint == "if" and book("cues", "facts").find(c.tokens[:4]) for c in conditions):
        act = command([clause for clause in clauses if clause.role is not Role.CONDITION], scene.fighting)
        yield ((Act.WAIT, Act.ASK) if act else ()), act or Act.WAIT
