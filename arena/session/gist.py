"""What the player's words come to: the fact that they touch, the question that they ask, and what they offer.

It looks at facts that the heroes have not learned, so that a good guess counts.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ai.reader import Reading
from arena.engine.actions import knowledge, ploys, terms
from arena.engine.actions.reach import visible_foes
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import Fighter
from arena.engine.state.sheets import Fact
from arena.engine.state.steps import MERCY, SOCIAL, Act, Gist, How, Step, Subject, Wording
from arena.loading.files import shipped
from arena.narration.retelling import listed, retell, speech_in
from arena.session import bargains
from arena.session.bargains import REPLIES
from arena.session.likeness import (
    CLEARLY,
    asks,
    least,
    named_in,
    names_of,
    nearest,
    pattern,
    sayings_in,
    spokesman,
)

WORDS = (*SOCIAL, Act.TALK)
PLAIN_SUBJECTS = (Subject.WANT, Subject.FEAR, Subject.GREETING)
SPEECH = 5  # words; fewer are a command, and say too little to show whom they are for
IN_MIND = 0.1  # how much likelier words are to be aimed at a fact that the player has learned


def judged(reading: Reading, fight: Fight, last: Reading | None = None) -> Reading:
    """The reading with a gist on each step that has words in it. It changes nothing, and may be repeated."""
    if any(step.is_gambit for step in reading.steps):  # its author has said what it is, and for whom
        return reading
    if bargain := bargains.surrender_on_terms(reading, fight):
        return Reading(reading.text, (bargain,), tentative=reading.tentative)
    if answer := bargains.answer_to_deal(reading, fight):
        return answer
    reading = _to_a_friend(reading, fight)
    reading = _outright(_as_marked(_put_to_someone(reading, fight), fight))
    reading = _to_whom_it_concerns(_to_one_who_understands(_in_any_tone(reading), fight), fight, last)
    steps = tuple(_judged(_allowed(step, fight), reading.text, fight) for step in reading.steps)
    return _pointed(replace(reading, steps=steps), fight)


def _put_to_someone(reading: Reading, fight: Fight) -> Reading:
    """A question that calls on someone who has an answer to it is for them, and not for the game."""
    step, *rest = reading.steps
    hearer = _addressed(reading.text, fight) if step.act is Act.ASK and not (rest or step.order) else None
    asked = question(reading.text, hearer, fight) if hearer else None
    if not (hearer and asked and (asked.fact or asked.subject not in (None, Subject.RETORT))):
        return reading
    return Reading(
        reading.text, (Step(Act.TALK, hearer.id, words=Wording(reading.text, speech=reading.text)),)
    )


def _to_a_friend(reading: Reading, fight: Fight) -> Reading:
    """Words that open by calling on a friend, and name no foe, are not spent on one."""
    step, *rest = reading.steps
    me, text = fight[fight.player], reading.text
    called = _addressed(text, fight) if step.act in SOCIAL and not rest else None
    foes = fight.foes(me)
    astray = any(foe.id == step.target for foe in foes) and all(f not in foes for f in named_in(text, fight))
    if not (called and called in fight.friends(me) and astray):
        return reading
    return Reading(text, (Step(Act.TALK, called.id, words=Wording(text, speech=text)),))


def _as_marked(reading: Reading, fight: Fight) -> Reading:
    """A ploy's mark settles its act. An acceptance or a disguise needs no target, either."""
    steps = tuple(_marked(step, fight) for step in reading.steps)
    doubted, settled = reading.steps[reading.doubted], steps[reading.doubted]
    for_anyone = How.ACCEPT in doubted.how or settled.ploy is How.DISGUISE
    one_way = (settled.ploy or How.OFFER in settled.how) and all(o.act in WORDS for o in reading.options)
    if for_anyone or (one_way and reading.unsure == "act"):
        reading = replace(reading, unsure=None, options=(), tentative=False)
    if How.OFFER in settled.how:  # "what if I paid you?" is put to the foe, and not to the game
        reading = replace(reading, tentative=False)
    return replace(reading, steps=steps)


