"""Answers about someone's health, figures and gear."""

from __future__ import annotations

from arena.engine.actions import moves
from arena.engine.state.conditions import Condition
from arena.engine.state.fighters import Fighter, Side
from arena.engine.state.sheets import Item
from arena.engine.state.steps import Act, Step
from arena.narration import sheets, sums
from arena.narration.grammar import counted, listed
from arena.session import preview
from arena.session.answers import glance, rules, words
from arena.session.answers.query import Query
from arena.session.answers.words import Answer, told

MOST_ITEMS = 3
MOST_SCORES = 3


def health(q: Query) -> Answer:
    if q.people:
        return told(*(text for who in q.people for text in _state(q, who)))
    if q.asks("plural"):
        return foes(q)
    return told(*_state(q, q.me)) if q.of_me or not (q.stranger or q.asks("another")) else []


def _state(q: Query, who: Fighter) -> list[str]:
    if who.out or who.side is Side.NEUTRAL:
        return [glance.gauge(q, who)]
    gauge, fall, borne = q.seen.rules.gauge(who), q.seen.rules.endurance(who), q.conditions(who)
    beyond = who.named and fall != gauge.left  # where nought is not yet out
    asked = q.condition if q.condition and not q.asks("hurt") else None
    return [
        q.say("falls-to", who, harm=counted(fall, gauge.unit)) if beyond and not gauge.left else "",
        q.say("is" if any(c.id == asked.id for c in borne) else "is-not", who, name=asked.name)
        if asked
        else "",
        glance.gauge(q, who) if who is q.me else glance.glance(q, who, "health"),
        q.say("falls-to", who, harm=counted(fall, gauge.unit)) if beyond and gauge.left else "",
        *(_bearing(q, who, each) for each in borne),
        q.say("unafflicted") if who is q.me and not borne else "",
    ]


def foes(q: Query) -> Answer:
    if q.names_someone:
        return health(q)
    if q.asks("my-side"):
        return everyone(q)
    if not q.foes:
        return told(q.say("no-foes"))
    out = [f for f in q.seen.fighters.values() if f.side is Side.VILLAIN and f.out]
    count = q.say("foes", count=sum(foe.members for foe in q.foes))
    return told(count, *(glance.gauge(q, foe) for foe in (*q.foes, *out)), _worst_off(q, q.foes))


def everyone(q: Query) -> Answer:
    ours = [f for f in q.seen.fighters.values() if f.side is q.me.side]
    cast = ours if q.asks("us") else [*ours, *q.foes]
    allies = q.say("allies", people=q.listed(f for f in ours if f is not q.me) or q.say("nobody"))
    return told(allies if q.asks("us") else "", *(glance.gauge(q, who) for who in cast), _worst_off(q, cast))


def _worst_off(q: Query, cast: list[Fighter]) -> str:
    standing = [who for who in cast if not who.out]
    worst = min(standing, key=lambda who: glance.share(q, who), default=None)
    return q.say("worst-off", worst) if worst and standing[1:] and glance.share(q, worst) < 1 else ""


def _bearing(q: Query, who: Fighter, condition: Condition) -> str:
    lasts = q.say("lasts", turns=counted(condition.turns, "turns")) if condition.turns else ""
    return q.say("bearing", who, name=condition.name, lasts=lasts, text=rules.meaning(condition))


def score(q: Query) -> Answer:
    who, named = q.subject, rules.scores_named(q)
    if counters := [note for note in q.seen.rules.notes(who) if q.names(note.split()[-1])]:
        return told(q.say("counts", who, notes=listed(counters)))
    compared = [*q.people, *([q.me] if q.of_me or not q.people else [])]
    return told(*(score_of(q, each, name) for name in named for each in compared)) or _whole_sheet(q)


def _whole_sheet(q: Query) -> Answer:
    who = q.subject
    if who is q.me:
        return [*told(q.say("you-are", name=who.name) if q.asks("who") else ""), sheets.sheet(q.seen)]
    scores = (
        f"{name.title()} {_figure(q, n)}" for name, n in (who.sheet.attributes | who.sheet.skills).items()
    )
    return told(
        q.say("tier", who, tier=who.tier), glance.gauge(q, who), q.say("figures", who, scores=listed(scores))
    )


def best(q: Query) -> Answer:
    who = q.subject
    kinds = {"attribute": who.sheet.attributes, "skill": who.sheet.skills}
    extremes = (_extreme(q, who, kind, scores) for kind, scores in kinds.items() if scores)
    return told(
        *(score_of(q, who, name) for name in rules.scores_named(q) if not q.asks("most", "least")), *extremes
    )


def powers(q: Query) -> Answer:
    if not (q.people or q.of_me):
        cast = [who for who in q.seen.fighters.values() if who.powers and not who.out]
        return told(*(text for who in cast or [q.me] for text in _powers(q, who)))
    return told(*_powers(q, q.subject))


