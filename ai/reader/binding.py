"""Layer 6: binds a deed to the scene, and so makes it a step."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ai.reader import effects, targets, things
from ai.reader.clauses import Clause, Role, clause_of, split, tokens_of
from ai.reader.deeds import Deed, Judge
from ai.reader.focus import Focus
from ai.reader.manner import manner
from ai.reader.overrules import calls_off, hurled
from ai.reader.reading import Doubt, Topic
from ai.reader.rolls import named_roll
from ai.reader.scene import Memory, Scene
from ai.reader.scorer import View
from ai.reader.targets import HELPFUL, Aim
from ai.reader.tokens import Token, Voice, named, typed
from ai.reader.words import book, group
from arena.engine.state.steps import HOSTILE, SOCIAL, Act, Cue, How, Size, Step, Trigger, Wording

ORDERABLE = tuple(act for act in Act if act not in (Act.ORDER, Act.ASK, Act.NONE, Act.TALK, Act.REST))
QUOTATION = re.compile('["“”„«»]([^"“”„«»]*)["“”„«»]')
HOLDABLE = tuple(act for act in ORDERABLE if act not in (Act.WAIT, Act.SURRENDER))
NO_AIM = Aim()
SURE_OF_TARGET = 0.65
LEAST_FOR_INNER = 0.3  # Below this confidence, an order or a wait is left without the step inside it.


@dataclass(frozen=True, slots=True)
class Bound:
    """A step, with what binding it left open."""

    step: Step
    doubt: Doubt | None = None
    options: tuple[Step, ...] = ()
    assumed: bool = False
    missing: str | None = None
    aim: Aim = NO_AIM

    def doubting_the_target(self) -> Bound:
        options = tuple(replace(self.step, target=who) for who in self.aim.rivals)
        return replace(self, doubt="target", options=options)


@dataclass(frozen=True, slots=True)
class Binder:
    text: str
    line: Sequence[Clause]
    scene: Scene
    memory: Memory
    judge: Judge

    def effects(self, deed: Deed, act: Act) -> list[tuple[str | None, float]]:
        """What the deed could be for, if it is this act, likeliest first."""
        heard = [clause for clause in deed.clauses if clause.role is not Role.ROLL]
        return effects.ranked(heard, act, self.scene, self.judge.scorer)

    def bind(self, deed: Deed, act: Act) -> Bound:
        """The step that the deed is, if it is this act."""
        return self.bind_for(deed, act, self.effects(deed, act)[0][0])

    def bind_for(self, deed: Deed, act: Act, effect: str | None) -> Bound:
        found = deed.verb(act)
        focus = replace(self._focus(act, deed.clauses, _objects(deed, act), effect), has_verb=bool(found))
        aim = targets.aim(focus)
        target = next(iter(aim.ids), None)
        gear = things.gear(focus)
        props = things.props(focus)
        senses = found[1].meanings if found else ()
        how = manner(focus, [how for sense in senses if sense.act is act for how in sense.how], gear)
        gear = None if How.UNARMED in how else gear
        attribute, skill, _ = named_roll(tokens_of(deed.clauses), self.scene)
        step = Step(
            act,
            target,
            others=aim.ids[1:] or _set_against(focus, target),
            prop=next(iter(props), None),
            place=things.place(focus),
            item=things.item(gear, focus) if gear else None,
            power=things.power(focus),
            how=how,
            attribute=attribute,
            skill=skill,
            words=self._wording(focus, found[1].phrase if found else ""),
            effect=effect,
            sort=effects.sort_of(focus),
            topic=topic_of(focus.view) if act is Act.ASK else None,
        )
        step = _with_item(step, focus)
        if act is Act.STRIKE and (pair := hurled(deed.clauses)):
            return Bound(self._hurling(step, *pair))
        if act is Act.ASK and _is_about_me(focus):
            topic = Topic.LOOK if step.topic == Topic.SHEET else step.topic  # It shows the whole sheet.
            return Bound(replace(step, target=self.scene.me.id, topic=topic, words=Wording(step.words.text)))
        missing = things.missing(focus, gear, step.item)
        bound = Bound(self._with_inner_step(step, deed), assumed=aim.assumed, missing=missing, aim=aim)
        return _with_doubt(bound, focus, props)

    def lead_up(self, deed: Deed, step: Step) -> list[Step]:
        """A move to a named place, or the taking up of a loose item, on the way to the deed."""
        found = deed.verb(step.act)
        if not found or step.act not in HOSTILE | {Act.HEAL, Act.HIDE, Act.DEFEND, Act.SEARCH}:
            return []
        steps = {}
        for clause in deed.clauses[: deed.clauses.index(found[0])]:
            acts = {act for act, _ in clause.lead.meanings} if clause.lead else set()
            for act, kind in ((Act.MOVE, "@place"), (Act.USE, "@loose")):
                if clause.role is Role.DEED and act in acts and named(clause.tokens, kind):
                    steps[act] = self.bind(Deed((clause,), ((act, 1.0),)), act).step
        return list(steps.values())

    def _hurling(self, step: Step, thrown: str, victim: str) -> Step:
        zone = next(person.zone for person in self.scene.people if person.id == victim)
        how = (How.THROWN, How.UNARMED, How.FORCE)
        words = Wording(step.words.text, step.words.verb)
        return Step(Act.STRIKE, thrown, (victim,), place=zone, how=how, words=words, effect="push")

    def _focus(
        self, act: Act, clauses: Sequence[Clause], objects: Sequence[Token], effect: str | None = None
    ) -> Focus:
        return Focus(act, effect, clauses, objects, self.line, self.scene, self.memory, self.judge.scorer)

    def _wording(self, focus: Focus, phrase: str) -> Wording:
        alone = len(focus.clauses) == len(self.line) and tokens_of(focus.clauses) == tokens_of(self.line)
        quoted = dict(self._quotation(c) for c in focus.clauses if c.tokens[0].voice is Voice.QUOTED).values()
        text = self.text.strip() if alone else typed(tokens_of(focus.clauses), self.text)
        thing = things.improvised(focus)
        return Wording(
            text=text,
            verb=phrase.split()[0] if phrase[:1].isalpha() else "",
            speech=" ".join(quoted).rstrip(",") or (text if _is_all_speech(focus) else ""),
            thing=thing,
            size=things.size(thing),
        )

    def _quotation(self, clause: Clause) -> tuple[int, str]:
        """Where a spoken clause's quotation starts, and all of it just as it was typed."""
        start = clause.tokens[0].start
        whole = next((q for q in QUOTATION.finditer(self.text) if q.start() <= start < q.end()), None)
        return (
            (whole.start(), whole[1].strip())
            if whole
            else (start, typed(clause.tokens, self.text) + clause.stop)
        )

    def _with_inner_step(self, step: Step, deed: Deed) -> Step:
        if step.act is Act.ORDER:
            asked = [clause for found in deed.clauses for clause in _request(found, step.target)]
            errands = [clause for clause in asked if not _is_no_errand(clause)]
            if calls_off(deed.clauses) and not any(clause.lead for clause in errands):
                return replace(step, order=Step(Act.WAIT))
            if How.FIRST not in step.how:
                return replace(step, order=self._ordered(errands or asked, step.target))
        if step.act is Act.WAIT:
            return self._readied(step, deed.clauses)
        return step

    def _ordered(self, asked: Sequence[Clause], ally: str | None) -> Step | None:
        """What the ally is asked to do, read as if the ally had typed it."""
        asked = [clause for clause in asked if clause.verbs] or asked
        doer = next((person for person in self.scene.people if person.id == ally), None)
        if not doer:
            return None
        people = (self.scene.me, *(person for person in self.scene.people if person is not doer))
        binder = replace(self, scene=replace(self.scene, me=doer, people=people))
        senses = {act for clause in asked for verb in clause.verbs for act, _ in verb.meanings}
        words = senses & {*SOCIAL, Act.TALK} or any(token.is_a("@who") for token in tokens_of(asked))
        # "Get off the bridge!" is for the ally to do, and not to say.
        step = binder._inner(asked, [act for act in ORDERABLE if words or act not in SOCIAL])
        for_me = any(token.text in group("first_person") for token in tokens_of(asked))
        return replace(step, target=self.scene.me.id) if step and step.act in HELPFUL and for_me else step

    def _readied(self, step: Step, clauses: Sequence[Clause]) -> Step:
        conditions = [clause for clause in clauses if clause.role is Role.CONDITION]
        held = [clause for found in clauses if found.role is Role.DEED and (clause := _held(found))]
        watched = tokens_of(conditions)
        who = self._watched(conditions)
        cue = next(iter(book("cues", "triggers").meanings(watched)), Cue.ACTS)
        inner = self._inner(held, HOLDABLE)
        if inner and inner.act in HOSTILE and not named(tokens_of(held), "@foe"):
            inner = replace(inner, target=who or self._watched(held))  # With neither, whoever sets it off.
        cues = book("cues", "readying").meanings(tokens_of(clauses))
        readied = "outright" in cues or (inner and cues)
        return replace(step, trigger=Trigger(who, Cue(cue)), order=inner) if conditions or readied else step

    def _watched(self, clauses: Sequence[Clause]) -> str | None:
        """Whoever some clauses of a held action speak of."""
        tokens = tokens_of(clauses)
        if found := named(tokens, "@who"):
            return found[0].ids[0]
        foes = [person for person in self.scene.people if not person.friend and not person.down]
        agreeing = [person.id for person in foes if person.pronoun == targets.pronoun_in(tokens)]
        if agreeing:
            spoken_of = [id for token in named(tokens_of(self.line), "@foe") for id in token.ids]
            return next((id for id in (*spoken_of, self.memory.foe) if id in agreeing), agreeing[0])
        who = targets.mentioned(self._focus(Act.WAIT, clauses, tokens)) if clauses else None
        return who if any(person.id == who for person in foes) else None

    def _inner(self, clauses: Sequence[Clause], among: Sequence[Act]) -> Step | None:
        deed = self.judge.deed(clauses, among)
        sure = deed.verb(deed.act) or (deed.confidence >= LEAST_FOR_INNER and deed.act is not Act.SURRENDER)
        return self.bind(deed, deed.act).step if clauses and sure else None


