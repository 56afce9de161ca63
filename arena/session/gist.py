"""What the player's words come to: the fact that they touch, the question that they ask, and what they offer.

It looks at facts that the heroes have not learned, so that a good guess counts.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from ai import reader
from ai.reader import Reading
from arena.engine.actions import knowledge, terms
from arena.engine.actions.reach import visible_foes
from arena.engine.state.fight import Fight
from arena.engine.state.fighters import LEADERS, Fighter
from arena.engine.state.sheets import Fact
from arena.engine.state.steps import GOLD, MERCY, SOCIAL, Act, Gist, Step, Subject, Wording
from arena.loading.files import shipped
from arena.narration.retelling import retell, speech_in

REPLIES = (Subject.ACCEPT, Subject.DECLINE)
MOST_SENTENCES = 3
SPEECH = 5  # words; fewer are a command, and say too little to show whom they are for
IN_MIND = 0.1  # how much likelier words are to be aimed at a fact that the player has learned
CLEARLY = 0.05  # how much nearer to one thing than to another words must be


class Bars(NamedTuple):
    """The least similarity that counts. `python -m benchmarks.leverage` measures them."""

    known: float  # for an appeal to a fact that the player has learned
    appeal: float
    plainly: float  # for an appeal that the line might not be meant as
    question: float
    subject: float


WITH_ENCODER, BY_WORDS = Bars(0.32, 0.38, 0.42, 0.4, 0.55), Bars(0.18, 0.2, 0.35, 0.42, 0.5)


def judged(reading: Reading, fight: Fight) -> Reading:
    """The reading with a gist on each step that has words in it. It changes nothing, and may be repeated."""
    if bargain := _surrender_on_terms(reading, fight):
        return Reading(reading.text, (bargain,), tentative=reading.tentative)
    if answer := _answer_to_deal(reading, fight):
        return answer
    reading = _to_whom_it_concerns(_outright(reading), fight)
    steps = tuple(_judged(_allowed(step, fight), reading.text, fight) for step in reading.steps)
    return _pointed(replace(reading, steps=steps), fight)


def reply_to_deal(text: str, fight: Fight) -> Reading | None:
    """A yes or a no to the deal that is on the table."""
    plain, foe = text.replace("’", "'").strip('"“”'), terms.proposer(fight)
    if foe is None and plain.lower() not in ("accept", "accept the deal"):  # those get the rules' refusal
        return None
    verdicts = {True: "accept", False: "decline"}
    said = (verdict for verdict, name in verdicts.items() if _pattern(name).fullmatch(plain))
    if (verdict := next(said, reader.yes_or_no(text))) is None:
        return None
    return _reply(text, foe, verdicts[verdict])


def _reply(text: str, foe: Fighter | None, verdict: str) -> Reading:
    return Reading(text, (Step(Act.TALK, foe.id if foe else None, gist=Gist(subject=Subject(verdict))),))


def _answer_to_deal(reading: Reading, fight: Fight) -> Reading | None:
    """Words for one who has just offered a deal, which open with a yes or a no in any wording."""
    foe, text = terms.proposer(fight), reading.text
    spoken = all(
        step.act in (*SOCIAL, Act.TALK, Act.NONE) and step.gist.subject not in REPLIES
        for step in reading.steps
    )
    if (
        not (foe and spoken)
        or "?" in text
        or any(f.id != foe.id for f in _named(text, fight) if f in fight.foes(fight[fight.player]))
    ):
        return None
    opening = re.split(r"[.!;]|\bbut\b", _names(foe).sub("", speech_in(text) or text))[0].strip(' ,"“')
    yes, no = (_nearest([opening], shipped("talk")["replies"][verdict]) for verdict in REPLIES)
    if yes >= max(_bars().subject, no + CLEARLY) and not _pattern("denial").search(opening):
        return _reply(text, foe, Subject.ACCEPT)
    refuses = no >= max(_bars().subject, yes + CLEARLY) and all(s.act not in SOCIAL for s in reading.steps)
    return _reply(text, foe, Subject.DECLINE) if refuses else None


def _allowed(step: Step, fight: Fight) -> Step:
    """A demand that this scene has no place for, as in a parley, presses the hearer as any words would."""
    lacking = step.effect == "demand" and step.sort and f"demand.{step.sort}" not in fight.stage.effects
    return replace(step, effect=None, sort=None) if lacking else step


def _outright(reading: Reading) -> Reading:
    """Words that name their demand in so many words are that demand, whatever else is said with it."""
    step, *rest = reading.steps
    if rest or not (step.act in SOCIAL or reading.text.lower().startswith("demand that")):
        return reading
    demands = shipped("talk")["demands"]
    sort = next((sort for sort in demands if re.search(demands[sort], reading.text, re.IGNORECASE)), None)
    if sort is None:
        return reading
    if reading.unsure == "act" and all(option.act in SOCIAL for option in reading.options):
        reading = replace(reading, unsure=None, options=())
    act = step.act if step.act in SOCIAL else Act.INTIMIDATE
    return replace(reading, steps=(replace(step, act=act, effect="demand", sort=sort),))


def _to_whom_it_concerns(reading: Reading, fight: Fight) -> Reading:
    """A speech that names no listener is for the foe whom it concerns, if it plainly concerns one."""
    step, *rest = reading.steps
    unaddressed = reading.unsure == "target" or (reading.assumed and not reading.unsure)
    foes = visible_foes(fight, fight[fight.player])
    if rest or step.act not in SOCIAL or not (unaddressed and foes) or len(reading.text.split()) < SPEECH:
        return reading
    offered = {option.target for option in reading.options} or {foe.id for foe in foes}
    foes = [foe for foe in foes if foe.id in offered] or foes
    scores = {foe.id: _concern(reading.text, foe) for foe in foes}
    listener = max(scores, key=scores.__getitem__)
    if scores[listener] < _bars().question:
        return reading
    return replace(reading, steps=(replace(step, target=listener),), unsure=None, options=(), assumed=False)


def _concern(text: str, foe: Fighter) -> float:
    sayings = _sayings(text, foe)
    described = _nearest(sayings, [foe.persona.description]) if foe.persona.description else 0
    return max(described, _best_fact(sayings, foe.persona.facts, foe.learned)[1])


def _pointed(reading: Reading, fight: Fight) -> Reading:
    """A line whose kind or hearer is open is meant to play on a known want or fear that it touches."""
    step, *rest = reading.steps
    hero, text, words = fight[fight.player], reading.text, (*SOCIAL, Act.TALK)
    kinds = [each.act in words for each in (step, *reading.options)]
    doubtful = reading.unsure in ("act", "target") and any(kinds)
    remark = step.act is Act.TALK and not _pattern("question").search(text)
    hearer = next((foe for foe in fight.foes(hero) if foe.id == step.target), None)
    appeals = step.act in SOCIAL and step.effect in (None, "demand") and not step.others
    astray = appeals and hearer and step.gist.fact not in hearer.learned
    if rest or fight.over or step.gist.subject in REPLIES or not (doubtful or remark or astray):
        return reading
    named = _named(text, fight)
    hearers = [foe for foe in fight.foes(hero) if foe in named] or fight.foes(hero)
    if (called := _addressed(text, fight)) or (remark and any(each.id == step.target for each in named)):
        hearers = [foe for foe in hearers if foe.id == (called.id if called else step.target)]
    touched = [(foe, *_touched(text, foe, fight, plainly=not all(kinds))) for foe in hearers if foe.learned]
    known = [(score, foe, fact) for foe, fact, score in touched if fact and fact.id in foe.learned]
    if not known:
        return reading
    _, foe, fact = max(known, key=lambda each: each[0])
    kept = step.act in SOCIAL and reading.unsure != "act"
    meant = step if kept else Step(knowledge.PLAYS_ON[fact.kind], words=step.words)
    gist = replace(appeal(text, foe, fight), offer=_offer(text, hero))
    meant = replace(meant, target=foe.id, words=_with_speech(step.words), gist=gist)
    return replace(reading, steps=(meant,), unsure=None, options=(), assumed=False, confirm=False)


def _judged(step: Step, line: str, fight: Fight) -> Step:
    if step.order and step.act is not Act.ORDER:  # a held action, or a question about the odds
        return replace(step, order=_judged(step.order, line, fight))
    if not (step.act in SOCIAL or step.act is Act.TALK) or step.gist.subject in REPLIES:
        return step
    text = step.words.text or line
    target = fight.fighters.get(step.target or "") or (spokesman(fight) if "?" in text else None)
    if target is None:
        return step
    if step.act is Act.TALK:
        target = _addressed(text, fight) or target
    step = replace(step, target=target.id, words=_with_speech(step.words))
    said = f"{text} {step.words.speech}" if step.words.speech not in text else text
    if step.act is Act.TALK or step.sort == "tell":
        return replace(step, gist=question(said, target, fight))
    gist = appeal(said, target, fight, plainly=step.effect not in (None, "demand"))
    if gist.fact in target.learned and _unasked(step, said, target):
        step = replace(step, effect=None, sort=None)
    return replace(step, gist=replace(gist, offer=_offer(said, fight[fight.player])))


def _unasked(step: Step, text: str, target: Fighter) -> bool:
    """Whether it was read as a great demand that the words do not make, on which a fact would be wasted."""
    talk = shipped("talk")
    if step.sort not in talk["great-demands"] or re.search(talk["demands"][step.sort], text, re.IGNORECASE):
        return False
    return _nearest(_sayings(text, target), talk["great-demands"][step.sort]) < _bars().question


def appeal(text: str, target: Fighter, fight: Fight, plainly: bool = False) -> Gist:
    """The unused want or fear that the words play on, and whether they touch a weakness."""
    fact, _ = _touched(text, target, fight, plainly)
    cues = target.weakness.cues if target.weakness else ()
    sore = bool(cues) and any(_nearest([each], cues) >= _bar(each) for each in _sayings(text, target))
    return Gist(fact.id if fact else None, sore)


def _touched(text: str, target: Fighter, fight: Fight, plainly: bool) -> tuple[Fact | None, float]:
    """Words about a spent fact earn nothing from its neighbour, and nor does a weak guess that fits two."""
    facts = [fact for fact in target.persona.facts if fact.kind != "lore"]
    sayings, touched = _sayings(text, target), []
    for fact in facts:
        known = fact.id in target.learned and fact.id not in target.pressed
        near = {each: _nearest([each], (*fact.cues, fact.text)) for each in sayings}
        if passing := [score for each, score in near.items() if score >= _bar(each, known)]:
            touched.append((max(passing) + IN_MIND * known, max(passing), fact))
    if not touched:
        return None, 0.0
    (score, bare, fact), *others = sorted(touched, key=lambda each: -each[0])
    torn = bool(others) and fact.id not in target.learned and score - others[0][0] < CLEARLY
    weak = (plainly or torn) and bare < _bars().plainly and fact.id not in re.findall(r"\w+", text.lower())
    return (None, 0.0) if weak or fact not in knowledge.levers(fight, target) else (fact, score)


def _bar(saying: str, known: bool = False) -> float:
    empty = _nearest([saying], shipped("talk")["empty"]["appeals"])
    return max(_bars().known, empty + CLEARLY / 2) if known else max(_bars().appeal, empty + CLEARLY)


def question(text: str, target: Fighter, fight: Fight) -> Gist:
    """The fact that is asked for, or else the subject of a question that anyone could be asked."""
    sayings, bars = _sayings(text, target), _bars()
    fact, score = _asked_about(sayings, target.persona.facts)
    other = next((f for f in _named(text, fight) if f.id not in (target.id, fight.player)), None)
    general = _sayings(_names(other).sub("she", text), target) if other else sayings
    asked = {Subject(name): _nearest(general, lines) for name, lines in shipped("talk")["questions"].items()}
    if _pattern("price").search(text):
        asked[Subject.WANT] = max(bars.subject, *asked.values())
    subject = max(asked, key=asked.__getitem__)
    if fact and score >= bars.question and (score >= asked[subject] or asked[subject] < bars.subject):
        return Gist(fact.id)
    if other is None or _pattern("of_themselves").search(text):
        return Gist(subject=subject if asked[subject] >= bars.subject else None)
    theirs, score = _asked_about(sayings, other.persona.facts)
    if asked[subject] >= max(bars.subject, score):
        return Gist(subject=subject, about=other.id)
    return Gist(theirs.id if theirs and score >= bars.question else None, about=other.id)


def _bars() -> Bars:
    return WITH_ENCODER if reader.has_encoder() else BY_WORDS


def _sayings(text: str, target: Fighter) -> list[str]:
    """The line without the listener's name or a "persuade him that", and then its last few sentences."""
    whole = _pattern("framing").sub("", _names(target).sub("", text))
    sentences = [
        part.strip(" ,") for part in re.findall(r'[^.!?:;"“”]+[.!?]?', whole) if len(part.split()) > 2
    ]
    return list(dict.fromkeys([whole.strip(' ,"“”'), *sentences[-MOST_SENTENCES:]]))


