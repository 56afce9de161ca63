"""Layer 3: splits speech from deed and clause from clause, and marks what the hero does not really do."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from itertools import dropwhile

from ai.reader.phrases import Match
from ai.reader.tokens import Token, Voice
from ai.reader.words import Sense, book, group, lexicon


class Role(StrEnum):
    DEED = auto()
    SPEECH = auto()
    DENIED = auto()  # negated, regretted or taken back
    CONDITION = auto()  # "if she moves"
    BACKGROUND = auto()  # what someone else does
    QUESTION = auto()  # put to the game
    ASIDE = auto()
    ROLL = auto()  # one that the player names


ROLES = {Voice.QUOTED: Role.SPEECH, Voice.BRACKETED: Role.ASIDE, Voice.ROLL: Role.ROLL}


class Frame(StrEnum):
    """A question wrapped round a deed."""

    ATTEMPT = auto()  # "could I ..."
    ODDS = auto()  # "what are my chances of ..."


@dataclass(frozen=True, slots=True)
class Clause:
    tokens: tuple[Token, ...]
    role: Role = Role.DEED
    joint: str = ""  # the word or mark that ties it to the clause before
    stop: str = ""  # the mark that ends it
    frame: Frame | None = None
    head: int = 0  # where its verb should be, after "I am just going to"
    verbs: tuple[Match[Sense], ...] = ()
    framing: tuple[Token, ...] = ()  # the words of its frame, which `tokens` leaves out

    @property
    def lead(self) -> Match[Sense] | None:
        """The verb that the clause opens with."""
        return next((verb for verb in reversed(self.verbs) if verb.start <= self.head < verb.end), None)

    @property
    def is_address(self) -> bool:
        """Whether it only calls someone by name."""
        rest = [token for token in self.tokens if token.text not in group("address")]
        return len(rest) == 1 and rest[0].is_a("@foe", "@ally", "@name")


def split(tokens: Sequence[Token]) -> list[Clause]:
    clauses: list[Clause] = []
    for joint, words, stop in _stretches(_unnumbered(tokens)):
        cue = book("cues", "turns").at(words, 0) if words[0].voice is not Voice.QUOTED else None
        if cue and cue.meanings[0] in ("retraction", "commitment") and any(c.verbs for c in clauses):
            clauses = _taking_back(clauses, cue.meanings[0])
            words = words[cue.end :]
        if clauses and joint == "but" and _was_only_meant(clauses[-1]):
            clauses[-1] = replace(clauses[-1], role=Role.DENIED)
        if clauses and words and words[0].voice is Voice.PLAIN and book("cues", "slots").at(words, 0):
            joint = joint if joint in group("conditions") else "then"
        if words:
            understood = _verb_understood(clauses[-1], words) if clauses and joint == "then" else ()
            clauses.append(clause_of([*understood, *words], joint, stop))
    return clauses


def clause_of(words: Sequence[Token], joint: str = "", stop: str = "") -> Clause:
    frame, rest = _unframed(words)
    framing, words = tuple(words[: len(words) - len(rest)]), rest
    head = _head(words)
    verbs = tuple(verb for verb in lexicon().find(words) if not _is_owned(words, verb.start))
    clause = Clause(tuple(words), Role.DEED, joint, stop, frame, head, verbs, framing)
    return replace(clause, role=_role(clause))


def tokens_of(clauses: Iterable[Clause], *roles: Role) -> list[Token]:
    """The tokens of the clauses in these roles, or of them all."""
    return [token for clause in clauses if not roles or clause.role in roles for token in clause.tokens]


def unframed(clauses: Iterable[Clause]) -> tuple[Clause, ...]:
    """The deed inside a question: "trip him" from "could I trip him?"."""
    return tuple(replace(c, framing=(), stop="") if c.framing else c for c in clauses)


def is_trigger(clause: Clause) -> bool:
    """Whether a condition waits on what a foe does next: "if she moves", but not "if she is in range"."""
    words = [word for word in clause.tokens if word.text not in group("determiners")]
    if clause.role is not Role.CONDITION or clause.joint == "unless" or len(words) < 2:
        return False
    someone = words[0].is_a("@foe", "@name") or words[0].text in group("others")
    return someone and not words[1].text.endswith("ed") and bool(book("cues", "triggers").at(words, 1))


def _unnumbered(tokens: Sequence[Token]) -> list[Token]:
    """The tokens with the numbers of a list made "then": "1 stride, 2 trip", "A1: move A2: hide"."""
    marks: list[int] = []
    for at, token in enumerate(tokens):
        if token.text.removeprefix("a") == str(len(marks) + 1) and (marks or at <= 1):
            marks.append(at)
    if len(marks) < 2:
        return list(tokens)
    then = {at: tokens[at]._replace(text="then", stem="then", kinds=()) for at in marks}
    labels = {at - 1 for at in marks if at and tokens[at - 1].text in group("list_labels")}
    labels = labels if len(labels) == len(marks) else set()  # "Action 1: ... Action 2: ..."
    return [then.get(at, token) for at, token in enumerate(tokens) if at not in labels]


def _was_only_meant(clause: Clause) -> bool:
    """Whether this is the "I was going to run" of "I was going to run, but I stab him"."""
    opening = {token.text for token in clause.tokens[: clause.head]}
    past = opening & {"was", "were"} and opening & {"going", "about", "planning"}
    return clause.role is Role.DEED and bool(past or opening & {"wanted", "meant", "planned", "intended"})


def _verb_understood(before: Clause, words: Sequence[Token]) -> Sequence[Token]:
    """The verb that "shoot the queen, then the imp" leaves out the second time."""
    if before.role is not Role.DEED or not before.lead or not before.tokens[-1].is_a("@foe"):
        return ()
    bare = all(word.text in group("articles") for word in words[:-1]) and words[-1].is_a("@foe")
    verb = before.tokens[before.head : -1] if bare else ()
    return [word._replace(start=words[0].start, end=words[0].start) for word in verb]


def _stretches(tokens: Sequence[Token]) -> Iterator[tuple[str, list[Token], str]]:
    """Runs of words, each with the joint before it and the mark after it."""
    joint = ""
    words: list[Token] = []
    joints = group("joints") | group("conditions")
    whole = (book("cues", name).at(tokens, at) for name in ("frames", "unsplit") for at in range(len(tokens)))
    unsplit = {at for match in whole if match for at in match.places}
    for at, token in enumerate(tokens):
        is_mark = token.text in ".!?,;:"
        whole_anyway = at in unsplit or token.voice in (Voice.QUOTED, Voice.ROLL)
        is_joint = token.text in joints and not whole_anyway
        resumes = (
            joint in group("conditions") and token.text == "i" and len(words) > 1
        )  # "if he moves I fire"
        if words and (is_mark or is_joint or resumes or token.voice is not words[-1].voice):
            yield joint, words, token.text if is_mark else ""
            joint, words = "", []
        if is_mark or is_joint:
            joint = joint if joint == "then" and token.text not in group("conditions") else token.text
        else:
            words.append(token)
    if words:
        yield joint, words, ""


def _taking_back(clauses: Sequence[Clause], turn: str) -> list[Clause]:
    """The earlier clauses, after "no, wait" has withdrawn them or "yes, I do that" has settled them."""
    if turn == "commitment":
        return [replace(clause, frame=None) for clause in clauses]
    return [replace(c, role=Role.DENIED, frame=None) if c.role is Role.DEED else c for c in clauses]


def _unframed(words: Sequence[Token]) -> tuple[Frame | None, Sequence[Token]]:
    if words[0].voice is Voice.QUOTED or any(word.text in group("second_person") for word in words):
        return None, words
    for at in range(min(_head(words) + 1, len(words))):
        match = book("cues", "frames").at(words, at)
        if match and match.end < len(words):
            return Frame(match.meanings[0]), words[match.end :]
    return None, words


def _head(words: Sequence[Token]) -> int:
    at = 0
    while at < len(words) - 1:
        word = words[at]
        preamble = book("cues", "preambles").at(words, at)
        if preamble and preamble.end < len(words) and not _is_destination(words, preamble.end):
            at = preamble.end
        elif word.text in group("fillers") or word.is_a("@me", "@number", "@name") or _is_adverb(word):
            at += 1
        else:
            break
    return at


def _is_destination(words: Sequence[Token], at: int) -> bool:
    """Whether a noun follows "to": "going to the dais", but "going to hide"."""
    return words[at - 1].text == "to" and bool(words[at].kinds or words[at].text in group("determiners"))


def _is_owned(words: Sequence[Token], at: int) -> bool:
    """Whether this is somebody's knee or sword, and so no verb."""
    owned = at > 0 and words[at - 1].text in group("possessives") | {"'s"}
    return owned and words[at].is_a("@body", "@gear", "@clothing")