def _marked(step: Step, fight: Fight) -> Step:
    me = fight[fight.player]
    if fight.over or not step.how:
        return step
    if step.ploy:
        return ploys.fitted(fight, me, step)
    foe = next((foe for foe in fight.foes(me) if foe.id == step.target), None)
    if How.ACCEPT in step.how and How.OFFER not in step.how:
        taken = bargains.accepted(replace(step, words=_with_speech(step)), fight)
        promises = foe and not taken.target and appeal(step.words.text, foe, fight, plainly=True).fact
        return replace(step, act=Act.PERSUADE, how=(How.OFFER,)) if promises else taken
    if How.OFFER in step.how and step.act is Act.TALK and (foe or not step.target):
        return replace(step, act=Act.PERSUADE)
    return step


def _allowed(step: Step, fight: Fight) -> Step:
    """A demand that this scene has no place for, as in a parley, presses the hearer as any words would."""
    lacking = step.effect == "demand" and step.sort and f"demand.{step.sort}" not in fight.stage.effects
    return replace(step, effect=None, sort=None) if lacking else step


def _outright(reading: Reading) -> Reading:
    """Words that name their demand in so many words are that demand, whatever else is said with it."""
    step, *rest = reading.steps
    if rest or step.ploy or not (step.act in SOCIAL or reading.text.lower().startswith("demand that")):
        return reading
    demands = shipped("talk")["demands"]
    sort = next((sort for sort in demands if re.search(demands[sort], reading.text, re.IGNORECASE)), None)
    if sort is None:
        return reading
    if reading.unsure == "act" and all(option.act in SOCIAL for option in reading.options):
        reading = replace(reading, unsure=None, options=())
    act = step.act if step.act in SOCIAL else Act.INTIMIDATE
    return replace(reading, steps=(replace(step, act=act, effect="demand", sort=sort),))


def _in_any_tone(reading: Reading) -> Reading:
    """Words that are spoken need no question about whether they are a plea, a lie or a threat."""
    step = reading.steps[reading.doubted]
    kinds = {(each.act in SOCIAL, each.target, each.effect, each.sort) for each in (step, *reading.options)}
    alike = kinds == {(True, step.target, step.effect, step.sort)}
    settled = reading.unsure == "act" and alike and not reading.confirm and _with_speech(step).speech
    return replace(reading, unsure=None, options=()) if settled else reading


def _to_one_who_understands(reading: Reading, fight: Fight) -> Reading:
    """An argument is for the leader and not for a beast, unless the line points at the beast."""
    step, leader = reading.steps[-1], spokesman(fight)
    hearer = fight.fighters.get(step.target or "")
    argues = step.act in (Act.PERSUADE, Act.DECEIVE) and step.effect in (None, "demand")
    if not (argues and hearer and leader) or knowledge.speaks(hearer) or not knowledge.speaks(leader):
        return reading
    text = step.words.text
    if hearer in named_in(text, fight) or not (reading.assumed or _concern(text, leader) >= least().fact):
        return reading
    return replace(reading, steps=(*reading.steps[:-1], replace(step, target=leader.id)))


def _to_whom_it_concerns(reading: Reading, fight: Fight, last: Reading | None) -> Reading:
    """A speech for nobody goes to the foe whom it concerns, the one last spoken to, or else their leader."""
    step, *rest = reading.steps
    unaddressed = reading.unsure == "target" or (not reading.unsure and (reading.assumed or not step.target))
    foes, text = visible_foes(fight, fight[fight.player]), reading.text
    ploy = step.ploy or How.OFFER in step.how
    if rest or step.act not in WORDS or step.gist.subject in REPLIES or not (unaddressed and foes):
        return reading
    named = [each for each in named_in(text, fight) if each.id != fight.player]
    if not ploy and step.act is Act.TALK and named:
        hearer = named[0].id if len(named) == 1 and not (reading.unsure or "?" in text) else step.target
        return replace(reading, steps=(replace(step, target=hearer),))
    if not ploy and len(text.split()) < SPEECH:
        return reading
    offered = {option.target for option in reading.options}
    foes = ([foe for foe in foes if foe.id in offered] if named else []) or foes
    leader = spokesman(fight) or foes[0]
    scores = {foe.id: _concern(text, foe) + IN_MIND * (foe is leader) for foe in foes}
    listener = max(scores, key=scores.__getitem__)
    if scores[listener] < (least().subject if step.ploy or step.act is Act.TALK else least().fact):
        if not ploy and (named or not _with_speech(step).speech):
            return reading
        before = last.steps[-1].target if last and last.steps[-1].act in WORDS and not step.ploy else None
        listener = before if before in scores or (before and step.act is Act.TALK) else leader.id
    return replace(reading, steps=(replace(step, target=listener),), unsure=None, options=(), assumed=False)


