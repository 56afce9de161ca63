"""Lines that want only an answer: an author's aside, a yes or a no to a proposal, and a remark or a gesture.

Each is weighed against whatever else the line was taken for.
"""

from __future__ import annotations

from functools import cached_property
from heapq import nlargest
from math import inf

from ai import reader
from ai.reader.exploring.commands import Commanding
from ai.reader.exploring.matcher import THEN_DOES
from ai.reader.exploring.matches import LOOKS, UNANSWERED, Match
from ai.reader.exploring.nearness import strengths
from ai.reader.exploring.surroundings import ANIMATE, Aside, Candidate, Subject
from ai.reader.exploring.talking import VAGUE, YOU
from ai.reader.exploring.vocabulary import known_verbs, listed, remark_table, stems, stock_verb
from arena.engine.state.steps import SOCIAL, How

MOVES = ("go", "back", "onward")
PERSONAL = ("affection", "help", "violence")  # the gestures that are made to somebody
PLEADS = {"plea": "charm", "claim": "lie", "threat": "threat"}  # the approach that each kind of remark is
SURELY, PLAINLY, PROBABLY = 0.85, 0.6, 0.35  # that a line is a remark of one kind
MOST_WEIGHED = 3  # asides, whose cues must be encoded again without the names
A_LITTLE = 0.05  # of likeness