def topic_of(view: View) -> str:
    shares = view.shares("topic")
    return max(shares, key=shares.__getitem__)


def _set_against(focus: Focus, target: str | None) -> tuple[str, ...]:
    """The other foe in "tell the guards that Grell sold them out"."""
    foes = named(focus.tokens, "@foe") if focus.effect == "divide" else []
    return tuple(token.ids[0] for token in foes if target not in token.ids)[:1]


def _with_item(step: Step, focus: Focus) -> Step:
    """The step with the foe's item that it is after, or with the weapon that its verb names."""
    if step.act in (Act.STEAL, Act.DISARM) or step.effect in ("break", "demand"):
        wanted = things.wanted(focus, step.target)
        return replace(step, item=wanted, prop=None if wanted and step.act is not Act.STUNT else step.prop)
    settled = step.item or How.UNARMED in step.how
    if step.act in (Act.STRIKE, Act.SHOOT) and not settled and (weapon := things.by_verb(focus)):
        how = tuple(how for how in step.how if how is not How.THROWN)
        return replace(step, item=weapon, how=how, words=replace(step.words, thing="", size=Size.SMALL))
    return replace(step, words=replace(step.words, thing="", size=Size.SMALL)) if step.item else step


def _with_doubt(bound: Bound, focus: Focus, props: Sequence[str]) -> Bound:
    step = bound.step
    if bound.aim.share < SURE_OF_TARGET:
        return bound.doubting_the_target()
    if step.act is Act.STUNT and not props and not step.words.thing:
        props = things.offered_props(focus)
    if step.act in (Act.STUNT, Act.USE) and len(props) > 1:
        return replace(bound, doubt="prop", options=tuple(replace(step, prop=prop) for prop in props))
    return bound


