"""The part of a line that one deed is bound from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ai.reader.clauses import Clause, Role, tokens_of
from ai.reader.evidence import Reference
from ai.reader.scene import Memory, Scene
from ai.reader.scorer import Scorer, View
from ai.reader.tokens import Token
from ai.reader.words import group
from arena.engine.state.steps import HOSTILE, Act

MOST_MENTIONS = 3
LEAST_FOR_MENTION = 0.1  # of the likeliest
UNPOINTED = 0.2  # The network marks mentions without knowing the act, and an attack seldom lacks one.


@dataclass(frozen=True)
class Focus:
    """A deed's clauses, the words in them that follow its verb, and what they are read against."""

    act: Act
    effect: str | None
    clauses: Sequence[Clause]
    objects: Sequence[Token]
    line: Sequence[Clause]  # every clause of the line, for a pronoun that points outside the deed
    scene: Scene
    memory: Memory
    scorer: Scorer
    has_verb: bool = False  # `objects` follow a verb that is known to mean the act

    @cached_property
    def tokens(self) -> list[Token]:
        return tokens_of(self.clauses, Role.DEED, Role.SPEECH, Role.CONDITION, Role.QUESTION, Role.BACKGROUND)

    @cached_property
    def view(self) -> View:
        return self.scorer.view([c for c in self.clauses if c.role is not Role.ROLL], self.scene.fighting)

    @cached_property
    def references(self) -> list[tuple[Reference, float]]:
        """The likeliest ways to tell which words point at the target, with their probabilities."""
        if span := self._sole_object():
            return [(self.referring(span), 1.0)]
        spans = self.view.marks.spans("mention", MOST_MENTIONS)
        spans = [(span, share) for span, share in spans if not self._is_the_hero(span)] or [(range(0), 1.0)]
        if self.act in HOSTILE and self.effect not in ("alter", "trap", "boost", "break"):
            spans = [(span, share if span else share * UNPOINTED) for span, share in spans]
        spans.sort(key=lambda pair: -pair[1])
        spans = [(span, share) for span, share in spans if share >= LEAST_FOR_MENTION * spans[0][1]]
        whole = sum(share for _, share in spans)
        return [(self.referring(span), share / whole) for span, share in spans]

    @property
    def reference(self) -> Reference:
        return self.references[0][0]

    def referring(self, span: range) -> Reference:
        words, encoder = self.view.words, self.scorer.encoder
        return Reference(self.act, self.effect, words, span, self.line, self.scene, self.memory, encoder)

    def _is_the_hero(self, span: range) -> bool:
        """Whether these words are the "her" of "buries her dagger", where the dagger is the hero's alone."""
        after = [word.token for word in self.view.words[span.stop : span.stop + 1]]
        owns = len(span) == 1 and self.view.words[span.start].token.text in group("possessives")
        return owns and any(token.is_a("@mine") and not token.is_a("@theirs") for token in after)

    def _sole_object(self) -> range:
        """A strange word that is all that follows a blow's verb, and so must be its target: "kick steve"."""
        words = [token for token in self.objects if token.text not in ("the", "at")]
        aimed = self.has_verb and self.act in (Act.STRIKE, Act.GRAPPLE) and not self.effect
        if not aimed or len(words) != 1 or words[0].kinds or words[0].stem in self.scorer.known:
            return range(0)
        at = [word.token for word in self.view.words].index(words[0])
        return range(0) if words[0].text.endswith("ly") else range(at, at + 1)
