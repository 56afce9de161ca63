"""What the scorer sees of a line: its words with the names masked, its verbs' senses, and its shape."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from ai.reader.clauses import Clause, Role, is_trigger, tokens_of
from ai.reader.tokens import Token
from ai.reader.words import book, group
from arena.engine.state.steps import HOSTILE, PHYSICAL, Act

SETTING = (
    "@foe",
    "@name",
    "@ally",
    "@them",
    "@prop",
    "@thing",
    "@place",
    "@melee",
    "@ranged",
    "@theirs",
    "@body",
    "@magic",
    "@healing",
    "@binding",
    "@exit",
    "@thrown",
    "@object",
)
LEAD_UP = frozenset({Act.MOVE, Act.USE})
LETTERS = 4  # in a fragment of a word
REACH = 3  # how far apart two words may be and still count as a pair
LENGTHS = (1, 2, 4, 8, 16, 32)


def features(clauses: Sequence[Clause], fighting: bool) -> list[str]:
    found = ["in a fight" if fighting else "at peace", *_shape(clauses), *_main_verbs(clauses)]
    acting = any(clause.role is Role.DEED and clause.lead for clause in clauses)
    violent = any(map(_is_violent, clauses))
    for clause in clauses:
        found += _remembered(clause, violent if clause.role is Role.SPEECH else acting)
    return list(dict.fromkeys(found))


def fragments(word: str) -> list[str]:
    spelling = f"<{word}>"
    return [f"#{spelling[at : at + LETTERS]}" for at in range(len(spelling) - LETTERS + 1)]


def _is_violent(clause: Clause) -> bool:
    """Whether the clause plainly attacks someone, beside which any speech is only a quip."""
    verb = clause.lead
    if clause.role is not Role.DEED or verb is None or any(act not in PHYSICAL for act, _ in verb.meanings):
        return False
    return any(token.is_a("@who", "@body") for token in clause.tokens[verb.start :])


@lru_cache(maxsize=128)
def _remembered(clause: Clause, outweighed: bool) -> tuple[str, ...]:
    """A clause is scored in several groupings, and again on each later key."""
    return tuple(_clause(clause, outweighed))


def _clause(clause: Clause, outweighed: bool) -> Iterator[str]:
    """A clause that is no deed counts word for word only where no deed outweighs it."""
    tokens = [token for token in clause.framing + clause.tokens if token.text not in group("articles")]
    yield from (f"cue:{cue}" for cue in book("effects", "cues").meanings(clause.tokens))
    if clause.role is not Role.DEED:
        yield from (f"{clause.role}:{token.mask}" for token in tokens)
        yield from (f"{clause.role}>{act}" for verb in clause.verbs for act, _ in verb.meanings)
    if outweighed and clause.role not in (Role.DEED, Role.CONDITION):
        return
    yield from _wording(tokens)
    yield from (f"cue:{cue}" for cue in book("cues", "tones").meanings(clause.tokens))
    if clause.role is Role.DEED:
        yield from _verbs(clause)


def _wording(tokens: Sequence[Token]) -> Iterator[str]:
    for token in tokens:
        yield token.stem
        yield from token.kinds
        yield from (f"echo:{kind}" for kind in token.echoes)
        if not token.ids and not token.kinds:
            yield from fragments(token.text)
    yield from map(" ".join, pairwise(["^", *(token.mask for token in tokens), "$"]))
    yield from map(" ".join, pairwise(["^", *(token.stem for token in tokens), "$"]))
    masks = [token.mask for token in tokens if token.text not in group("determiners")]
    for at, mask in enumerate(masks):
        yield from (f"{mask}_{later}" for later in masks[at + 1 : at + 1 + REACH])


def _verbs(clause: Clause) -> Iterator[str]:
    setting = [kind for kind in SETTING if any(kind in token.kinds for token in clause.tokens)]
    if not any(token.is_a("@who") for token in clause.tokens):
        setting.append("nobody")
    head = clause.tokens[clause.head]
    yield f"head:{head.mask}"
    if subject := _acting_thing(clause):
        yield f"subject:{subject}"
    for token in clause.tokens[clause.head + 1 :]:
        if token.kinds or token.text in group("prepositions"):
            yield f"{head.mask}..{token.mask}"
    lead = clause.lead
    purpose = next((at for at, t in enumerate(clause.tokens) if at > clause.head and t.text == "to"), None)
    for verb in clause.verbs:
        noun = verb.start > 0 and clause.tokens[verb.start - 1].text in group("determiners")
        place = "lead" if verb is lead else "noun" if noun else "verb"
        for act, _ in verb.meanings:
            yield f"any>{act}"
            yield f"{place}>{act}"
            if clause.joint == "so" or purpose == verb.start - 1:
                yield f"purpose>{act}"  # "throw a stone to distract him"
            if verb is not lead:
                yield from (f"{first}>{place}>{act}" for first, _ in (lead.meanings if lead else ()))
            if len(verb.meanings) == 1:
                yield f"{'idiom' if len(verb.places) > 1 else place}!{act}"
            if not noun:
                yield from (f"{act}+{kind}" for kind in setting)


def _acting_thing(clause: Clause) -> str | None:
    """What does the deed in the hero's place: "my blade finds his ribs"."""
    first, *rest = clause.tokens
    nouns = [token for token in rest[:2] if token.kinds] if first.text in group("determiners") else []
    return f"{first.text} {nouns[0].stem if nouns[0].is_a('@body') else nouns[0].mask}" if nouns else None