def _is_about_me(focus: Focus) -> bool:
    objects = [token for token in focus.objects if token.text != "at"]
    return len(objects) == 1 and (objects[0].text in ("me", "myself", "self") or objects[0].is_a("@me"))


def _is_all_speech(focus: Focus) -> bool:
    """Whether the words are themselves what the hero says, though they have no quotes."""
    if focus.act not in SOCIAL | {Act.TALK}:
        return False
    verbs = [clause.lead for clause in focus.clauses if clause.lead]
    told = any(act in SOCIAL | {Act.TALK} for verb in verbs for act, _ in verb.meanings)
    to_a_face = any(token.text in group("second_person") for token in focus.tokens)
    narrated = any(token.is_a("@me") or token.text in ("say", "says", "said") for token in focus.tokens)
    return not told and not narrated and (to_a_face or any(clause.is_address for clause in focus.clauses))


def _objects(deed: Deed, act: Act) -> Sequence[Token]:
    """The words from the deed's verb to the end of its clause."""
    if found := deed.verb(act):
        clause, verb = found
        first = clause.tokens[verb.start]
        start = verb.start + (not first.kinds)
        aimless = not any(token.is_a("@who") for token in clause.tokens[start:])
        if clause.lead and verb.start > clause.head and (aimless or first.text in ("with", "using")):
            start = clause.head + 1  # "slam Grell with telekinesis"
        elif verb.phrase.endswith(" it"):
            start = verb.end  # The "it" of "throw it" is nobody.
        return clause.tokens[start:]
    doing = [clause for clause in deed.clauses if clause.role is Role.DEED]
    return doing[-1].tokens[doing[-1].head + 1 :] if doing else ()


