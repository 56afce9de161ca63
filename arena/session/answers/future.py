"""Answers about what is to come: foes' intents, the odds, what to do, and who is winning."""

from __future__ import annotations

import re
from contextlib import suppress

from ai import reader, tactics
from arena.engine.actions import moves
from arena.engine.dice.odds import chances
from arena.engine.flow.turns import Turn
from arena.engine.state.fighters import Fighter, Side, Tier
from arena.engine.state.plans import Plan
from arena.engine.state.steps import ATTACKS, Act, Step
from arena.engine.state.tasks import Refusal
from arena.loading.spelling import stem
from arena.narration import phrases, sums, talk
from arena.narration.grammar import counted, listed
from arena.narration.lines import Kind, Line
from arena.narration.refusals import reason
from arena.session import advice, preview
from arena.session.answers import people, rules, scene, words
from arena.session.answers.query import Query
from arena.session.answers.words import Answer, told

GERUND, PLAIN_VERB = r"\b(\w{3,}ing)\b", r"\b(?:to|i|can|could) (?=(\w+))\1"
EVEN = 0.1  # the gap in the sides' shares of strength within which neither is ahead


def intent(q: Query) -> Answer:
    if q.seen.over:
        return told(q.say("over"))
    if q.asks("order"):
        return _order(q)
    if foes := [who for who in q.people if who.side is not q.me.side]:
        return told(*(_intends(q, foe) for foe in foes))
    if q.people and not q.asks("danger", "who"):
        ally = q.subject
        orders = ally.orders and phrases.deed(ally.orders, q.seen, ally)
        return told(q.say("ordered", ally, deed=orders) if orders else q.say("unordered", ally))
    if q.people or (q.of_me and q.asks("danger", "who")):
        after = [
            f for f in q.foes_in_view if (step := f.winding or f.intent) and q.subject.id in step.targets
        ]
        shown = any(foe.intent for foe in q.foes_in_view)
        calm = q.say("unthreatened", q.subject) if shown else q.say("no-intents")
        return told(*([_intends(q, foe) for foe in after] or [calm]))
    return told(*(_intends(q, foe) for foe in q.foes))


def _intends(q: Query, foe: Fighter) -> str:
    if foe.out or q.unseen(foe):
        return scene.whereabouts(q, foe)
    step = foe.winding or foe.intent
    return q.say("intends", foe, deed=phrases.intent(step, q.seen, foe)) if step else q.say("no-intent", foe)


def _order(q: Query) -> Answer:
    seen = q.seen
    actor = seen[seen.actor or seen.player]
    coming = [seen[who] for who in seen.waiting if who != actor.id and not seen[who].out]
    return told(
        q.say("turn", actor, round=seen.round),
        q.say("to-come", people=q.listed(coming)) if coming else q.say("last-turn"),
        q.say("order", people=q.listed(seen[w] for w in seen.order if not seen[w].out)) if seen.order else "",
    )


def odds(q: Query) -> Answer:
    deed, foe = q.step.order, next((who for who in q.people if who in q.foes), None)
    if foe and q.asks("at-me") and not q.me_first:
        return _foes_odds(q, foe)
    if q.asks("most", "least") and q.asks("who") and not foe:
        ranked = [plan for each in q.foes_in_view if (plan := _best_attack(q, q.me, each))]
        ranked.sort(key=lambda plan: -chances(plan.contests[0]).hit)
        options = (f"{q.name(q.seen[p.step.target or ''])} {preview.chance(p)}" for p in ranked)
        return told(q.say("by-foe", foes=listed(options))) if ranked else []
    deed = _spelt_out(q, GERUND) or deed or _spelt_out(q, PLAIN_VERB)
    if deed is None and foe and (plan := _best_attack(q, q.me, foe)):
        deed = plan.step
    if deed is None or deed.act is Act.WAIT:
        return rules.rule(q) if q.asks("define") else []
    return [line for single in preview.taken_as(q.seen, deed) for line in _odds_of(q, single)]


def _spelt_out(q: Query, word: str) -> Step | None:
    """The deed of "would threatening him work?", read again as an order from its first verb of this form."""
    verbs = {stem(verb): verb for verb in reader.verbs()}
    for found in re.finditer(word, q.text.lower()):
        if (verb := verbs.get(stem(found[1]))) and not words.cued(verb, "framing"):
            rest = re.sub(r",?\s(work|succeed|help|do|be|would|will)\b.*|\?", "", q.text[found.end() :])
            reading = q.game.read(verb + rest)
            if not reading.unsure and reading.steps[-1].act not in (Act.ASK, Act.NONE, Act.TALK):
                return reading.steps[-1]
    return None


def _odds_of(q: Query, step: Step) -> Answer:
    try:
        plan = preview.planned(q.seen, step)
    except Refusal as refusal:
        return told(reason(refusal))
    if not plan.contests:
        return told(q.say("no-roll", outline=preview.outline(q.seen, step)))
    outline = Line(Kind.INFO, preview.outline(q.seen, step))
    return [outline, *map(sums.to_come, preview.aimed(plan)), *told(_harm(q, plan))]


