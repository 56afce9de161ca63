"""Layer 6: binds a deed to the scene, and so makes it a step."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ai.reader import targets, things
from ai.reader.clauses import Clause, Role, clause_of, tokens_of
from ai.reader.deeds import Deed, Judge
from ai.reader.focus import Focus
from ai.reader.manner import manner
from ai.reader.reading import Doubt
from ai.reader.rolls import named_roll
from ai.reader.scene import Memory, Scene
from ai.reader.targets import Aim
from ai.reader.tokens import Token, Voice, named, typed
from ai.reader.words import book, group
from arena.engine.state.steps import HOSTILE, Act, Cue, How, Step, Trigger, Wording

HELPFUL = frozenset({Act.PROTECT, Act.ORDER, Act.HEAL})
HANDLING = frozenset({Act.STRIKE, Act.SHOOT, Act.STUNT, Act.USE, Act.ASK, Act.STEAL, Act.GRAPPLE})
ORDERABLE = tuple(act for act in Act if act not in (Act.ORDER, Act.ASK, Act.NONE, Act.TALK, Act.REST))
QUOTATION = re.compile('["“”„«»]([^"“”„«»]*)["“”„«»]')
HOLDABLE = tuple(act for act in ORDERABLE if act not in (Act.WAIT, Act.SURRENDER))
LEAST_FOR_INNER = 0.3  # Below this confidence, an order or a wait is left without the step inside it.


@dataclass(frozen=True, slots=True)
class Bound:
    """A step, with what binding it left open."""

    step: Step
    doubt: Doubt | None = None
    options: tuple[Step, ...] = ()
    assumed: bool = False
    missing: str | None = None


@dataclass(frozen=True, slots=True)
class Binder:
    text: str
    line: Sequence[Clause]
    scene: Scene
    memory: Memory
    judge: Judge

    def bind(self, deed: Deed, act: Act) -> Bound:
        """The step that the deed is, if it is this act."""
        found = deed.verb(act)
        focus = Focus(act, deed.clauses, _objects(deed, act), self.line, deed.confidence)
        aim = self._aim(focus)
        target = next(iter(aim.ids), None)
        gear = things.gear(focus)
        props = things.props(focus, self.scene)
        senses = found[1].meanings if found else ()
        how = manner(focus, [how for sense in senses if sense.act is act for how in sense.how], gear)
        gear = None if How.UNARMED in how else gear
        attribute, skill, _ = named_roll(tokens_of(deed.clauses), self.scene)
        step = Step(
            act,
            target,
            others=aim.ids[1:],
            prop=next(iter(props), None),
            place=things.place(focus),
            item=self._item(focus, gear, target),
            power=things.power(focus),
            how=how,
            attribute=attribute,
            skill=skill,
            words=self._wording(focus, found[1].phrase if found else ""),
        )
        missing = things.missing(focus, gear, step.item)
        bound = Bound(self._with_inner_step(step, deed), assumed=aim.assumed, missing=missing)
        return self._with_doubt(bound, aim, props)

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

    def _aim(self, focus: Focus) -> Aim:
        if focus.act in HOSTILE:
            return targets.foe(focus, self.scene, self.memory)
        if focus.act in HELPFUL:
            return targets.ally(focus, self.scene, self.memory)
        if focus.act is Act.NONE:
            return Aim()
        people = named([*focus.objects, *focus.tokens], "@who")
        if people and focus.act in (Act.MOVE, Act.USE, Act.ASK, Act.TALK):
            return Aim(people[0].ids[:1])
        who = targets.mentioned_foe(focus, self.scene) if focus.act is not Act.USE else None
        return Aim((who,) if who else ())

    def _item(self, focus: Focus, gear: Token | None, target: str | None) -> str | None:
        if focus.act in (Act.STEAL, Act.DISARM):
            return things.wanted(focus, self.scene, target)
        return things.item(gear, self.scene) if gear else None

    def _wording(self, focus: Focus, phrase: str) -> Wording:
        text = typed(tokens_of(focus.clauses), self.text)
        quoted = dict(self._quotation(c) for c in focus.clauses if c.tokens[0].voice is Voice.QUOTED).values()
        return Wording(
            text=text,
            verb=phrase.split()[0] if phrase[:1].isalpha() else "",
            speech=" ".join(quoted).rstrip(","),
            thing=things.improvised(focus) if focus.act in HANDLING else "",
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

    def _with_doubt(self, bound: Bound, aim: Aim, props: Sequence[str]) -> Bound:
        step = bound.step
        if aim.rivals:
            options = tuple(replace(step, target=who) for who in aim.rivals)
            return replace(bound, doubt="target", options=options)
        if step.act is Act.STUNT and not props and not step.words.thing:
            nearest = sorted(self.scene.props, key=lambda prop: prop.zone != self.scene.me.zone)
            props = [prop.id for prop in nearest if prop.tags != ("exit",)]
        if step.act in (Act.STUNT, Act.USE) and len(props) > 1:
            return replace(bound, doubt="prop", options=tuple(replace(step, prop=prop) for prop in props))
        return bound

    def _with_inner_step(self, step: Step, deed: Deed) -> Step:
        if step.act is Act.ORDER and How.FIRST not in step.how:
            return replace(step, order=self._ordered(deed.clauses, step.target))
        if step.act is Act.WAIT:
            return self._readied(step, deed.clauses)
        return step

    def _ordered(self, clauses: Sequence[Clause], ally: str | None) -> Step | None:
        """What the ally is asked to do, read as if the ally had typed it."""
        asked = [clause for found in clauses if (clause := _request(found, ally))]
        asked = [clause for clause in asked if clause.verbs] or asked
        doer = next((person for person in self.scene.people if person.id == ally), None)
        if not doer:
            return None
        people = (self.scene.me, *(person for person in self.scene.people if person is not doer))
        binder = replace(self, scene=replace(self.scene, me=doer, people=people))
        step = binder._inner(asked, ORDERABLE)
        for_me = any(token.text in group("first_person") for token in tokens_of(asked))
        return replace(step, target=self.scene.me.id) if step and step.act in HELPFUL and for_me else step

    def _readied(self, step: Step, clauses: Sequence[Clause]) -> Step:
        conditions = [clause for clause in clauses if clause.role is Role.CONDITION]
        held = [clause for found in clauses if found.role is Role.DEED and (clause := _held(found))]
        watched = tokens_of(conditions)
        who = targets.mentioned_foe(Focus(Act.WAIT, conditions, watched, conditions), self.scene)
        cue = next(iter(book("cues", "triggers").meanings(watched)), Cue.ACTS)
        inner = self._inner(held, HOLDABLE)
        if inner and inner.act in HOSTILE and not named(tokens_of(held), "@foe"):
            aimed = targets.mentioned_foe(Focus(inner.act, held, tokens_of(held), held), self.scene)
            inner = replace(inner, target=who or aimed)  # With neither, it goes to whoever sets it off.
        cues = book("cues", "readying").meanings(tokens_of(clauses))
        readied = "outright" in cues or (inner and cues)
        return replace(step, trigger=Trigger(who, Cue(cue)), order=inner) if conditions or readied else step

    def _inner(self, clauses: Sequence[Clause], among: Sequence[Act]) -> Step | None:
        deed = self.judge.deed(clauses, among)
        sure = deed.confidence >= LEAST_FOR_INNER or deed.verb(deed.act)
        return self.bind(deed, deed.act).step if clauses and sure else None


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


def _request(clause: Clause, ally: str | None) -> Clause | None:
    """The part of a clause that follows "tell Pip to"."""
    words = list(clause.tokens)
    naming = [at for at, word in enumerate(words) if word.ids == (ally,) and word.is_a("@ally")]
    verb = clause.lead
    if naming and naming[0] < len(words) - 1:
        words = words[naming[0] + 1 :]
    elif verb and any(act is Act.ORDER for act, _ in verb.meanings):
        words = words[verb.end :]
    elif clause.is_address or clause.role not in (Role.DEED, Role.SPEECH):
        return None
    words = [word._replace(voice=Voice.PLAIN) for word in words if word.text not in ("you", "please")]
    return clause_of(words) if words else None


def _held(clause: Clause) -> Clause | None:
    """A clause without the words that only say to hold it: "hold my shot" leaves "my shot"."""
    holding = {at for match in book("cues", "readying").find(clause.tokens) for at in match.places}
    words = [word for at, word in enumerate(clause.tokens) if at not in holding]
    words = [word for word in words if word.text not in group("determiners")]
    rest = clause_of(words) if words else None
    return rest if rest and (rest.verbs or any(word.is_a("@gear", "@power") for word in words)) else None
