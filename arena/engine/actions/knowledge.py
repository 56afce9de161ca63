"""What the heroes know of a character, how they learn more, and the leverage that it gives them."""

from __future__ import annotations

from arena.engine.state.fight import Fight
from arena.engine.state.fighters import LEADERS, Fate, Fighter, Side
from arena.engine.state.sheets import Fact
from arena.engine.state.steps import SOCIAL, Act, Step
from arena.engine.state.talk_events import Learned, Said

LEVERAGE = "arena.leverage"
EDGES = 2  # what leverage adds to a roll
SWAYED = "swayed"  # a mark: the times that leverage has landed on them
FRIGHTENED = "frightened"  # a mark: a threat has landed on them
PLAYS_ON = {"want": Act.PERSUADE, "fear": Act.INTIMIDATE}  # the usual way, though any words will do
GAVE_IN = (Fate.COWED, Fate.SURRENDERED, Fate.CAPTURED, Fate.WON_OVER)


def known(fighter: Fighter) -> list[Fact]:
    return [fact for fact in fighter.persona.facts if fact.id in fighter.learned]


def all_known(fight: Fight) -> list[tuple[str, str]]:
    """The ids of each character and fact, for `recall` in a later scene."""
    return [(fighter.id, fact) for fighter in fight.fighters.values() for fact in fighter.learned]


def recall(fight: Fight, learned: tuple[tuple[str, str], ...]) -> None:
    """Begin a scene with what the heroes found out before it."""
    for fighter in fight.fighters.values():
        fighter.learned = tuple(fact.id for fact in fighter.persona.facts if (fighter.id, fact.id) in learned)


def unknown(fighter: Fighter, kind: str | None = None) -> Fact | None:
    """The first fact about them that the heroes have yet to learn."""
    hidden = (fact for fact in fighter.persona.facts if fact.id not in fighter.learned)
    return next((fact for fact in hidden if kind in (None, fact.kind)), None)


def learn(fight: Fight, about: Fighter, fact: Fact | None, source: Fighter | None = None) -> None:
    """Add a fact to the heroes' notes, unless it is there. `source` is someone else who gave it away."""
    if fact and fact.id not in about.learned:
        about.learned = (*about.learned, fact.id)
        fight.emit(Learned(about.id, fact.id, fact.text, source.id if source else None))


def tell(fight: Fight, speaker: Fighter, fact: Fact) -> None:
    fight.emit(Said(speaker.id, fact.id))
    learn(fight, speaker, fact)


def speaks(fighter: Fighter) -> bool:
    """Whether they have words. A beast's answers are narration, in square brackets."""
    persona = fighter.persona
    if answers := [fact.says for fact in persona.facts if fact.says]:
        return not all(answer.startswith("[") for answer in answers)
    return "mindless" not in persona.body and (persona.pronoun != "it" or bool(persona.lines))


def informs(fighter: Fighter) -> bool:
    """Whether they are a follower who will give away what they know of their own side."""
    turned = fighter.marks.get("courted") == 0  # only a change of sides leaves it at nothing
    willing = turned or fighter.marks.get(FRIGHTENED) or fighter.out in GAVE_IN
    return bool(willing) and fighter.tier not in LEADERS and speaks(fighter)


def levers(fight: Fight, target: Fighter) -> list[Fact]:
    """The wants and fears that have yet to be played on. On a view, only those that are known."""
    facts = () if fight.stage.strict else target.persona.facts
    return [fact for fact in facts if fact.kind != "lore" and fact.id not in target.pressed]


def lever(fight: Fight, step: Step, target: Fighter) -> Fact | None:
    """The fact that earns this step leverage."""
    if step.gist.fact is None or step.act not in SOCIAL or target.id != step.target:
        return None
    return next((fact for fact in levers(fight, target) if fact.id == step.gist.fact), None)


def after_words(fight: Fight, actor: Fighter, step: Step, target: Fighter, hit: bool) -> None:
    """Leverage is spent and its fact revealed, hit or miss. A follower who is frightened lets a fact slip."""
    if actor.side is not Side.HERO:
        return
    if fact := lever(fight, step, target):
        target.pressed = (*target.pressed, fact.id)
        target.tally(SWAYED, hit)
        learn(fight, target, fact)
    elif step.gist.topic and target.id == step.target:
        learn(fight, target, target.persona.fact(step.gist.topic))
    if hit and step.act is Act.INTIMIDATE and not step.ploy and not target.marks.get(FRIGHTENED):
        target.tally(FRIGHTENED)
        leader = next((friend for friend in fight.friends(target) if friend.tier in LEADERS), None)
        if leader and target.side is Side.VILLAIN and informs(target):
            learn(fight, leader, unknown(leader, "fear") or unknown(leader), target)
