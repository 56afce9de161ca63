"""What can be wrong with a character, an item or a power, wherever it stands."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING

from arena import rulesets
from arena.engine.actions.gear import WEAPON_TAGS
from arena.engine.dice.rolls import MOST_DICE
from arena.engine.state.fighters import Tier
from arena.engine.state.steps import ATTACKS, Act, How
from arena.loading import traits, vocabulary
from arena.loading.files import shipped
from arena.loading.problems import Problem, Where, misspelt, repeated, unknown
from arena.loading.spelling import advice, closest, quoted, spelt, typo_for

if TYPE_CHECKING:
    from arena.loading.effect_schema import StatusSpec
    from arena.loading.extras import ExtrasFile
    from arena.loading.schema import CharacterSpec, ItemSpec, LeaningsSpec, PowerSpec, SheetSpec

POWER_ACTS = [str(act) for act in Act if act in ATTACKS or act in (Act.DEFEND, Act.HEAL)]
SERVED = [*map(str, Act), "defence", "resolve"]
FASTEST = 5  # zones; a higher speed was probably meant in feet


def item(spec: ItemSpec) -> Iterator[Problem]:
    yield from misspelt(("kind",), spec.kind, shipped("items"), "a kind of item")
    if not (spec.kind or spec.tags or spec.serves) and vocabulary.kind_of(spec.name) == vocabulary.IMPROVISED:
        table = f'To make it more, write {{ name = {quoted(spec.name)}, kind = "sword" }} or another kind.'
        fix = advice(spec.name.split()[-1], vocabulary.item_names(), table)
        text = f"{quoted(spec.name)} is not in the catalogue, so it works as an improvised thing. {fix}"
        yield Problem(("name",), text, warning=True)
    for name in spec.figures:
        counted = [known for system in rulesets.names() for known in vocabulary.figure_names(system, "kinds")]
        yield from misspelt(("figures", name), name, counted, "a figure that items have", warning=True)


def served(spec: ItemSpec, own_skills: Collection[str]) -> Iterator[Problem]:
    for at, word in enumerate(spec.serves or ()):
        if word not in SERVED:
            known = [*SERVED, *own_skills, *vocabulary.skills()]
            yield from misspelt(("serves", at), word, known, "something that an item can serve")


def leanings(spec: LeaningsSpec) -> Iterator[Problem]:
    for trick in spec.tricks or ():
        yield from unknown(
            ("tricks", trick), trick.partition(".")[0], vocabulary.effects(), "a shipped effect"
        )


def power(spec: PowerSpec) -> Iterator[Problem]:
    known = shipped("powers")
    standard = known.get(spelt(spec.id, known), {})
    if not (standard or spec.name):
        fix = advice(spec.id, known, f"Choose from {', '.join(known)}; or give one of your own a name.")
        yield Problem(("id",), f"{quoted(spec.id)} is not a power. {fix}")
    yield from unknown(("act",), spec.act, POWER_ACTS, "an act that a power can be")
    if spec.act is Act.DEFEND and not (spec.status or spec.summons or "status" in standard):
        text = (
            'a "defend" power only grants a status, or summons. Add status = "inspired", or summons = "wolf".'
        )
        yield Problem(("act",), text)
    if spec.big and spec.act is Act.HEAL:
        yield Problem(("big",), "a power that heals takes no wind-up. Delete this, or write actions = 2.")
    if spec.attribute:
        known_ones = [name for system in rulesets.names() for name in rulesets.find(system).attributes]
        yield from misspelt(("attribute",), spec.attribute, known_ones, "an attribute")
    if spec.defence:
        yield from _defence(spec.defence)


def _defence(pair: tuple[str, ...]) -> Iterator[Problem]:
    if len(pair) != 2:
        yield Problem(("defence",), 'defence takes an attribute and a skill, as ["intelligence", "endure"].')
        return
    # The first ruleset that knows the pair settles it, so that the others need not be imported.
    attributes: list[str] = []
    skills: list[str] = []
    for rules in map(rulesets.find, rulesets.names()):
        attributes += rules.attributes
        skills += rules.skills
        if spelt(pair[0], attributes) in attributes and spelt(pair[1], skills) in skills:
            return
    yield from misspelt(("defence", 0), pair[0], attributes, "an attribute")
    yield from misspelt(("defence", 1), pair[1], skills, "a skill")


def character(spec: CharacterSpec) -> Iterator[Problem]:
    if spec.personality:
        yield from misspelt(("personality",), spec.personality, vocabulary.personalities(), "a personality")
    yield from repeated("powers", (power.id for power in spec.powers or ()))
    yield from repeated("traits", (trait.id for trait in spec.traits))
    own_skills = [skill for sheet in spec.sheets.values() for skill in sheet.skills]
    for at, own in enumerate(spec.items):
        yield from (problem.under("items", at) for problem in served(own, own_skills))
    for at, ability in enumerate(spec.powers or ()):
        if ability.skill:
            known = [*own_skills, *vocabulary.skills()]
            yield from misspelt(("powers", at, "skill"), ability.skill, known, "a skill on any sheet")
    for system in spec.sheets:
        yield from unknown(("sheets", system), system, rulesets.names(), "a ruleset")
    for occasion in spec.lines:
        occasions = shipped("tags")["occasions"]
        yield from misspelt(("lines", occasion), occasion, occasions, "an occasion to speak", warning=True)
    if spec.weakness and not spec.weakness.to:
        yield Problem(("weakness", "to"), 'nothing exploits this weakness. Name something, as to = ["fire"].')


def hero(spec: CharacterSpec) -> Iterator[Problem]:
    if spec.tier is Tier.MOB:
        yield Problem(("tier",), 'a hero cannot be a mob. Write tier = "hero", or leave it out.')
    yield from statuses_of(spec, vocabulary.statuses())
    yield from item_tags(spec.items, ("items",), ())


def statuses_of(spec: CharacterSpec | ExtrasFile, known: Collection[str]) -> Iterator[Problem]:
    for at, own in enumerate(spec.powers or ()):
        if own.status:
            yield from status(own.status, ("powers", at, "status"), known)


def status(spec: StatusSpec, where: Where, known: Collection[str]) -> Iterator[Problem]:
    """A bare id must be known. One that says anything more may be a new status."""
    if len(spec.given()) == 1:
        yield from misspelt((*where, "id"), spec.id, known, "a status")


def item_tags(items: tuple[ItemSpec, ...], where: Where, wanted: Collection[str]) -> Iterator[Problem]:
    for at, own in enumerate(items):
        if own.tags:
            yield from tags(own.tags, (*where, at), vocabulary.item_tags(), wanted)


def tags(
    given: tuple[str, ...], where: Where, known: list[str], wanted: Collection[str]
) -> Iterator[Problem]:
    """A tag of the author's own is in order if some weakness wants it."""
    for at, tag in enumerate(given):
        if spelt(tag, wanted) not in wanted:
            yield from unknown((*where, "tags", at), tag, known, "a tag that does anything", warning=True)


