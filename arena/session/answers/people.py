"""Answers about someone's health, figures and gear."""

from __future__ import annotations

from dataclasses import replace

from arena.engine.actions import moves
from arena.engine.state.conditions import Condition
from arena.engine.state.fighters import Fighter, Side
from arena.engine.state.steps import Act, Step
from arena.narration import board, sheets, sums
from arena.narration.grammar import counted, listed
from arena.session.answers import rules, scene, words
from arena.session.answers.query import Query
from arena.session.answers.words import Answer, told


def health(q: Query) -> Answer:
    seen = q.seen
    if q.condition and (q.people or q.of_me):
        borne = [each for each in q.conditions(q.subject) if each.id == q.condition.id]
        if borne or not q.asks("hurt"):
            return told(
                _bearing(q, q.subject, borne[0])
                if borne
                else q.say("is-not", q.subject, name=q.condition.name),
                _gauge(q, q.subject),
            )
    if q.people:
        return told(*(text for who in q.people for text in _state(q, who)))
    if q.condition and not q.asks("hurt"):
        bearers = [f for f in seen.fighters.values() if any(c.id == q.condition.id for c in q.conditions(f))]
        which = q.say("borne-by", people=q.listed(bearers) or q.say("nobody"))
        return told(q.say("means", name=q.condition.name, text=rules.meaning(q.condition)), which)
    if q.asks("most", "least") and q.foes:
        cast = q.foes if q.asks("foes") else seen.combatants()
        return told(*_state(q, (max if q.asks("healthiest") else min)(cast, key=lambda f: share(q, f))))
    if q.asks("foes") or (q.asks("how-many") and not q.of_me and not q.asks("points")):
        out = [f for f in seen.fighters.values() if f.side is Side.VILLAIN and f.out]
        return told(*(_gauge(q, foe) for foe in (*q.foes, *out))) or told(q.say("no-foes"))
    if q.asks("us", "everyone", "who"):
        cast = [f for f in seen.fighters.values() if f.side is q.me.side or not q.asks("us")]
        return told(*(_gauge(q, who) for who in cast if who.side is not Side.NEUTRAL))
    return told(*_state(q, q.me)) if q.of_me or not (q.stranger or q.asks("another")) else []


def share(q: Query, who: Fighter) -> float:
    """What is left of their strength, from 0 to 1, by whichever gauge is lower."""
    if who.out:
        return 0
    fresh = replace(who, harm=0, strain=0, members=who.size)
    left = q.seen.rules.endurance
    return min(left(who, mental) / left(fresh, mental) for mental in (False, True))


def _gauge(q: Query, who: Fighter) -> str:
    if who.out:
        return q.say("out", who, fate=who.out)
    if who.side is Side.NEUTRAL:
        return q.say("bystander", who)
    health = board.health(q.seen, who)
    return q.say("gauge" if health[:1].isdigit() else "frail", who, health=health)


def _state(q: Query, who: Fighter) -> list[str]:
    if who.out or who.side is Side.NEUTRAL:
        return [_gauge(q, who)]
    gauge, fall = q.seen.rules.gauge(who), q.seen.rules.endurance(who)
    beyond = who.named and fall != gauge.left  # where nought is not yet out
    return [
        _gauge(q, who),
        q.say("falls-to", who, harm=counted(fall, gauge.unit)) if beyond else "",
        *(_bearing(q, who, each) for each in q.conditions(who)),
    ]


def _bearing(q: Query, who: Fighter, condition: Condition) -> str:
    lasts = q.say("lasts", turns=counted(condition.turns, "turns")) if condition.turns else ""
    return q.say("bearing", who, name=condition.name, lasts=lasts, text=rules.meaning(condition))


def scores_named(q: Query) -> list[str]:
    """The attributes and skills that the question names, or else those that its everyday words stand for."""
    ruleset = q.seen.rules
    known = list(dict.fromkeys([*ruleset.attributes, *ruleset.skills, *q.subject.sheet.skills]))
    everyday = [names for pattern, names in words.table("scores").items() if words.find(pattern, q.text)]
    stand_ins = (next((name for name in names if name in known), None) for names in everyday)
    return [name for name in known if q.names(name)] or list(filter(None, stand_ins))


