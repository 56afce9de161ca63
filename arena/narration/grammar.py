"""English for any author's names: articles, possessives, plurals, pronouns, agreement and lists."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from arena.engine.state.fighters import Fighter, Tier


def _words(text: str) -> list[str]:
    return text.split()


CASES = ("they", "them", "their", "theirs", "themself")
PRONOUNS = {
    "he": _words("he him his his himself"),
    "she": _words("she her her hers herself"),
    "it": _words("it it its its itself"),
    "they": _words("they them their theirs themselves"),
    "you": _words("you you your yours yourself"),
    "you all": _words("you you your yours yourselves"),
}
POSSESSIVES = {"you": "your", "me": "my", "him": "his", "her": "her", "it": "its", "them": "their"}
NUMBERS = _words("no one two three four five six seven eight nine ten eleven twelve")
TEENS = _words("thirteen fourteen fifteen sixteen seventeen eighteen nineteen")
TENS = _words("twenty thirty forty fifty sixty seventy eighty ninety")
SPELLED = dict(zip(["zero", *NUMBERS[1:], *TEENS, *TENS], [*range(20), *range(20, 100, 10)], strict=True))
PLURALS = dict(
    pair.split(":")
    for pair in _words(
        "man:men woman:women child:children person:people foot:feet tooth:teeth mouse:mice goose:geese "
        "knife:knives wolf:wolves thief:thieves elf:elves dwarf:dwarves shelf:shelves leaf:leaves "
        "ox:oxen staff:staves axe:axes zombie:zombies hero:heroes die:dice fungus:fungi automaton:automata"
    )
)
SINGULARS = {many: one for one, many in PLURALS.items()}
ALWAYS_PLURAL = frozenset(_words("police folk cattle vermin undead dead sheep bolas shears scissors"))
ALWAYS_SINGULAR = frozenset(
    _words("gas canvas atlas lens chaos cosmos thermos rhinoceros dais debris series")
)
UNCOUNTED = frozenset(
    _words(
        "armour armor mail chainmail plate dynamite sand water ale wine beer soup dirt dust mud oil acid "
        "gold snow weed sugar soot brandy champagne paint ink grit smoke moss fruit flour "
        "salt pepper ash gravel rubble tea coffee fire ice lightning salve shuriken"
    )
)
TITLES = frozenset(
    _words(
        "admiral baron baroness brother captain colonel commander corporal count countess dame dr "
        "duchess duke emperor empress father general jarl king lady lieutenant lord madam madame major "
        "master officer prince princess professor queen sergeant sheriff sir sister warden "
        "doctor marshal"
    )
)
IRREGULAR_VERBS = {"be": ("is", "are"), "have": ("has", "have"), "was": ("was", "were")}
MODALS = frozenset(_words("can cannot could will would may might must shall should had did"))

_ARTICLE = re.compile(r"(?:the|an?|some) +(?=\S)", re.IGNORECASE)
_OWNED = re.compile(r"(?:his|her|its|their|your|my|our) |(?:[A-Z]\S* )*[A-Z]\S*(?:['’]s|s['’]) ")
_AFTER_HEAD = re.compile(
    r",| \(| (?:of|in|on|with|from|at|by|to|for|under|behind|who|that|the) |-(?:at|of|in)-"
)
_SOUNDS_LIKE_VOWEL = re.compile(
    r"(?i:hour|honest|hono|heir|(?!uni[^nm]|us[eu]|eu|one\b|uk)[aeiou])|[FHLMNRSX][A-Z-]|8"
)


class Noun(NamedTuple):
    """Someone or something, as a sentence speaks of them."""

    name: str
    pronoun: str = "it"  # empty for words that no pronoun could stand for
    plural: bool = False  # of the name: "Wren is", though "they are"
    short: str = ""  # for later mentions: "Grell"
    who: str = ""  # a fighter's id
    among: tuple[str, ...] = ()  # the ids of several, spoken of together

    def case(self, form: str) -> str:
        return PRONOUNS.get(self.pronoun, PRONOUNS["they"])[CASES.index(form)]

    @property
    def fighters(self) -> tuple[str, ...]:
        return (self.who,) if self.who else self.among


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def bare(name: str) -> str:
    """Without its article."""
    article = _ARTICLE.match(name)
    return name[article.end() :] if article else name


def is_proper(name: str) -> bool:
    """Whether it takes no article and no owner: "Excalibur", "Grell's axe"."""
    return bool(_OWNED.match(name)) or (name[:1].isupper() and " " not in name)


def the(name: str) -> str:
    return name if is_proper(name) else f"the {bare(name)}"


def a(name: str) -> str:
    if is_proper(name) or (name.lower().startswith("the ") and name[4:5].isupper()):
        return name
    name = bare(name)
    if is_plural(name) or head_word(name).lower() in UNCOUNTED:
        return f"some {name}"
    return f"{'an' if _SOUNDS_LIKE_VOWEL.match(name) else 'a'} {name}"


def possessive(name: str) -> str:
    if name in POSSESSIVES:
        return POSSESSIVES[name]
    last = name.rpartition(" and ")[2]
    return f"{name}'" if last.endswith("s") and is_plural(last) and not is_proper(last) else f"{name}'s"


def _split(name: str) -> tuple[str, str, str]:
    """Around the word that decides number: "the coil of ropes" turns on "coil"."""
    rest = _AFTER_HEAD.search(name)
    end = rest.start() if rest else len(name)
    before, space, head = name[:end].rpartition(" ")
    return before + space, head, name[end:]


def head_word(name: str) -> str:
    return _split(name)[1]


def is_plural(name: str) -> bool:
    before, head, _ = _split(name.lower())
    if head in SINGULARS or head in ALWAYS_PLURAL or " and " in before:
        return True
    if head.endswith("men"):
        return not head.endswith(("specimen", "omen")) or head.endswith("women")
    return head.endswith("s") and not head.endswith(("ss", "us", "is", "'s")) and head not in ALWAYS_SINGULAR


def _with_s(word: str) -> str:
    if re.search(r"[^aeiou]y$", word):
        return f"{word[:-1]}ies"
    return f"{word}es" if word.endswith(("s", "x", "z", "ch", "sh")) else f"{word}s"


def plural(name: str) -> str:
    before, head, after = _split(name)
    if is_plural(name) or head.lower() in UNCOUNTED or not head[-1:].islower():
        return name
    if head.endswith("man") and not head.endswith(("human", "shaman", "talisman")):
        return f"{before}{head[:-3]}men{after}"
    return before + (PLURALS.get(head) or _with_s(head)) + after


def singular(name: str) -> str:
    before, head, after = _split(name)
    if not is_plural(name) or head.lower() in ALWAYS_PLURAL:
        return name
    for ending, single in (("men$", "man"), ("(?<=..)ies$", "y"), ("(ss|x|ch|sh)es$", r"\1"), ("s$", "")):
        if re.search(ending, head):
            return before + (SINGULARS.get(head) or re.sub(ending, single, head)) + after
    return before + SINGULARS.get(head, head) + after


def counted(amount: int, unit: str) -> str:
    """ "1 Strike" or "2 Strikes", from the unit's plural."""
    return f"{amount} {singular(unit) if amount == 1 else unit}"