def _nearest(sayings: Iterable[str], examples: Sequence[str]) -> float:
    return max(max(reader.similarity(saying, examples)) for saying in sayings)


def _asked_about(sayings: list[str], facts: Sequence[Fact]) -> tuple[Fact | None, float]:
    """A question may be nearer to the answer that it would get than to any of the cues."""
    return _best_fact(sayings, [replace(fact, cues=(*fact.cues, fact.says or fact.text)) for fact in facts])


def _best_fact(
    sayings: list[str], facts: Iterable[Fact], known: Sequence[str] = ()
) -> tuple[Fact | None, float]:
    scored = ((f, _nearest(sayings, (*f.cues, f.text)) + IN_MIND * (f.id in known)) for f in facts)
    return max(scored, key=lambda pair: pair[1], default=(None, 0.0))


def _names(fighter: Fighter) -> re.Pattern[str]:
    words = [word for word in fighter.name.split() if word.lower() not in ("the", "of", "a")]
    names = sorted({fighter.name, *fighter.persona.aliases, *words}, key=lambda name: (-len(name), name))
    return re.compile(rf"\b(?:the )?(?:{'|'.join(map(re.escape, names))})\b", re.IGNORECASE)


def _named(text: str, fight: Fight) -> list[Fighter]:
    return [fighter for fighter in fight.fighters.values() if _names(fighter).search(text)]