def _concern(text: str, foe: Fighter) -> float:
    sayings = sayings_in(text, foe)
    described = nearest(sayings, [foe.persona.description]) if foe.persona.description else 0
    return max(described, _best_fact(sayings, foe.persona.facts, foe.learned)[1])


def _pointed(reading: Reading, fight: Fight) -> Reading:
    """A line whose kind or hearer is open is meant to play on a want or fear that it touches.

    That must be a known one, unless the line is all about it.
    """
    step, *rest = reading.steps
    hero, text = fight[fight.player], reading.text
    kinds = [each.act in WORDS for each in (step, *reading.options)]
    doubtful = reading.unsure in ("act", "target") and any(kinds)
    remark = step.act is Act.TALK and not pattern("question").search(text)
    hearer = next((foe for foe in fight.foes(hero) if foe.id == step.target), None)
    appeals = step.act in SOCIAL and step.effect in (None, "demand") and not (step.others or step.ploy)
    bargain = How.OFFER in step.how and step.gist.fact
    astray = appeals and hearer and step.gist.fact not in hearer.learned and not bargain
    if rest or fight.over or step.gist.subject in REPLIES or not (doubtful or remark or astray):
        return reading
    named = named_in(text, fight)
    hearers = [foe for foe in fight.foes(hero) if foe in named] or fight.foes(hero)
    if (called := _addressed(text, fight)) or (remark and any(each.id == step.target for each in named)):
        hearers = [foe for foe in hearers if foe.id == (called.id if called else step.target)]
    guesses = (doubtful or remark) and all(kinds)
    touched = [
        (foe, *_touched(text, foe, fight, plainly=not all(kinds)))
        for foe in hearers
        if foe.learned or guesses
    ]
    known = [
        (score, foe, fact)
        for foe, fact, score in touched
        if fact and (fact.id in foe.learned or (guesses and score >= least().fact))
    ]
    if not known:
        return reading
    _, foe, fact = max(known, key=lambda each: each[0])
    warns = step.words.verb == "tell"  # to tell someone about their fear is no threat
    act = step.act if step.act in SOCIAL else Act.PERSUADE if warns else knowledge.PLAYS_ON[fact.kind]
    meant = step if act is step.act and reading.unsure != "act" else Step(act, words=step.words)
    gist = replace(appeal(text, foe, fight), offer=bargains.offered(meant, text, hero))
    meant = replace(meant, target=foe.id, words=_with_speech(step), gist=gist)
    return replace(reading, steps=(meant,), unsure=None, options=(), assumed=False, confirm=False)