def number(amount: int) -> str:
    return NUMBERS[amount] if 0 <= amount < len(NUMBERS) else f"{amount:,}"


def read_number(text: str) -> int | None:
    """The first number that is spelled out: "twenty-five", "a hundred and ten", "minus two"."""
    word = f"(?:{'|'.join(SPELLED)}|hundred)\\b"
    found = re.search(rf"(minus |(?<!\w)-)?\b({word}(?:(?:[ -]|(?<=hundred) and ){word})*)", text.lower())
    if not found:
        return None
    total = 0
    for part in re.findall(word, found[2]):
        total = (total or 1) * 100 if part == "hundred" else total + SPELLED[part]
    return -total if found[1] else total


def times(amount: int) -> str:
    return {1: "once", 2: "twice"}.get(amount) or f"{number(amount)} times"


def conjugate(verb: str, many: bool) -> str:
    """The present tense of a verb's plain form. `many` is for you, they and plural names."""
    if verb in IRREGULAR_VERBS:
        return IRREGULAR_VERBS[verb][many]
    if many or verb in MODALS:
        return verb
    return f"{verb}es" if re.search(r"[^aeiou]o$", verb) else _with_s(verb)


def listed(names: Iterable[str], joint: str = "and") -> str:
    *others, last = list(names) or [""]
    return f"{', '.join(others)} {joint} {last}" if others else last