def _main_verbs(clauses: Sequence[Clause]) -> Iterator[str]:
    """The senses of the verbs most likely to carry the deed."""
    deeds = [clause for clause in clauses if clause.role is Role.DEED]
    leads = [clause.lead for clause in deeds if clause.lead]
    verbs = [verb for clause in deeds for verb in clause.verbs]
    for name, found in (("lead", leads), ("verb", verbs)):
        senses = [sorted({act for act, _ in verb.meanings}) for verb in found]
        weighty = [acts for acts in senses if not LEAD_UP.issuperset(acts)] or senses
        if not weighty:
            yield f"no {name}"
            continue
        yield from (f"first {name}>{act}" for act in weighty[0])
        yield from (f"last {name}>{act}" for act in weighty[-1])
        every = sorted({act for acts in weighty for act in acts})
        if len(every) <= 2:
            yield f"only {name}>{'+'.join(every)}"
        if any(clause.role is Role.CONDITION for clause in clauses) and HOSTILE.intersection(every):
            yield f"conditional {name}"


def _shape(clauses: Sequence[Clause]) -> Iterator[str]:
    tokens = tokens_of(clauses)
    if not tokens:
        return
    yield f"length:{sum(len(tokens) > length for length in LENGTHS)}"
    yield f"roles:{'+'.join(sorted({clause.role for clause in clauses}))}"
    yield f"opens:{tokens[0].mask}"
    yield f"opens:{' '.join(token.mask for token in tokens[:2])}"
    yield f"ends:{clauses[-1].role}{clauses[-1].stop}"
    for clause in clauses:
        yield f"joint:{clause.joint}"
        if clause.is_address:
            yield from (f"address:{token.mask}" for token in clause.tokens if token.kinds)
        if clause.stop == "?":
            yield f"question:{clause.role}"
        if clause.role is Role.CONDITION:
            yield f"{clause.joint}:{clause.tokens[0].mask}"
            yield f"condition:{is_trigger(clause)} {bool(book('cues', 'facts').find(clause.tokens[:4]))}"
            if book("cues", "triggers").find(clause.tokens):
                yield from ("trigger", f"trigger:{clause.joint}", f"trigger:{clause is clauses[0]}")
    for token in tokens_of(clauses, Role.DEED):
        if token.text in group("second_person"):
            yield "unquoted you"