def sheets(spec: CharacterSpec) -> Iterator[Problem]:
    for system, sheet in spec.sheets.items():
        if system in rulesets.names():
            yield from (problem.under("sheets", system) for problem in _sheet(sheet, system, spec))


def _sheet(sheet: SheetSpec, system: str, owner: CharacterSpec) -> Iterator[Problem]:
    rules, allows = rulesets.find(system), vocabulary.allows(system)
    for name in sheet.attributes:
        yield from misspelt(("attributes", name), name, rules.attributes, f"an attribute in {system}")
    yield from misspelt(("role",), sheet.role, rules.attributes, f"an attribute in {system}")
    for name in sheet.skills:
        meant = vocabulary.skill(name, system)
        yield from _listed(
            ("skills", name), meant, rules.skills, f"a skill in {system}", "own_skills" in allows
        )
    for at, name in enumerate(sheet.traits or ()):
        if spelt(name, rules.traits) not in rules.traits:
            yield from _trait(("traits", at), name, system, owner)
    if sheet.speed and sheet.speed > FASTEST:
        text = (
            f"speed counts zones, not feet, so {sheet.speed} crosses any map in one move. Most people have 1."
        )
        yield Problem(("speed",), text, warning=True)
    for name in sheet.figures:
        yield from misspelt(
            ("figures", name), name, vocabulary.figure_names(system, "tiers"), f"a figure in {system}"
        )
    if rules.bare(1, None).attack.dice.success is not None:
        yield from _pool(sheet, system)


def _trait(where: Where, name: str, system: str, owner: CharacterSpec) -> Iterator[Problem]:
    """A slip for a known trait is an error. Any other stays on the sheet, and does nothing."""
    defined = traits.under(system, (*owner.traits, *traits.catalogue()))
    if not traits.find(name, defined):
        known = [*rulesets.find(system).traits, *traits.names(defined)]
        slip = typo_for(name, known)
        fix = advice(name, known, "It will do nothing until [[traits]] says what it does.")
        yield Problem(where, f"{quoted(name)} is not a trait in {system}. {fix}", warning=not slip)


def _listed(where: Where, word: str, known: Collection[str], what: str, may_add: bool) -> Iterator[Problem]:
    """Where a sheet may add words of its own, only a near miss is worth a remark."""
    for problem in misspelt(where, word, known, what, warning=may_add):
        if not may_add or closest(word, known):
            yield problem


def _pool(sheet: SheetSpec, system: str) -> Iterator[Problem]:
    """Under a ruleset of dice pools, where a weapon's or an element's dice add to a skill's."""
    narrow = {*How, *(kind.get("skill") for kind in vocabulary.figures(system)["kinds"].values())}
    narrow -= set(WEAPON_TAGS)
    ranked = sorted(sheet.skills, key=lambda name: -sheet.skills[name])
    best = [n for n in ranked if n not in narrow][:1] + [n for n in ranked if n in narrow][:1]
    if sum(sheet.skills[name] for name in best) > MOST_DICE:
        text = f"{' and '.join(best)} come to more than {MOST_DICE} dice, the limit for a pool. Lower them."
        yield Problem(("skills", best[0]), text)
    for name, dice in sheet.skills.items():
        if dice < 0:
            yield Problem(("skills", name), f"{name} = {dice}: a pool cannot have fewer than 0 dice.")
