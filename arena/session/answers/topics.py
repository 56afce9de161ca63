"""Which kind of question a line is, what answers each kind, and when to say that there is no answer."""

from __future__ import annotations

import re
from collections.abc import Callable

from ai import reader
from ai.reader import Reading, Topic
from arena.engine.state.fight import Fight
from arena.engine.state.steps import Act, Step
from arena.narration import talk
from arena.narration.lines import Line
from arena.session.answers import (
    definitions,
    future,
    glance,
    past,
    people,
    reasons,
    rules,
    safety,
    scene,
    words,
)
from arena.session.answers.query import Query
from arena.session.answers.words import Answer
from arena.session.game import Game
from arena.session.reply import Output
from arena.session.scenes import for_reader

# By the kinds of ai/reader/training/questions.toml.
ANSWERS: dict[str, tuple[Topic, Callable[[Query], Answer]]] = {
    "describe": (Topic.LOOK, scene.describe),
    "around": (Topic.LOOK, scene.around),
    "scenery": (Topic.LOOK, scene.scenery),
    "where": (Topic.PLACE, scene.where),
    "positions": (Topic.PLACE, scene.positions),
    "reach_me": (Topic.PLACE, scene.threats),
    "goal": (Topic.GOAL, scene.goal),
    "health": (Topic.HEALTH, people.health),
    "foes": (Topic.HEALTH, people.foes),
    "everyone": (Topic.HEALTH, people.everyone),
    "score": (Topic.SHEET, people.score),
    "best": (Topic.SHEET, people.best),
    "actions": (Topic.SHEET, future.actions),
    "defence": (Topic.SHEET, people.defence),
    "powers": (Topic.SHEET, people.powers),
    "sheet": (Topic.SHEET, people.score),
    "gear": (Topic.GEAR, people.gear),
    "intent": (Topic.INTENT, future.intent),
    "danger": (Topic.INTENT, future.danger),
    "order": (Topic.INTENT, future.order),
    "odds": (Topic.ODDS, future.odds),
    "foes_odds": (Topic.ODDS, future.foes_odds),
    "easiest": (Topic.ODDS, future.easiest),
    "advice": (Topic.ADVICE, future.advise),
    "weakness": (Topic.ADVICE, future.weakness),
    "threat": (Topic.ADVICE, future.threat),
    "prospects": (Topic.PROSPECTS, future.prospects),
    "roll": (Topic.WHY, reasons.roll),
    "why_not": (Topic.WHY, reasons.why_not),
    "motive": (Topic.WHY, reasons.motive),
    "why_status": (Topic.WHY, reasons.why_status),
    "recap": (Topic.RECAP, past.recap),
    "did": (Topic.RECAP, past.did),
    "befell": (Topic.RECAP, past.befell),
    "fallen": (Topic.RECAP, past.fallen),
    "said": (Topic.RECAP, past.said),
    "notes": (Topic.RECAP, lambda q: talk.notes(q.seen)),
    "rule": (Topic.RULE, rules.rule),
    "help": (Topic.HELP, rules.how_to),
    "unknown": (Topic.LOOK, scene.mentioned),
}
# Questions that are known by a cue, before any kind is weighed. An empty answer leaves them to the kinds.
CUED: dict[str, tuple[Topic, Callable[[Query], Answer]]] = {
    "the-deal": (Topic.ODDS, future.the_deal),
    "why": (Topic.ODDS, future.why_those_odds),
    "how-to-heal": (Topic.ADVICE, safety.healing),
    "how-to-evade": (Topic.ADVICE, safety.evading),
}
# The cues that settle a question's kind.
SETTLED = {
    "gentler-way": "advice",
    "call-it": "help",
    "who-am-i": "sheet",
    "outcome": "prospects",
    "still-up": "health",
    "any-magic": "powers",
    "have-it": "gear",
}
AGREEMENT = 3  # how much likelier a kind is for being on the topic that the reader found
WORTH_TRYING = 0.1  # A less likely kind is never answered.
SURE_ENOUGH = 0.5  # that the question is of a kind that the reply answers
BEYOND_DOUBT = 0.8  # Under this, the next likeliest kind is answered too.
LONGEST_ASIDE = 200  # characters, after which the answer to a second reading starts no new sentence
SURELY_ASKED = 0.7  # of the game, to overrule a reading as talk or a deed
SENTENCE_ENDS = re.compile(r"(?<=[.!?])\s+")


def answer(game: Game, reading: Reading, step: Step) -> None:
    """Show an `answer` record and the answer, or else say that there is none. It changes nothing."""
    query = Query(game, step.words.text if len(reading.steps) > 1 and step.words.text else reading.text, step)
    topic, reply = _by_cue(query) or definitions.defined(query) or _by_kind(query)
    if topic:
        reply = [{"event": "answer", "topic": topic.value}, *words.told(definitions.on_death(query)), *reply]
    game.show(reply)


def _by_cue(q: Query) -> tuple[Topic, Answer] | None:
    cued = (way for cue, way in CUED.items() if q.asks(cue))
    return next(((topic, found) for topic, give in cued if (found := give(q))), None)


def _by_kind(query: Query) -> tuple[Topic | None, Answer]:
    shares = _shares(query)
    given: list[Output] = []
    answered: list[str] = []
    for kind in (kind for kind, share in shares.items() if share >= WORTH_TRYING):
        found = ANSWERS[kind][1](query) if not answered or _doubtful(answered, shares) else ()
        if given and (aside := _aside(found, given)) is not None:
            given += aside
            answered.append(kind)
        elif found and not given:
            given, answered = list(found), [kind]
    if sum(shares[kind] for kind in answered) >= SURE_ENOUGH:
        return ANSWERS[answered[0]][0], given
    return None, _no_answer(query, *next(iter(shares.items())))