def _powers(q: Query, who: Fighter) -> list[str]:
    known = [power for power in who.powers if who.phase >= power.phase]
    texts = [q.say("power", who, name=power.name, text=power.description) for power in known]
    casting = _casting(q) if who is q.me else ""
    drives = listed(drive.text for drive in who.persona.drives) if who is q.me else ""
    return [
        casting,
        q.say("no-magic") if who is q.me and q.foes and q.asks("magic") and not (casting or texts) else "",
        *(texts or [q.say("no-powers", who)]),
        q.say("traits", who, traits=listed(sheets.trait_names(who))) if who.sheet.traits else "",
        q.say("drives", drives=drives)
        if drives and q.names("drives") and "drives" in q.seen.rules.citations
        else "",
    ]


def _casting(q: Query) -> str:
    steps = (Step(Act.CAST, foe.id) for foe in q.foes_in_view)
    plans = (preview.planned(q.seen, step) for step in steps if not preview.refusal(q.seen, step))
    return next((q.say("casting", roll=sums.formula(p.contests[0].attack)) for p in plans if p.contests), "")


def _figure(q: Query, score: int) -> str:
    word = q.seen.rules.word(score)
    return f"{word} ({score:+})" if word else str(score)


def score_of(q: Query, who: Fighter, name: str) -> str:
    score = (who.sheet.attributes | who.sheet.skills).get(name)
    if score is None:
        return q.say("untrained", who, name=name.title())
    return q.say("score", who, name=name.title(), score=_figure(q, score))


def _extreme(q: Query, who: Fighter, kind: str, scores: dict[str, int]) -> str:
    worst = q.asks("least")
    ranked = sorted(scores, key=scores.__getitem__, reverse=not worst)
    first = [name for name in ranked if scores[name] == scores[ranked[0]]]
    rest = listed(f"{name.title()} {_figure(q, scores[name])}" for name in ranked[len(first) : MOST_SCORES])
    names, figure = listed(map(str.title, first)), _figure(q, scores[ranked[0]])
    told = q.say("worst" if worst else "best", who, kind=kind, names=names, score=figure)
    return told + (rest and q.say("and-then", scores=rest))


def turn_left(q: Query, who: Fighter) -> str:
    acting = q.seen.actor == who.id and who.actions > 0 and not q.seen.over
    now = who if acting else moves.refreshed(q.seen, who)
    figures = {"actions": counted(now.actions, "actions"), "moves": counted(now.moves, "moves")}
    return q.say("over") if q.seen.over else q.say("turn-left" if acting else "turn-has", who, **figures)


def defence(q: Query) -> Answer:
    """What a plain blow at them would have to beat."""
    who = q.subject
    attacker = next(iter(q.foes_in_view), None) if who.side is q.me.side else q.me
    if not attacker or who.out or q.unseen(who):
        return _whole_sheet(q)

    def against(act: Act) -> str:
        step = Step(act, who.id)
        roll = q.seen.rules.roll(q.seen, attacker, step, who)
        return sums.unthrown(q.seen.rules.oppose(q.seen, attacker, step, who, roll).defence)

    return told(
        q.say("defence", who, blow=against(Act.STRIKE), words=against(Act.INTIMIDATE)), _carries(q, who)
    )


def gear(q: Query) -> Answer:
    """What is named, and then all that its owner carries, in case the question was about something else."""
    who = q.subject
    if not q.people and q.asks("foes") and not q.me_first:
        return told(*(_carries(q, foe) for foe in q.foes))
    wanted = {act for act, pattern in words.table("purposes").items() if words.find(pattern, q.text)}
    fitting = [item for item in who.items if wanted & {*item.serves, *item.tags}]
    if named := (q.items or fitting)[:MOST_ITEMS]:
        lacks = (q.people or q.of_me) and not any(who.item(item.id) for item in named)
        return told(
            q.say("lacks", who, item=named[0].name) if lacks else "",
            *(described(q, item) for item in named),
            _carries(q, who) if q.people or q.of_me else "",
        )
    missing = q.say("no-such-gear") if q.asks("has-a") and not q.asks("weapon") else ""
    return sheets.inventory(q.seen) if who is q.me and not missing else told(missing, _carries(q, who))


def described(q: Query, item: Item) -> str:
    holder = next((who for who in (q.subject, *q.seen.fighters.values()) if who.item(item.id)), None)
    zone = next((zone for zone, loose in q.seen.loose if loose.id == item.id and not holder), None)
    lying = q.say("lying", place=q.place(zone), far=glance.far(q, zone)) if zone else ""
    return f"{sheets.describe_item(item, holder, q.me.id)} {lying}".rstrip()


def _carries(q: Query, who: Fighter) -> str:
    return q.say("carries", who, items=listed(item.name for item in who.items) or q.say("nothing"))