def _request(clause: Clause, ally: str | None) -> list[Clause]:
    """The part of a clause that follows "tell Pip to"."""
    words = list(clause.tokens)
    naming = [at for at, word in enumerate(words) if word.ids == (ally,) and word.is_a("@ally")]
    verb = clause.lead
    if naming and naming[0] < len(words) - 1:
        words = words[naming[0] + 1 :]
    elif verb and any(act is Act.ORDER for act, _ in verb.meanings):
        words = words[verb.end :]
    elif clause.is_address or clause.role not in (Role.DEED, Role.SPEECH):
        return []
    words = [word._replace(voice=Voice.PLAIN) for word in words if word.text not in ("you", "please")]
    return split(words)


def _is_no_errand(clause: Clause) -> bool:
    """Whether it says what to leave off, or why: "stop shouting", "the wolf is coming"."""
    first, *rest = [t for t in clause.tokens if t.text not in group("articles")] or clause.tokens
    stops = first.text in ("stop", "quit") and any(token.text.endswith("ing") for token in rest[:1])
    anothers = first.is_a("@foe") or first.text in ("he", "she", "they", "it", "i")
    return stops or (anothers and bool(rest)) or bool(book("cues", "orders").find(clause.tokens))


def _held(clause: Clause) -> Clause | None:
    """A clause without the words that only say to hold it: "hold my shot" leaves "my shot"."""
    holding = {at for match in book("cues", "readying").find(clause.tokens) for at in match.places}
    words = [word for at, word in enumerate(clause.tokens) if at not in holding]
    words = [word for word in words if word.text not in group("determiners")]
    rest = clause_of(words) if words else None
    return rest if rest and (rest.verbs or any(word.is_a("@gear", "@power") for word in words)) else None
