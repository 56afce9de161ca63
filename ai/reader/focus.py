"""The part of a line that one deed is bound from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ai.reader.clauses import Clause, Role, tokens_of
from ai.reader.tokens import Token
from arena.engine.state.steps import Act


@dataclass(frozen=True)
class Focus:
    """A deed's clauses, and the words in them that follow its verb."""

    act: Act
    clauses: Sequence[Clause]
    objects: Sequence[Token]
    line: Sequence[Clause]  # every clause of the line, for a pronoun that points outside the deed

    certainty: float = 1.0  # of the act

    @cached_property
    def tokens(self) -> list[Token]:
        return tokens_of(self.clauses, Role.DEED, Role.SPEECH, Role.CONDITION, Role.QUESTION, Role.BACKGROUND)
