"""One template to one passage. What fills a slot is never read as a template itself."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import NamedTuple

from arena.loading.templates import Slot, Template, Verb
from arena.narration import grammar
from arena.narration.grammar import Noun

Slots = Mapping[str, Noun]

NAME_FORMS: dict[str, Callable[[str], str]] = {
    "bare": grammar.bare,
    "a": grammar.a,
    "the": grammar.the,
    "name": str,
    "lower": str.lower,
    "sentence": grammar.sentence,
    "quoted": grammar.quoted,
}


class Mentions(NamedTuple):
    """Whom the reader has in mind."""

    named: frozenset[str] = frozenset()  # in full, so that a short name will do from now on
    recent: tuple[Noun, ...] = ()  # in the passage before, so that a pronoun may do


class Passage(NamedTuple):
    text: str
    mentions: Mentions = Mentions()
    subject: Noun | None = None  # where it opens with a fighter and their verb
    predicate: str = ""  # all that follows the subject


def render(template: Template, slots: Slots, before: Mentions) -> Passage:
    said: list[str] = []
    many: dict[str, bool] = {}
    named, here = set(before.named), list[Noun]()
    for part in template.parts:
        if isinstance(part, str):
            said.append(part)
        elif isinstance(part, Verb):
            is_many = many.get(part.subject, slots[part.subject].plural)
            one, bar, several = part.word.partition("|")
            said.append((several if is_many else one) if bar else grammar.conjugate(part.word, is_many))
        else:
            noun = slots[part.name]
            case = "" if _mistakable(part, noun, here) else _case(part, noun, [*before.recent, *here])
            words = noun.case(case) if case else _name(part, noun, named.issuperset(noun.fighters))
            if part.form in ("", "they") or part.form in NAME_FORMS:
                many[part.name] = noun.pronoun not in ("he", "she", "it") if case else noun.plural
            said.append(grammar.capital(words) if part.opens else words)
            named.update(noun.fighters)
            here.append(noun)
    passage = Passage("".join(said), Mentions(frozenset(named), tuple(here)))
    match template.parts:
        case ("", Slot(name, ""), " ", Verb(subject=subject), *_) if name == subject and slots[name].who:
            return passage._replace(subject=slots[name], predicate="".join(said[3:]))
    return passage


def _mistakable(slot: Slot, noun: Noun, here: list[Noun]) -> bool:
    """Whether "his" would be taken for the sentence's subject, who is someone else."""
    subject = here[0] if here else noun
    alike = bool(noun.who and subject.who) and subject != noun and subject.pronoun == noun.pronoun
    return alike and slot.form == "their"


def _case(slot: Slot, noun: Noun, recent: list[Noun]) -> str:
    """The pronoun to use, if the reader would know whom it means."""
    if slot.form in grammar.CASES:
        return slot.form if noun in recent or not noun.who or slot.form == "themself" else ""
    if slot.form in NAME_FORMS or not noun.who or noun not in recent:
        return ""
    plain = noun.pronoun in ("he", "she") or (noun.pronoun == "they" and noun.plural)
    if any(other.pronoun == noun.pronoun and other != noun for other in recent):
        return ""
    return slot.role if plain or (noun.pronoun == "it" and slot.opens and recent[0] == noun) else ""


def _name(slot: Slot, noun: Noun, known: bool) -> str:
    name = noun.short if known and noun.short else noun.name
    if slot.form in ("s", "their", "theirs"):
        return "yours" if name == "you" and slot.form == "theirs" else grammar.possessive(name)
    return NAME_FORMS[slot.form](name) if slot.form in NAME_FORMS else name