def sheet(q: Query) -> Answer:
    who = q.subject
    own = who.sheet
    if q.asks("actions", "speed"):
        return told(_turn(q, who))
    if q.asks("defence") and (found := _defence(q, who)):
        return found
    if q.asks("powers") and not q.asks("most", "least"):
        powers = [power for power in who.powers if who.phase >= power.phase]
        traits = q.say("traits", who, traits=listed(own.trait_names)) if own.traits else ""
        texts = [q.say("power", who, name=power.name, text=power.description) for power in powers]
        return told(*(texts or [q.say("no-powers", who)]), traits)
    if named := scores_named(q):
        return told(*(_score(q, who, name) for name in named))
    if q.asks("most", "least", "good-at"):
        kinds = {"attribute": own.attributes, "skill": own.skills}
        wanted = [kind for kind in kinds if q.asks(kind) and kinds[kind]] or kinds
        return told(*(_extreme(q, who, kind, kinds[kind]) for kind in wanted if kinds[kind]))
    if counters := [note for note in q.seen.rules.notes(who) if q.names(note.split()[-1])]:
        return told(q.say("counts", who, notes=listed(counters)))
    if q.asks("points"):
        return health(q)
    if q.asks("tier"):
        return told(q.say("tier", who, tier=who.tier))
    if not q.asks("sheet", "attribute", "skill", "tough"):
        return []
    if who is q.me:
        return [sheets.sheet(q.seen)]
    scores = (f"{name.title()} {_figure(q, n)}" for name, n in (own.attributes | own.skills).items())
    return told(_gauge(q, who), q.say("figures", who, scores=listed(scores)))


def _figure(q: Query, score: int) -> str:
    word = q.seen.rules.word(score)
    return f"{word} ({score:+})" if word else str(score)


def _score(q: Query, who: Fighter, name: str) -> str:
    score = (who.sheet.attributes | who.sheet.skills).get(name)
    if score is None:
        return q.say("untrained", who, name=name.title())
    return q.say("score", who, name=name.title(), score=_figure(q, score))


def _extreme(q: Query, who: Fighter, kind: str, scores: dict[str, int]) -> str:
    worst = q.asks("least")
    score = (min if worst else max)(scores.values())
    names = listed(name.title() for name in scores if scores[name] == score)
    return q.say("worst" if worst else "best", who, kind=kind, names=names, score=_figure(q, score))


def _turn(q: Query, who: Fighter) -> str:
    acting = q.seen.actor == who.id and not q.seen.over
    now = who if acting else moves.refreshed(q.seen, who)
    figures = {"actions": counted(now.actions, "actions"), "moves": counted(now.moves, "moves")}
    return q.say("over") if q.seen.over else q.say("turn-left" if acting else "turn-has", who, **figures)


def _defence(q: Query, who: Fighter) -> Answer:
    """What a plain blow at them would have to beat."""
    attacker = next(iter(q.foes_in_view), None) if who.side is q.me.side else q.me
    if not attacker or who.out or q.unseen(who):
        return []
    step = Step(Act.STRIKE, who.id)
    roll = q.seen.rules.roll(q.seen, attacker, step, who)
    defence = q.seen.rules.oppose(q.seen, attacker, step, who, roll).defence
    return told(q.say("defence", who, roll=sums.unthrown(defence)))


def gear(q: Query) -> Answer:
    who = q.subject
    if q.item and (q.asks("who", "where") or not who.item(q.item.id)):
        lacks = q.say("lacks", who, item=q.item.name) if q.people or q.of_me else ""
        described = q.asks("does") and sheets.describe_item(q.item, _held(q), q.me.id)
        return (
            told(described) if described else told("" if who.item(q.item.id) else lacks, scene.item_place(q))
        )
    if q.item:
        return told(q.say("has", who, item=q.item.name), sheets.describe_item(q.item, who, who.id))
    if not q.people and q.asks("foes") and not q.me_first:
        return told(*(_carries(q, foe) for foe in q.foes))
    wanted = {act for act, pattern in words.table("purposes").items() if words.find(pattern, q.text)}
    if fitting := [item.name for item in who.items if wanted & {*item.serves, *item.tags}]:
        return told(q.say("serving", who, items=listed(fitting)))
    missing = q.say("no-such-gear") if q.asks("has-a") and not (wanted or q.asks("weapon")) else ""
    if not (q.people or q.asks("pack")):
        return []
    if who is q.me and not q.asks("has-a"):
        return sheets.inventory(q.seen)
    return told(missing, _carries(q, who))


def _held(q: Query) -> Fighter | None:
    return next((f for f in q.seen.fighters.values() if q.item and f.item(q.item.id)), None)


def _carries(q: Query, who: Fighter) -> str:
    return q.say("carries", who, items=listed(item.name for item in who.items) or q.say("nothing"))