class Replying(Commanding):
    def instead_of(self, found: Match) -> Match:
        guesses = (self._written_deed, self._exact_aside, self._aside, self._written_aside, self._departed)
        for guess in (*guesses, self._verdict, self._remark, self._business):
            if better := guess(found):
                return better
        return found

    def _departed(self, found: Match) -> Match | None:
        words = self.words.difference(*(s.words for s in self.named))
        who = next((who for who in self.around.gone if who.words & words), None)
        missed = found.kind in UNANSWERED and self.command and not self.first(*ANIMATE)
        return Match("gone", self.reading, stake=who) if who and missed else None

    @cached_property
    def command(self) -> bool:
        """A few words that open with a text adventure's verb, which are taken to the letter."""
        verbs = known_verbs().union(*map(listed, ("looking", "going", "talking")))
        opens = self.said[:1] == [self.verb] and (
            self.verb in verbs or bool(stock_verb(self.verb) or self.deeds())
        )
        return opens and not (self.prose or self.inquires or self.called or self.pronouns & YOU)

    @cached_property
    def nearest_aside(self) -> tuple[Aside | None, float]:
        heard = (
            aside
            for aside in self.around.asides
            if aside.cues and self._suits_the_doer(aside) and self._in_earshot(aside)
        )
        rough = {aside: self.nearest({aside: aside.cues})[1] for aside in heard}
        scores = {
            aside: self._nearness(aside, rough[aside])
            for aside in nlargest(MOST_WEIGHED, rough, rough.__getitem__)
        }
        return max(scores.items(), key=lambda pair: pair[1], default=(None, 0.0))

    def _in_earshot(self, aside: Aside) -> bool:
        """Nobody answers what was meant for another. With only companions about, it may be for any."""
        who = self._owner(aside)
        if not who and self.verb == "ask" and self.addressee and self.terse:
            return False
        if not who or who.kind not in ANIMATE or who is self.listener:
            return True
        if self.called or not self.listener:
            return False
        anyone = self.spoken and self.listener.kind == "friend" and self.listener.key != self.around.last
        return (
            (who in self.named and not (self.spoken and self.pronouns & YOU))
            or who.kind == "person"
            or anyone
        )

    def _nearness(self, aside: Aside, near: float) -> float:
        """With the names and without. Where words are all that there is to go by, one is too few."""
        if near < strengths().likely or near >= 1:
            return near
        shared = max(len(self.words & stems(cue)) for cue in aside.cues)
        if (self.command or not reader.has_encoder()) and shared < max(2, len(self.words) * self.command):
            return 0
        names = frozenset().union(*(subject.words for subject in self.named))
        if self.terse and not self.inquires and not self.words & stems(" ".join(aside.cues)) - names:
            return 0
        direct = self.spoken and self.said[:1] != ["i"]  # and so less like a cue that tells of a deed
        cues = {cue: [cue] for cue in aside.cues}
        best, nameless = self.nearest(cues, nameless=True)
        return (near + nameless) / 2 - 2 * A_LITTLE * (direct and bool(THEN_DOES.match(best or "")))

    def _aside(self, found: Match) -> Match | None:
        aside, near = self.nearest_aside
        if aside and aside.commands and found.kind == "declined":
            return None  # "I won't blow my bugle" is very like "I blow my bugle"
        if not aside or near < self._bar(found) + A_LITTLE * aside.weighty:
            return None
        return self._answered(aside)

    def _bar(self, found: Match) -> float:
        """How near an aside must be, to go before what was found."""
        bar = strengths()
        between, all_but = bar.between, (bar.sure + 1) / 2
        if self.command and (found.kind == "greet" or not (found.kind in UNANSWERED or found.weak)):
            return inf
        if found.candidate and found.kind != "declined":
            examples = {found.candidate: (found.candidate.text, *found.candidate.examples)}
            rival = (self.nearest(examples)[1] + self.nearest(examples, nameless=True)[1]) / 2
            least = between if found.weak or found.candidate.topic else bar.sure
            least = all_but if found.candidate in self.deeds() and self.is_firm(found.candidate) else least
            return max(least, rival + A_LITTLE * (not found.weak))
        if found.fact and found.subject:
            return max(bar.likely, self.fact(found.subject)[1])
        if (found.kind in MOVES and self.said[0] in ("i", "we", self.verb) and "me" not in self.said) or (
            found.kind not in UNANSWERED and not (self.prose or self.inquires)
        ):
            return all_but
        if found.kind in LOOKS and self.to_the_game:
            return between if found.subject else all_but
        if self.remark in ("question", "whether"):  # for which there is only a shrug
            return bar.likely
        return between + A_LITTLE * bool(self._reaction and not self.spoken)

    def _verdict(self, found: Match) -> Match | None:
        """A yes or a no is to whatever the listener has proposed."""
        accepts, share = How.ACCEPT in self.step.how, self.remarks[self.remark]
        proposals = (c for c in self.around.candidates if c.proposed and self.subject_of(c) is self.listener)
        proposal = next(proposals, None)
        settled = (found.candidate and not found.weak) or found.kind in MOVES
        if not proposal or settled or not (accepts or share >= PROBABLY):
            return None
        if self.remark == "refusal":
            return Match("declined", self.reading, proposal)
        willing = ("agreement", "promise", *(("claim", "boast", "help") if proposal.topic else ()))
        if self.remark not in willing or found.kind == "declined":
            return None
        plain = accepts or proposal.topic or (self.remark == "agreement" and share >= PLAINLY)
        return Match("deed", self.reading, proposal, self.listener, weak=not plain)

    def _remark(self, found: Match) -> Match | None:
        who = self.listener
        aimed = self.remark in PERSONAL and (who in self.named or self.points or self.remark == "help")
        ordered = found.kind == "puzzled" and found.helper
        if not (who and (self.spoken or aimed or ordered) and self._gives_way(found)):
            return None
        if self.spoken and found.kind != "declined" and (raised := self._brought_up(who)):
            return raised
        if attempt := self._pleading(who):
            return Match("deed", self.reading, attempt, who, weak=True)
        kind = "order" if ordered and (not self.spoken or self.remark == "remark") else self.remark
        matter = self.first("thing", "detail")
        return Match("remark", self.reading, subject=who, remark=kind, stake=matter)

    def _pleading(self, who: Subject) -> Candidate | None:
        """An argument with one who is in the way is offered its roll, and not just turned down."""
        argues = self.step.act in SOCIAL and self.remark in (*PLEADS, "remark")
        attempts = (each for o in self.around.obstacles if o.about == who.id for each in o.attempts)
        return next((a for a in attempts if argues and a.approach == PLEADS.get(self.remark, "charm")), None)

    def _gives_way(self, found: Match) -> bool:
        """Whether what was found is less likely to be meant than a remark or a gesture."""
        idle = self.small_talk >= PLAINLY
        if found.kind == "greet":  # "talk to her" opens a conversation
            return not self.asks_someone_absent and bool(found.words or self.prose)
        if self.command and not (self.remark in PERSONAL and self.remarks[self.remark] >= PROBABLY):
            return found.kind in ("puzzled", "flourish") and self.spoken and idle
        if found.kind in LOOKS:
            thing = (
                found.kind == "examine"
                and found.subject
                and found.subject.kind in ("thing", "detail", "item")
            )
            seen = self.says("looking") or (thing and self.remark in VAGUE and not self.called)
            seen = seen or (found.kind == "examine" and self.terse and self.remark in (*VAGUE, "identity"))
            return self.spoken and not (self.to_the_game or seen or self.says("wondering"))
        if found.kind == "declined":
            denied = self.remark in ("promise", "agreement") and not (self.prose and idle)
            return self.spoken and not (denied or (found.candidate and found.candidate.proposed))
        if found.kind in ("puzzled", "flourish"):
            return bool(found.helper) or not self.to_the_game
        if found.kind in ("fiddle", "absent", "futile", "give"):
            return (idle and (self.prose or self.listener in self.named)) or (self.spoken and self.prose)
        if found.kind in ("rules", "sleep"):
            return idle and self.prose and self.remark != "help"
        ordered = self.called and self.remarks["order"] >= PLAINLY
        return bool(idle or ordered) and self._is_doubtful(found)

    def _is_doubtful(self, found: Match) -> bool:
        """A guess, or a topic or a fact that one word has raised."""
        deed, bar = found.candidate, strengths()
        if (
            deed
            and deed.topic
            and not self.inquires
            and self.listener in self.named
            and self.subject_of(deed) is not self.listener
        ):
            return True
        if (found.fact or (deed and deed.topic)) and "asks" in remark_table()[self.remark]:
            return False
        if found.kind == "fact" and found.subject:
            return self.fact(found.subject)[1] < self._least
        if deed and deed.topic and not (found.weak or deed.proposed):
            return self.remark not in VAGUE and self.most_like([deed])[1] < bar.likely
        return bool(deed and found.weak and self.most_like([deed])[1] < bar.sure)

    @property
    def _least(self) -> float:
        """How near a topic or a fact must be, to go before the reply to this kind of remark."""
        if "asks" in remark_table()[self.remark]:
            return strengths().likely
        return strengths().sure if self.remarks[self.remark] >= SURELY else strengths().between

    def _brought_up(self, who: Subject) -> Match | None:
        """A topic or a fact of the listener's, which says more than any reply by kind."""
        like, near = self.most_like(
            c for c in self.around.candidates if c.topic and c.about == who.id and not c.risky
        )
        least = self._least
        told = self.told(who, max(near, least))
        return told or (Match("deed", self.reading, like, who) if near >= least else None)

    @cached_property
    def _reaction(self) -> Aside | None:
        return next(
            (aside for word in self.said for aside in self.around.asides if word in aside.about), None
        )

    def _business(self, found: Match) -> Match | None:
        """A deed that changes nothing is told back, with what it is done to, or whoever looks on."""
        reaction = self._reaction
        narrated = self.prose and not (self.spoken or self.inquires)
        antic = self.remark == "antic" and self.small_talk >= PLAINLY and self._is_doubtful(found)
        missed = found.kind in ("greet", "absent") or (found.kind == "glance" and not self.says("looking"))
        guessed = (found.kind in ("futile", "onward") and self.kinds["go"] < SURELY) or self._is_far_fetched(
            found
        )
        if narrated and (antic or missed or (reaction and guessed)):
            found = Match("puzzled", self.reading, subject=self.first("thing", "detail"), words=self.words)
        elif subject := self._only_handled(found):
            found = Match("puzzled", self.reading, subject=subject, words=self.words)
        if found.kind not in ("puzzled", "flourish", "fiddle", "absent"):
            return None
        verb = found.verb or ("" if self.prose else stock_verb(self.verb, last_resort=True))
        gear = self.first("item")
        return found._replace(
            remark=self.remark,
            listener=self.listener,
            aside=None if self.command and verb else reaction,
            verb=verb,
            stake=gear if gear is not found.subject else None,
        )

    def _only_handled(self, found: Match) -> Subject | None:
        """What "take mud" or "show him the sword" is done to, where it was guessed to be an attempt."""
        guess = found.candidate if found.weak and self.command else None
        if not guess:
            return None
        handing = stock_verb(self.verb, last_resort=True) in ("give", "show")
        if handing and (guess.fight or guess.approach not in ("", "bribe", "threat")):
            return self.first("person")
        return self.first("detail") if guess.approach and self._is_far_fetched(found) else None

    def _is_far_fetched(self, found: Match) -> bool:
        """A guess at an obstacle that the line does not mention, or at a deed that it is not like."""
        if not (found.weak and found.candidate):
            return False
        if found.candidate.approach:
            return not (self.points or any(each.words & self.words for each in self.around.obstacles))
        return self.likest[0] is not found.candidate or self.likest[1] < strengths().likely