def thing(name: str, as_written: bool = False) -> Noun:
    many = is_plural(name) and not (is_proper(name) and " " not in name)
    return Noun(name if as_written else the(name), "they" if many else "it", many)


def held(name: str, holder: Noun) -> Noun:
    """ "Your sword", "their spears", or a weapon's own name."""
    if is_proper(name) or (bare(name) != name and bare(name)[:1].isupper()):
        return thing(name)
    name = plural(bare(name)) if holder.plural and holder.pronoun != "you" else bare(name)
    return thing(f"{holder.case('their')} {name}", as_written=True)


def person(
    fighter: Fighter, you: bool = False, members: int | None = None, cast: Iterable[Fighter] = ()
) -> Noun:
    """`members` is a mob's strength at the moment told of. A short name must fit no other of `cast`."""
    if you:
        return Noun("you", "you", True, who=fighter.id)
    name, pronoun = fighter.name, fighter.persona.pronoun
    if name[:1].islower() or _ARTICLE.match(name):
        name = the(name)
    short = _short(name)
    if any(other.id != fighter.id and _goes_by(other.name, short) for other in cast):
        short = ""
    if fighter.tier is not Tier.MOB:
        many = pronoun == "they" and name.startswith("the ") and is_plural(name)
        return Noun(name, pronoun, many, short, fighter.id)
    if (fighter.members if members is None else members) == 1 and (fighter.size > 1 or is_plural(name)):
        lone = f"the last {singular(bare(short or name))}"
        fits = singular(name) != name and name.islower()
        return Noun(lone if fits else f"the last of {name}", pronoun, False, "", fighter.id)
    return Noun(name, "they" if is_plural(name) else pronoun, is_plural(name), short, fighter.id)


def _goes_by(name: str, short: str) -> bool:
    return short.split()[-1:] == name.split()[-1:] or short == _short(name)


def _short(name: str) -> str:
    words = name.split()
    if len(words) == 2 and words[0].lower().rstrip(".") in TITLES and words[1][:1].isupper():
        return words[1]
    if len(words) == 3 and words[1] == "the" and words[0].lower() not in TITLES and is_proper(words[0]):
        return words[0]  # Koschei the Deathless
    if len(words) > 2 and words[0] == "the" and name.islower() and head_word(name) == words[-1]:
        return f"the {words[-1]}" if words[-1] not in ("one", "ones", "man", "men") else ""
    return ""


def together(nouns: Sequence[Noun]) -> Noun:
    """Several as one subject."""
    if len(nouns) == 1:
        return nouns[0]
    pronoun = "you all" if any(noun.pronoun == "you" for noun in nouns) else "they"
    name, short = listed(noun.name for noun in nouns), listed(noun.short or noun.name for noun in nouns)
    return Noun(name, pronoun, True, short, among=tuple(noun.who for noun in nouns))


def sentence(text: str) -> str:
    """With a capital and a closing stop."""
    words = capital(" ".join(text.split()).rstrip(",;: "))
    return words if words.rstrip("\"'”’)").endswith((".", "!", "?", "…", "—")) else f"{words}."


def quoted(speech: str) -> str:
    """Someone's words as a whole quotation. Words that bring their own quotation marks keep them."""
    words = sentence(speech)
    return words if words.startswith(('"', "“")) else f'"{words}"'