def _doubtful(answered: list[str], shares: dict[str, float]) -> bool:
    return len(answered) == 1 and shares[answered[0]] < BEYOND_DOUBT


def _no_answer(q: Query, kind: str, share: float) -> Answer:
    """It says so, and gives the nearest thing: whatever was named, or else what there is to do."""
    if q.people:
        about = "" if q.unseen(q.subject) else q.subject.persona.description
        return words.told(words.phrase("unanswered-of"), glance.glance(q, q.subject, "health"), about)
    if named := (scene.describe(q) if q.prop or q.zone or q.items else scene.mentioned(q)):
        return [*words.told(words.phrase("unanswered-of")), *named]
    own = words.table("unanswered").get(kind) if share >= SURE_ENOUGH else None
    return [*words.told(own or words.phrase("unsure")), *scene.bearings(q)]


def _kinds(text: str, seen: Fight) -> dict[str, float]:
    statuses = (c.name for c in seen.stage.conditions.values() if not words.cued(c.name, "everyday"))
    terms = {"@status": statuses, "@score": (*seen.rules.attributes, *seen.rules.skills)}
    return reader.question_kinds(text, for_reader(seen), terms)


def _shares(q: Query) -> dict[str, float]:
    """The likeliest first. Kinds that one reply answers together count as the likeliest of them."""
    if (q.asks("examine") and q.step.topic == Topic.LOOK) or (q.asks("allegiance") and q.names_someone):
        return {"describe": 1}
    if rules.trait_named(q) and q.asks("meaning"):
        return {"rule": 1}
    if settled := next((kind for cue, kind in SETTLED.items() if q.asks(cue)), None):
        return {settled: 1}
    kinds = _kinds(q.text, q.seen)
    kinds["odds"] += kinds["deed"]
    weights = {k: kinds[k] * (AGREEMENT if topic == q.step.topic else 1) for k, (topic, _) in ANSWERS.items()}
    total = sum(weights.values())
    for family in _families(q):
        leader = max(family, key=weights.__getitem__)
        weights[leader] = sum([weights.pop(kind) for kind in family])
    return {kind: weights[kind] / total for kind in sorted(weights, key=lambda kind: -weights[kind])}


def _families(q: Query) -> list[tuple[str, ...]]:
    if q.people:
        return [("describe", "health", "where", "intent"), ("score", "sheet")]
    if q.prop or q.zone:
        return [("describe", "where", "around", "positions"), ("score", "sheet")]
    return [("foes", "everyone"), ("order", "actions"), ("score", "sheet")]


def _aside(found: Answer, given: Answer) -> list[Line] | None:
    """The opening of a second answer, less what is said already. None if it has no opening in words."""
    if not found or not isinstance(found[0], Line):
        return None
    said = " ".join(part.text for part in given if isinstance(part, Line))
    lines, room = [], LONGEST_ASIDE
    for line in (part for part in found if isinstance(part, Line)):
        kept = []
        for sentence in SENTENCE_ENDS.split(line.text):
            if room > 0 and sentence.strip() not in said:
                kept.append(sentence)
                room -= len(sentence)
        lines += [line._replace(text=" ".join(kept))] if kept else []
    return lines


def as_asked(reading: Reading, seen: Fight) -> Reading:
    """A line that the reader took for talk, an attempt or nothing may still be a question to the game."""
    last, text = reading.steps[-1], reading.text
    put = text.rstrip().endswith("?") or words.cued(text, "question") or reading.tentative
    idle = last.act is Act.NONE or bool(reading.unsure and not (last.item and last.words.verb))
    several = len(reading.steps) > 1 and not (idle or text.rstrip().endswith("?"))
    if (
        last.act is Act.ASK
        or several
        or not (put or idle)
        or words.cued(text, "reported")
        or re.search('["“]', text)
    ):
        return reading
    if last.act is Act.TALK and _calls_someone(text, seen):
        return reading
    if words.cued(text, "any-magic", "how-to-heal", "how-to-evade") and not reading.steps[1:]:
        return Reading(text, (Step(Act.ASK),))
    kinds = _kinds(text, seen)
    asked = {kind: share for kind, share in kinds.items() if kind in ANSWERS and kind != "unknown"}
    bar = SURE_ENOUGH if put and idle else SURELY_ASKED
    if (sum if put else max)(asked.values()) < bar and not (put and last.act is Act.NONE):
        return reading
    if reading.tentative and _is_an_attempt(text, *next(iter(asked.items()))):
        return reading
    deed = None if last.act in (Act.NONE, Act.TALK) else last
    target = None if reading.assumed or last.act is Act.TALK else last.target
    step = Step(Act.ASK, target, prop=last.prop, order=deed, topic=ANSWERS[next(iter(asked))][0])
    return Reading(text, (step,))


def _is_an_attempt(text: str, kind: str, share: float) -> bool:
    """ "Could I surrender?" waits for a yes, where "can I hold an action in this game?" asks for a rule."""
    doubtful = share < SURE_ENOUGH or kind in ("odds", "advice", "gear")
    return doubtful or (kind == "rule" and not words.cued(text, "in-general"))


def _calls_someone(text: str, seen: Fight) -> bool:
    """ "Noll, what do the dead fear?" is for Noll to answer."""
    names = (m for m in reader.mentions(text, for_reader(seen)) if m.kind in ("foe", "ally"))
    return any(
        (text[m.end :].startswith(",") and len(text[: m.start].split()) < 2)
        or (text[: m.start].endswith(", ") and text[m.start].isupper() and not text[m.end :].strip("?! "))
        for m in names
    )