def _is_question(clause: Clause) -> bool:
    first, *rest = [*dropwhile(lambda t: t.text in group("interjections"), clause.tokens)] or clause.tokens
    if clause.frame or not rest or first.text not in group("questioning"):
        return False
    inverted = rest[0].text in group("subjects") | group("questioning") or rest[0].is_a("@who")
    gerund = first.text in ("does", "would", "will") and rest[0].text.endswith("ing")
    return (
        clause.stop == "?"
        or gerund
        or (inverted and first.text not in ("do", "have", "will", "which", "who"))
    )


def _is_adverb(word: Token) -> bool:
    return word.text.endswith("ly") and not word.kinds and not lexicon().has_word(word.stem)


def _role(clause: Clause) -> Role:
    words = clause.tokens
    if words[0].voice is not Voice.PLAIN:
        return ROLES[words[0].voice]
    if any(word.text in group("second_person") for word in words):
        return Role.DEED  # Dialogue without quotes: "you don't have to" denies nothing.
    if clause.joint in group("conditions") or any(
        book("cues", "watching").at(words, at) for at in (0, clause.head)
    ):
        return Role.CONDITION
    if _is_question(clause):
        return Role.QUESTION
    opening = words[: clause.head + 1]
    idiom = clause.lead is not None and clause.lead.start < clause.head
    turns = (book("cues", "turns").at(words, at) for at in range(len(opening)))
    refused = clause.joint in group("refusals") or (clause.joint, words[0].text) == ("instead", "of")
    refused = refused or (words[0].text == "no" and words[clause.head].text.endswith("ing"))
    if refused or (not idiom and any(t and "denial" in t.meanings for t in turns)):
        return Role.DENIED
    return Role.BACKGROUND if _is_anothers(clause) else Role.DEED


def _is_anothers(clause: Clause) -> bool:
    """Whether someone else is the subject: "the imp tries to hide"."""
    words = [word for word in clause.tokens if word.text not in group("determiners")]
    if len(words) < 2 or not words[0].is_a("@foe", "@ally") or words[1].text == "'s":
        return False
    return clause.joint in group("meanwhile") or words[1].text.endswith(("s", "ed")) or words[1].text == "can"