def _judged(step: Step, line: str, fight: Fight) -> Step:
    if step.order and step.act is not Act.ORDER:  # a held action, or a question about the odds
        return replace(step, order=_judged(step.order, line, fight))
    if step.act not in WORDS or step.gist.subject in REPLIES or How.ACCEPT in step.how:
        return step
    text, words = step.words.text or line, _with_speech(step)
    aloud = "?" in text or (words.speech and not fight.over)
    target = fight.fighters.get(step.target or "") or (spokesman(fight) if aloud else None)
    if target is None:
        return step
    if step.act is Act.TALK:
        target = _addressed(text, fight) or target
    step = replace(step, target=target.id, words=words)
    said = f"{text} {words.speech}" if words.speech not in text else text
    if step.act is Act.TALK or step.sort == "tell":
        return replace(step, gist=question(said, target, fight))
    offer = bargains.offered(step, said, fight[fight.player])
    if offer not in (None, MERCY) and step.act is Act.PERSUADE and not step.how:
        step = replace(step, how=(How.OFFER,))
    trick = step.effect not in (None, "demand")
    gist = appeal(said, target, fight, trick, How.OFFER in step.how)
    by_chance = step.ploy or (step.effect and gist.fact not in target.learned and How.OFFER not in step.how)
    if by_chance and (fact := target.persona.fact(gist.fact)) and not _all_about(said, fact, target):
        gist = replace(gist, fact=None)
    if gist.fact in target.learned and _unasked(step, said, target):
        step = replace(step, effect=None, sort=None)
    return replace(step, gist=replace(gist, offer=offer))


def _all_about(text: str, fact: Fact, target: Fighter) -> bool:
    return _is_named(fact, text) or _best_fact(sayings_in(text, target), [fact])[1] >= least().subject


def _is_named(fact: Fact, text: str) -> bool:
    return fact.id in re.findall(r"\w+", text.lower())


def _unasked(step: Step, text: str, target: Fighter) -> bool:
    """Whether it was read as a great demand that the words do not make, on which a fact would be wasted."""
    talk = shipped("talk")
    if step.sort not in talk["great-demands"] or re.search(talk["demands"][step.sort], text, re.IGNORECASE):
        return False
    return nearest(sayings_in(text, target), talk["great-demands"][step.sort]) < least().question


def appeal(text: str, target: Fighter, fight: Fight, plainly: bool = False, offers: bool = False) -> Gist:
    """The unused want or fear that the words play on, and whether they touch a weakness."""
    fact, _ = _touched(text, target, fight, plainly, offers)
    cues = target.weakness.cues if target.weakness else ()
    sore = bool(cues) and any(nearest([each], cues) >= _bar(each) for each in sayings_in(text, target))
    if fact:
        return Gist(fact.id, sore)
    idle = [each for each in target.persona.facts if each not in knowledge.levers(fight, target)]
    topic, score = _best_fact(sayings_in(text, target), idle)
    return Gist(weakness=sore, topic=topic.id if topic and score >= least().subject else None)


def _touched(
    text: str, target: Fighter, fight: Fight, plainly: bool, offers: bool = False
) -> tuple[Fact | None, float]:
    """Words about a spent fact earn nothing from its neighbour, and nor does a weak guess that fits two."""
    facts = [fact for fact in target.persona.facts if fact.kind != "lore"]
    sayings, touched, price = sayings_in(text, target), [], terms.price(fight, target)
    for fact in facts:
        aimed_at = fact.id in target.learned or _is_named(fact, text)
        known = aimed_at and fact.id not in target.pressed
        asked = target.persona.lines.get(Subject.WANT, ()) if offers and fact is price else ()
        near = {each: nearest([each], (*fact.cues, fact.text, *asked)) for each in sayings}
        if fact.says and (echo := nearest(sayings, [fact.says])) >= least().subject:
            near[sayings[0]] = max(echo, near[sayings[0]])
        if passing := [score for each, score in near.items() if score >= _bar(each, known)]:
            touched.append((max(passing) + IN_MIND * known, max(passing), fact))
    if not touched:
        return None, 0.0
    (score, bare, fact), *others = sorted(touched, key=lambda each: -each[0])
    torn = bool(others) and fact.id not in target.learned and score - others[0][0] < CLEARLY
    bar = least().fact if offers and fact.id not in target.learned else least().plainly * (plainly or torn)
    weak = bare < bar and not _is_named(fact, text)
    return (None, 0.0) if weak or fact not in knowledge.levers(fight, target) else (fact, score)


def _bar(saying: str, known: bool = False) -> float:
    empty = nearest([saying], shipped("talk")["empty"]["appeals"])
    return max(least().known, empty + CLEARLY / 2) if known else max(least().appeal, empty + CLEARLY)


