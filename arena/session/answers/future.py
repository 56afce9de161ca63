"""Answers about what is to come: foes' intents, the odds, what to do, and who is winning."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress

from ai import reader, tactics
from arena.engine.actions import moves, terms
from arena.engine.actions.attempts import Contested
from arena.engine.dice.odds import chances
from arena.engine.flow.turns import Turn
from arena.engine.state.fighters import Fighter, Side, Tier
from arena.engine.state.plans import Plan
from arena.engine.state.steps import ATTACKS, Act, Step
from arena.engine.state.tasks import Refusal
from arena.loading.spelling import stem
from arena.narration import phrases, sums, talk
from arena.narration.grammar import counted
from arena.narration.lines import Kind, Line
from arena.narration.refusals import reason
from arena.session import advice, ideas, preview
from arena.session.answers import glance, past, people, rules, scene, words
from arena.session.answers.query import Query
from arena.session.answers.words import Answer, told
from arena.session.mode import afterwards, verdict

GERUND, PLAIN_VERB = r"\b(\w{3,}ing)\b", r"\b(?:to|i|can|could) (?=(\w+))"
RULED_OUT = r"\b(without|instead of|rather than) \w+"
NOUN = r"\ban? (\w+)"
BLOWS, WORDS = (Act.STRIKE, Act.SHOOT), (Act.PERSUADE, Act.INTIMIDATE)
MOST_FOES = 3
EVEN = 0.1  # the gap in the sides' shares of strength within which neither is ahead


def intent(q: Query) -> Answer:
    if q.seen.over:
        return told(q.say("over"))
    if q.people:
        return told(*(glance.glance(q, who, "intent") for who in q.people))
    return told(*(glance.intends(q, foe) for foe in q.foes))


def danger(q: Query) -> Answer:
    """Who means to attack the hero, or the ally who is named."""
    if q.foe or q.seen.over:
        return intent(q)
    after = [f for f in q.foes_in_view if (step := f.winding or f.intent) and q.subject.id in step.targets]
    shown = any(foe.intent for foe in q.foes_in_view)
    calm = q.say("unthreatened", q.subject) if shown else q.say("no-intents")
    return told(*([glance.intends(q, foe) for foe in after] or [calm]), glance.gauge(q, q.subject))


def order(q: Query) -> Answer:
    seen = q.seen
    if seen.over:
        return told(q.say("over"))
    actor = seen[seen.actor or seen.player]
    coming = [seen[who] for who in seen.waiting if who != actor.id and not seen[who].out]
    return told(
        q.say("turn", actor, round=seen.round),
        people.turn_left(q, actor) if actor is q.me and actor.actions else "",
        q.say("to-come", people=q.listed(coming)) if coming else q.say("last-turn"),
        q.say("order", people=q.listed(seen[w] for w in seen.order if not seen[w].out)) if seen.order else "",
    )


def actions(q: Query) -> Answer:
    if q.people or q.seen.actor != q.me.id or not q.me.actions:
        return told(people.turn_left(q, q.subject))
    if q.asks("why") and not past.slowed(q):
        own = q.say("own-turns", rules=q.seen.rules.title), people.turn_left(q, q.me)
        return [*told(*own), *rules.on_subject("actions", q.seen.stage.system)]
    return [*order(q), *told(past.slowed(q))]


def odds(q: Query) -> Answer:
    """Of the deed that is asked about, and never of another in its place."""
    if q.asks("done-to-me"):
        return scene.around(q) if q.zone or q.prop else rules.rule(q)
    deed = _spelt_out(q, GERUND) or q.step.order or _spelt_out(q, PLAIN_VERB) or _spelt_out(q, NOUN)
    if deed and deed.act is not Act.WAIT:
        return [line for single in preview.taken_as(q.seen, deed) for line in _odds_of(q, single)]
    if q.asks("supposing"):
        return rules.rule(q) if q.condition else []
    if isinstance(need := q.seen.need, Contested) and not q.foe:
        return [*told(q.say("at-hand")), *map(sums.to_come, need.contests())]
    return easiest(q) if q.asks("chance") or (q.foe and q.asks("success", "damage")) else []


def why_those_odds(q: Query) -> Answer:
    """The sums behind a percentage that has been shown for a deed not yet done."""
    figure = re.search(r"\d+(?= ?(%|percent))", q.text)
    if not (figure and isinstance(q.seen.need, Turn)):
        return []
    unplayed = q.game.dialogue.unplayed
    offered = (*unplayed.steps, *unplayed.options) if unplayed else ()
    plans = [preview.planned(q.seen, step) for step in offered if not preview.refusal(q.seen, step)]
    plan = next((p for p in (*plans, *ideas.plans(q.seen)) if preview.chance(p) == f"{figure[0]}%"), None)
    return [*told(q.say("those-odds")), *_odds_of(q, plan.step)] if plan else []


def the_deal(q: Query) -> Answer:
    """What accepting an open offer would do. It does not give a trick away."""
    foe = terms.proposer(q.seen)
    return told(q.say("deal", foe)) if foe else []


def easiest(q: Query) -> Answer:
    """The chances of a blow and a shot, or of words, at the named foe or else at each, the best first."""
    if q.foe and q.foe.hidden:
        return told(glance.whereabouts(q, q.foe))
    acts = WORDS if q.asks("gentle") else BLOWS
    aimed = (Step(act, foe.id) for foe in ([q.foe] if q.foe else q.foes_in_view) for act in acts)
    plans = _attacks(q, q.me, aimed)
    plans.sort(key=lambda plan: -chances(plan.contests[0]).hit)
    options = (f"{phrases.deed(plan.step, q.seen, q.me)}, {preview.chance(plan)}" for plan in plans)
    return told(q.say("chances", options="; ".join(options)), _harm(q, plans[0])) if plans else []


def _spelt_out(q: Query, word: str) -> Step | None:
    """The deed of "would threatening him work?", read again as an order from its first verb of this form."""
    verbs = {stem(verb): verb for verb in reader.verbs()}
    text = re.sub(RULED_OUT, "", q.text.lower())
    for found in re.finditer(word, text):
        if (verb := verbs.get(stem(found[1]))) and not words.cued(verb, "framing"):
            rest = re.sub(r",?\s(work|succeed|help|do|be|would|will)\b.*|\?", "", text[found.end(1) :])
            reading = q.game.read(verb + rest)
            if reading.unsure != "act" and reading.steps[-1].act not in (Act.ASK, Act.NONE, Act.TALK):
                return reading.steps[-1]
    return None


def _odds_of(q: Query, step: Step) -> Answer:
    try:
        plan = preview.planned(q.seen, step)
    except Refusal as refusal:
        return told(reason(refusal))
    gain = rules.of_a_deed(q, plan.step)
    if not plan.contests:
        return told(q.say("no-roll", outline=preview.outline(q.seen, step)), gain)
    outline = Line(Kind.INFO, preview.outline(q.seen, step))
    return [outline, *map(sums.to_come, preview.aimed(plan)), *told(_harm(q, plan), gain)]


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


def foes_odds(q: Query) -> Answer:
    victim = next((who for who in q.people if who.side is q.me.side), q.me)
    aiming = [foe for foe in q.foes_in_view if foe.intent and victim.id in foe.intent.targets]
    foes = [q.foe] if q.foe else aiming or q.foes_in_view
    return told(*(text for foe in foes[:MOST_FOES] for text in _odds_against(q, foe, victim)))


def _odds_against(q: Query, foe: Fighter, victim: Fighter) -> list[str]:
    """Of the intended attack, if it is on this victim. Otherwise of the likelier of a blow and a shot."""
    step = foe.intent if foe.intent and foe.intent.target == victim.id and foe.intent.act in ATTACKS else None
    plans = (
        [] if foe.hidden else _attacks(q, foe, [step] if step else [Step(act, victim.id) for act in BLOWS])
    )
    if not plans:
        return [glance.whereabouts(q, foe), "" if foe.hidden else q.say("cannot-reach", foes=q.name(foe))]
    plan = max(plans, key=lambda plan: chances(plan.contests[0]).hit)
    deed = phrases.deed(plan.step, q.seen, foe)
    return [q.say("foes-odds", foe, chance=preview.chance(plan), deed=deed), _harm(q, plan)]


def _attacks(q: Query, actor: Fighter, steps: Iterable[Step]) -> list[Plan]:
    plans = []
    for step in steps:
        with suppress(Refusal):
            ready = preview.on_turn(q.seen) if actor is q.me else moves.refreshed(q.seen, actor)
            plans.append(moves.plan(q.seen, ready, step))
    return [plan for plan in plans if plan.contests]


def advise(q: Query) -> Answer:
    if q.asks("gentle") and not q.seen.over and (by_words := easiest(q)):
        return by_words
    if not isinstance(q.seen.need, Turn):
        ruled = rules.rule(q) if q.asks("how") and not q.foe else ()
        return ruled or (() if q.seen.over else easiest(q)) or q.shown_by(advice.hint)
    foes = [who for who in q.people if who in q.foes]
    if not (foes or q.asks("who")):
        return [*(prospects(q) if q.asks("retreat") else ()), *q.shown_by(advice.ideas)]
    ranked = (o for o in tactics.rank(q.seen, q.me.id) if o.plan.contests and o.plan.step.target)
    aimed = [o for o in ranked if q.seen[o.plan.step.target or ""] in (foes or q.foes)]
    if not aimed:
        return told(glance.whereabouts(q, foes[0]), q.say("no-way")) if foes else q.shown_by(advice.ideas)
    best, *others = aimed
    other = next((o.plan for o in others if o.plan.step.act is not best.plan.step.act), None)
    line, because = phrases.command(best.plan.step, q.seen, q.me), " and ".join(best.reasons[:2])
    return told(
        q.say(
            "try-because" if because else "try", line=line, chance=preview.chance(best.plan), because=because
        ),
        q.say("or-try", idea=ideas.suggestion(q.seen, other)) if other else "",
        *(_weakness(q, foe) for foe in foes if foe.weakness),
        *(rules.of_a_wise_foe(q, foe) for foe in foes[:1]),
    )


def weakness(q: Query) -> Answer:
    foes = [q.foe] if q.foe else [each for each in q.foes if each.weakness]
    known = told(*([_weakness(q, each) for each in foes] or [_unlearned(q, q.say("any-foe"))]))
    return [*known, *(talk.notes_on(q.seen, q.foe) if q.foe else ())] if q.foes else []


def threat(q: Query) -> Answer:
    top = max(q.foes, key=lambda each: list(Tier).index(each.tier), default=None)
    return told(q.say("threat", top, tier=top.tier), glance.glance(q, top, "intent")) if top else []


def _weakness(q: Query, foe: Fighter) -> str:
    """The same words whether or not there is one to find."""
    return q.say("weakness", foe, text=foe.weakness.text) if foe.weakness else _unlearned(q, q.name(foe))


def _unlearned(q: Query, foe: str) -> str:
    return q.say("no-weaknesses") if q.seen.stage.strict else q.say("unlearned", foe=foe)


def prospects(q: Query) -> Answer:
    if q.seen.over:
        if not q.seen.round:
            return told(q.say("no-fight"))
        return told(afterwards(q.seen) if q.game.mode.lone_fight else verdict(q.seen))
    ours, theirs = (_strength(q, side) for side in (Side.HERO, Side.VILLAIN))
    lead = "even" if abs(ours - theirs) < EVEN else "ahead" if ours > theirs else "behind"
    us, them = (sum(f.members for f in q.seen.standing(side)) for side in (Side.HERO, Side.VILLAIN))
    strength = q.say("strength", ours=f"{ours:.0%}", theirs=f"{theirs:.0%}", us=us, them=them)
    return told(
        q.say("not-over") if q.asks("did-it") else "",
        f"{q.say(lead)}: {strength}",
        *(scene.aims(q)[:-1] if q.seen.stage.goal else ()),
    )


def _strength(q: Query, side: Side) -> float:
    """The share of its full strength that a side has left. Each counts for what it takes to put them out."""
    cast = [fighter for fighter in q.seen.fighters.values() if fighter.side is side]
    weights = [max(1, fighter.sheet.health) * fighter.size for fighter in cast]
    return sum(w * glance.share(q, f) for w, f in zip(weights, cast, strict=True)) / max(1, sum(weights))