def _harm(q: Query, plan: Plan) -> str:
    contest = plan.contests[0]
    spread = dict(chances(contest).harm)
    if plan.step.effect or not (contest.harm and contest.target and spread):
        return ""
    target, likeliest = q.seen[contest.target], max(spread, key=lambda harm: spread[harm])
    if plan.sweeps and target.members > 1:
        return q.say("sweeps")
    lost = q.seen.rules.loss(target, likeliest, contest.harm.mental)
    return q.say("harm", harm=counted(lost, q.seen.rules.gauge(target, contest.harm.mental).unit))


def _foes_odds(q: Query, foe: Fighter) -> Answer:
    plan = None if foe.hidden else _best_attack(q, foe, q.me, foe.intent)
    if not plan:
        return told(scene.whereabouts(q, foe), "" if foe.hidden else q.say("cannot-reach", foes=q.name(foe)))
    deed = phrases.deed(plan.step, q.seen, foe)
    return told(q.say("foes-odds", foe, chance=preview.chance(plan), deed=deed), _harm(q, plan))


def _best_attack(q: Query, actor: Fighter, target: Fighter, intended: Step | None = None) -> Plan | None:
    """The intended attack, if it is on this target. Otherwise the likeliest of a blow and a shot."""
    aimed = intended and intended.target == target.id and intended.act in ATTACKS
    plans = []
    for step in (
        [intended] if intended and aimed else [Step(act, target.id) for act in (Act.STRIKE, Act.SHOOT)]
    ):
        with suppress(Refusal):
            mine = actor is q.me
            plans.append(
                preview.planned(q.seen, step)
                if mine
                else moves.plan(q.seen, moves.refreshed(q.seen, actor), step)
            )
    rolled = (plan for plan in plans if plan.contests)
    return max(rolled, key=lambda plan: chances(plan.contests[0]).hit, default=None)


def advise(q: Query) -> Answer:
    foe = next((who for who in q.people if who in q.foes), None)
    if q.asks("weakness") and q.foes:
        foes = [foe] if foe else [each for each in q.foes if each.weakness]
        known = told(*([_weakness(q, each) for each in foes] or [_unlearned(q, q.say("any-foe"))]))
        return [*known, *(talk.notes_on(q.seen, foe) if foe and foe.persona.facts else ())]
    if q.asks("threat") and q.foes:
        top = max(q.foes, key=lambda each: list(Tier).index(each.tier))
        return told(q.say("threat", top, tier=top.tier), _intends(q, top))
    if not isinstance(q.seen.need, Turn):
        return q.shown_by(advice.hint)
    if foe or q.asks("who"):
        aimed = (o for o in tactics.rank(q.seen, q.me.id) if o.plan.contests and o.plan.step.target)
        best = next(
            (o for o in aimed if q.seen[o.plan.step.target or ""] in ([foe] if foe else q.foes)), None
        )
        if best:
            line, because = phrases.command(best.plan.step, q.seen, q.me), " and ".join(best.reasons[:2])
            tried = q.say(
                "try-because" if because else "try",
                line=line,
                chance=preview.chance(best.plan),
                because=because,
            )
            return told(tried, _weakness(q, foe) if foe and foe.weakness else "")
        if foe:
            return told(scene.whereabouts(q, foe), q.say("no-way"))
    if q.asks("retreat"):
        return [*prospects(q), *q.shown_by(advice.hint)]
    return q.shown_by(advice.hint if q.asks("most") else advice.ideas)


def _weakness(q: Query, foe: Fighter) -> str:
    """The same words whether or not there is one to find."""
    return q.say("weakness", foe, text=foe.weakness.text) if foe.weakness else _unlearned(q, q.name(foe))


def _unlearned(q: Query, foe: str) -> str:
    return q.say("no-weaknesses") if q.seen.stage.strict else q.say("unlearned", foe=foe)


def prospects(q: Query) -> Answer:
    if q.seen.over:
        return told(q.say("ended", ending=q.seen.ending) if q.seen.round else q.say("no-fight"))
    ours, theirs = (_strength(q, side) for side in (Side.HERO, Side.VILLAIN))
    verdict = "even" if abs(ours - theirs) < EVEN else "ahead" if ours > theirs else "behind"
    us, them = (sum(f.members for f in q.seen.standing(side)) for side in (Side.HERO, Side.VILLAIN))
    strength = q.say("strength", ours=f"{ours:.0%}", theirs=f"{theirs:.0%}", us=us, them=them)
    return told(f"{q.say(verdict)}: {strength}", *(scene.aims(q)[:-1] if q.seen.stage.goal else ()))


def _strength(q: Query, side: Side) -> float:
    """The share of its full strength that a side has left. Each counts for what it takes to put them out."""
    cast = [fighter for fighter in q.seen.fighters.values() if fighter.side is side]
    weights = [max(1, fighter.sheet.health) * fighter.size for fighter in cast]
    return sum(w * people.share(q, f) for w, f in zip(weights, cast, strict=True)) / max(1, sum(weights))