def question(text: str, target: Fighter, fight: Fight) -> Gist:
    """The fact that is asked for, or else the subject of a question that anyone could be asked."""
    sayings, bars = sayings_in(text, target), least()
    fact, score = _asked_about(sayings, target.persona.facts)
    other = next((f for f in named_in(text, fight) if f.id not in (target.id, fight.player)), None)
    general = sayings_in(names_of(other).sub("she", text), target) if other else sayings
    asked = {Subject(name): asks(general, lines) for name, lines in shipped("talk")["questions"].items()}
    if pattern("price").search(text):
        asked[Subject.WANT] = max(bars.subject, score, *asked.values()) + CLEARLY
    ready = {each for each in asked if each in target.persona.lines and each not in PLAIN_SUBJECTS}
    near = [each for each in asked if asked[each] >= _bar_for(each, each in ready)]
    subject = max(near, key=asked.__getitem__, default=None)
    rival = asked[subject] if subject else 0
    asking = pattern("question").search(text)
    score += IN_MIND * bool(fact and _is_named(fact, text))
    if fact and score >= max(
        bars.fact if asking else bars.subject, rival + CLEARLY * (subject in ready and rival >= bars.subject)
    ):
        return Gist(fact.id)
    if fact and other and score >= bars.question and names_of(other).search(fact.text):
        return Gist(fact.id)
    if other is None and subject is Subject.WEAKNESS:
        other = spokesman(fight)
    if other is None or other is target or pattern("of_themselves").search(text):
        return Gist(subject=subject or (None if asking else Subject.RETORT))
    theirs, score = _asked_about(sayings, other.persona.facts)
    if subject and rival >= score:
        return Gist(subject=subject, about=other.id)
    return Gist(theirs.id if theirs and score >= bars.fact else None, about=other.id)


def _bar_for(subject: Subject, written: bool) -> float:
    """An author's answer to a neighbouring question does better than a shrug, where the encoder can tell."""
    bars = least()
    if subject in PLAIN_SUBJECTS:
        return bars.subject
    return bars.neighbour if written else max(bars.neighbour, bars.subject)


def _asked_about(sayings: list[str], facts: Sequence[Fact]) -> tuple[Fact | None, float]:
    """A question may be nearer to the answer that it would get than to any of the cues."""
    return _best_fact(sayings, [replace(fact, cues=(*fact.cues, fact.says or fact.text)) for fact in facts])


def _best_fact(
    sayings: list[str], facts: Iterable[Fact], known: Sequence[str] = ()
) -> tuple[Fact | None, float]:
    scored = ((f, nearest(sayings, (*f.cues, f.text)) + IN_MIND * (f.id in known)) for f in facts)
    return max(scored, key=lambda pair: pair[1], default=(None, 0.0))


def _addressed(text: str, fight: Fight) -> Fighter | None:
    """Whoever the line opens by calling on."""
    called = text.strip('"“').partition(",")[0].lower().removeprefix("the ")
    others = (fighter for fighter in fight.fighters.values() if fighter.id != fight.player)
    return next((f for f in others if called == f.id or names_of(f).fullmatch(called)), None)


def _with_speech(step: Step) -> Wording:
    """Without quotation marks, speech is what follows a stage direction, or else a line that says "you"."""
    words, text = step.words, step.words.text
    if words.speech.strip() in ("", text.strip()) and (speech := speech_in(text)):
        return replace(words, speech=speech)
    opening = text.lower().partition(" ")[0]
    spoken = opening in listed("receiving") if How.OFFER in step.how else False
    if not words.speech and (
        spoken or ((step.ploy or How.OFFER in step.how) and not (words.verb or opening == "i"))
    ):
        return replace(words, speech=text)
    around = text.replace(words.speech, "") if words.speech else text
    reported = opening == words.verb or words.verb in listed("speaking")
    if reported or retell(words) or not re.search(r"\byour?\b|\?", around, re.IGNORECASE):
        return words
    mere_word = len(words.speech.split()) < len(around.split())  # quoted within the speech
    return replace(words, speech=text) if mere_word else words