def _addressed(text: str, fight: Fight) -> Fighter | None:
    """Whoever the line opens by calling on."""
    called = text.strip('"“').partition(",")[0].lower().removeprefix("the ")
    others = (fighter for fighter in fight.fighters.values() if fighter.id != fight.player)
    return next((f for f in others if called in (f.id, f.name.lower().removeprefix("the "))), None)


def spokesman(fight: Fight) -> Fighter | None:
    """Who answers for the other side, when nobody is addressed."""
    foes = visible_foes(fight, fight[fight.player])
    return min(foes, key=lambda foe: (foe.tier not in LEADERS, not foe.named), default=None)


def _with_speech(words: Wording) -> Wording:
    """Without quotation marks, speech is what follows a stage direction, or else a line that says "you"."""
    if words.speech.strip() in ("", words.text.strip()) and (speech := speech_in(words.text)):
        return replace(words, speech=speech)
    told = words.speech or words.verb or retell(words)
    addressed = not told and re.search(r"\byour?\b|\?", words.text, re.IGNORECASE)
    return replace(words, speech=words.text) if addressed else words


def _pattern(name: str) -> re.Pattern[str]:
    return re.compile(shipped("talk")["patterns"][name], re.IGNORECASE)


def _offer(text: str, hero: Fighter) -> str | None:
    text = text.replace("’", "'")
    if giving := _pattern("giving").search(text):
        for item in hero.items:
            names = "|".join(map(re.escape, (item.name, *item.aliases)))
            if re.search(rf"\b(?:my|our|this|these) (?:\w+ )?(?:{names})\b", text, re.IGNORECASE):
                return item.id
    if giving and _pattern(GOLD).search(text):
        return GOLD
    return MERCY if _pattern(MERCY).search(text) else None


def _surrender_on_terms(reading: Reading, fight: Fight) -> Step | None:
    text, acts = reading.text.replace("’", "'"), {step.act for step in reading.steps}
    if fight.over or not (_pattern("surrender").search(text) and _pattern("condition").search(text)):
        return None
    if not acts.isdisjoint((Act.ASK, Act.NONE, Act.DECEIVE)):
        return None
    me, named = fight[fight.player], _named(text, fight)
    foe = next((each for each in named if each in fight.foes(me)), None) or spokesman(fight)
    friends = tuple(each.id for each in named if each in fight.friends(me))
    words = Wording(reading.text, speech=reading.text)
    return Step(Act.PERSUADE, foe.id, friends, words=words, effect="demand", sort="terms") if foe else None
