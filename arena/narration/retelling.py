"""The player's own line, turned from "I" to "you". What is in quotation marks is left as it was typed."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from arena.engine.state.steps import Wording
from arena.loading.files import shipped
from arena.narration import grammar

LONGEST = 70  # words
TURNED = {"i am": "you are", "i was": "you were", "i'm": "you are", "i": "you", "me": "you", "my": "your"}
TURNED |= {"mine": "yours", "myself": "yourself", "we": "you", "us": "you", "our": "your", "ours": "yours"}
TURNED |= {
    "ourselves": "yourselves",
    "i shall": "you will",
    "we shall": "you will",
    "between us": "between the two of you",
}
TURNED |= {f"{word} mine": f"{word} mine" for word in ("a", "the", "land")}
HEDGE = "That is the idea, at least."
GAP = "\0"  # stands for a quotation

_QUOTATION = re.compile(r""""([^"]*)"|(?<!\w)'(\w.*?)'(?!\w)""")
# What is said to the table, or dictates what a foe does.
_ASIDE = re.compile(
    r" ?(?:\([^)]*\)|\[[^]]*\])|[*_]|,? and (?:he|she|they) [^.!,\0]*$"
    r"|(?<=[.!\0]) (?i:it's|that's|this is|which is|hopefully|maybe)\b[^\0]*$"
)
_FIRST_PERSON = re.compile(rf"\b(?:{'|'.join(sorted(TURNED, key=len, reverse=True))})\b", re.I)
_LEAD_IN = re.compile(
    r"^(?:(?:can|could|may) i (?:just )?|let me |"
    r"i(?:'ll| will|(?:'m| am) going to|(?:'d| would) like to| want to) )?",
    re.I,
)
_SAYS = re.compile(
    r"\b(?:say|whisper|shout|yell|call|cry|ask|tell|reply|answer|mutter|hiss|add|roar|growl|bellow|declare)"
    r"(?: [\w']+){0,4}?(?:: *|, (?=[^.!?]*\byour?\b))(\w.*)",
    re.I,
)
_SAID_FIRST = re.compile(
    r"(?!I [a-z]+ (?:the|an?|my|him|her) )[^:]+?,(?= I (?:say|tell \w+|shout|whisper|cry|mutter),)"
)
_THEN_SAYS = re.compile(r"I (?:(?!\byour?\b)[^.!?])+\. (?!I )(.*(?:\?|\b[Yy]our?\b).*)")
_DIRECTED = re.compile(r"I (\w+)(?:(?!\byour?\b)[^.!?:])*(?:: *|\. (?!I )(?=.*(?:[?!]|\b[Yy]our?\b)))(\w.*)")
_POINTS = re.compile(
    r"\b(?:the|an?|some|my|his|her|its|their|him|them|it|that|what|why|as)\b|'s\b|(?-i: [A-Z])", re.I
)
_COMPANY = re.compile(r"^((?:the |my )?)((?:[\w'-]+ )?[\w'-]+) and I(?= )", re.I)
_THING = r"(?:the|an?|every|all|both|my|his|her|its|their|(?-i:[A-Z])\w+'s)"
# "and down they go", "and his arm goes slack"
_RESULT = re.compile(
    rf"(?:,|\band) (?:then |down |up |off |over |out |away )?(?:he|she|they|everyone|nobody)\b"
    rf"|\band it\b|, and (?:{_THING} |(?-i:[A-Z]\w))"
    rf"|\band (?:{_THING}(?: [\w'-]+){{1,3}}|(?-i:[A-Z])\w+) (?:\w+[^\Wsu]s|is|are|go|come|fall|die)\b",
    re.I,
)
_NEW_CLAUSE = re.compile(
    rf"{_RESULT.pattern}|[:;]|(?:,|\band|\bbut|\bthen) (?:i|we)\b|, and (?:when|if|as)\b", re.I
)
_PURPOSE = re.compile(r"\b(?:so|until|till)\b|\b(?:let|make|making|leaving|sending) (?:him|her|them)\b", re.I)
_UNFIT = re.compile(rf"[^\w\s',.;:!—–…{GAP}-]|\d|\b(?:yours?|you|lol|lmao|please)\b", re.I)
# A question or a second thought: "..., can I just push him"
_MUSING = re.compile(
    r"\b(?:can|could|may|should|shall|do|am) i\b|\bi (?:don't|guess|think|mean|wonder)\b", re.I
)
# What follows a noun sooner than a verb: "gravel in its gears", "cord weighted with lead"
_AFTER_A_NOUN = re.compile(
    r"(?:in|across|between|of|\w+ed with|(?:\w+ )?from) |(?!(?:up|down|out|back|low)\b)\w+[,:]"
)
_OBJECT = re.compile(r"(?:the|an?|my|his|her|its|their|him|them|it)\b")
_TRYING = re.compile(r"\b(?:try|attempt)(?:ing)? (?:to|and)\b", re.I)
_ADVERB = rf"(?:(?:\w{{3,}}ly|only|just|then|also) (?!{_OBJECT.pattern}))?"  # and not "bully the"


class Retelling(NamedTuple):
    done: str  # "You vault the table and kick him."
    tried: str  # "You vault the table and try to kick him."
    deed: str  # from its verb on, without what is spoken: "kick him"
    quotes: bool
    hedged: bool = False  # "try to" would not fit, so `tried` is `done` with a word of doubt after it
    dictates: bool = False  # it tells what comes of the deed: "and down he goes"
    hopes: bool = False  # it does that, or gives a purpose: "so he looks away"


@cache
def listed(key: str) -> frozenset[str]:
    return frozenset(shipped("retelling")[key].split())


@cache
def verbs() -> frozenset[str]:
    """The plain verbs that open the reader's phrases."""
    acts = (
        act for name in ("acting", "fighting", "talking") for act in shipped(f"words/verbs/{name}").values()
    )
    phrases = (phrase.split() for act in acts for text in act.values() for phrase in text.split(","))
    return frozenset(
        word for phrase in phrases if phrase for word in phrase[0].split("/") if _is_plain_verb(word)
    )


def later_verbs(deed: str) -> set[str]:
    """Those of its further deeds: "stuff", in "run to the loft and stuff him in a sack"."""
    found = re.findall(rf"(\band|\bthen|,) (?={_ADVERB}(\w+) ?(\w*))", deed)
    likely = (word for joint, word, after in found if joint != "," or _is_infinitive(word, [after]))
    return {word for word in likely if _is_plain_verb(word) and word not in listed("no_article")}


def without_purpose(words: Wording) -> Wording:
    """The line up to where it says what it is meant to bring about, unless something is spoken."""
    purpose = re.search(r",? (?:so|until|till|in order to|hoping|because)\b", words.text)
    spoken = words.speech or _QUOTATION.search(words.text)
    return replace(words, text=words.text[: purpose.start()]) if purpose and not spoken else words


def speech_in(line: str) -> str:
    """What is said after a stage direction, in a line of talk with no quotation marks: "I bow: after you"."""
    found = _DIRECTED.fullmatch(line.strip())
    unquoted = not (_QUOTATION.search(line) or "“" in line)
    return found[2] if found and unquoted and _is_plain_verb(found[1].lower()) else ""


def retell(words: Wording, names: Sequence[str] = ()) -> Retelling | None:
    """None unless it surely reads well. `names` are the words that take a capital."""
    all_speech = words.speech and words.speech.strip() == words.text.strip()
    if all_speech and not (_SAYS.search(words.text) or _THEN_SAYS.match(words.text)):
        return None
    text, quotations = _unquoted(words)
    fluent = quotations or text.startswith("I ") or _POINTS.search(text)  # and not "throw sand grell"
    text = _with_subject(text, words.verb, names)
    if _UNFIT.search(text) or _MUSING.search(text) or not fluent or len(text.split()) > LONGEST:
        return None
    if (at := _verb_at(text, words.verb)) is None:
        return None
    capitals, deed = {name.lower(): name for name in names}, text[at:]
    done = tried = _finished(text, quotations, capitals)
    trying, dictates = _TRYING.search(text), bool(_RESULT.search(deed))
    hedged = dictates or not (trying or _takes_try(deed))
    if hedged:
        tried = f"{done} {HEDGE}"
    elif not trying:
        tried = _finished(f"{text[:at]}try to {deed}", quotations, capitals)
    hopes, deed = dictates or bool(_PURPOSE.search(deed)), deed.replace(GAP, "").lower().strip(" .!,:")
    return Retelling(done, tried, deed, bool(quotations), hedged, dictates, hopes)


def sketch(words: Wording, names: Sequence[str] = ()) -> str:
    """A line that cannot be made into "you do this", fit to follow a colon: "a hail of icicles at it"."""
    text, quotations = _unquoted(words)
    calls_on = _is_plain_verb(text.partition(" ")[0].lower()) and re.search(
        r"\b(?:i'll|i will)\b", text, re.I
    )
    calls_on = calls_on or re.match(r"[A-Z]\w+, ", text)
    if not words.text[:1].isupper() or _MUSING.search(text) or _is_clipped(text, names):
        return ""  # it was dashed off, and would not pass for prose
    if words.speech or quotations or calls_on or _UNFIT.search(text) or not _POINTS.search(text):
        return ""
    capitals = {name.lower(): name for name in names}
    opening = re.split(r"\W", text)[0].lower()
    text = f"{text[:1].lower()}{text[1:]}" if opening in listed("no_verbs") else text
    told = _finished(text, [], capitals).rstrip(".!") if len(text.split()) <= LONGEST else ""
    named = (text[:1].isupper() or opening in capitals) and not told.startswith("You ")
    return told if named else told[:1].lower() + told[1:]


def is_past(text: str) -> bool:
    """Whether it opens as a story does: "Wren swept his legs", "I kicked him"."""
    verb = re.match(rf"(?:I|[A-Z]\w+) {_ADVERB}([a-z]+)\b", text)
    return bool(verb and (verb[1] in listed("past") or re.search(r"\w[^e]ed$", verb[1])))


def _unquoted(words: Wording) -> tuple[str, list[str]]:
    """The narrative, with a gap for each thing said, and those things."""
    text = " ".join(re.sub("[“”„«»]", '"', re.sub("[’‘]", "'", words.text)).replace(GAP, "").split())
    speech = words.speech.replace("’", "'")
    if speech and (text.count('"') % 2 or not _QUOTATION.search(text)) and speech != text:
        # One step of several has only its own stretch of the line, which may stop short of a quotation mark.
        text = text.replace('"', "").replace(speech.rstrip(".!?"), f'"{speech}"', 1)
        text = re.sub(r'(?<=")[.!?]+', "", text)
    elif not _QUOTATION.search(text) and (said := _SAYS.search(text) or _THEN_SAYS.match(text)):
        text = f'{text[: said.start(1)]}"{said[1]}"'
    if not _QUOTATION.search(text) and (said := _SAID_FIRST.match(text)):
        text = f'"{said[0]}"{text[said.end() :]}'
    quotations = [double or single for double, single in _QUOTATION.findall(text)]
    spelt = shipped("retelling")["spellings"]
    text = re.sub(r"[\w']+", lambda word: spelt.get(word[0].lower(), word[0]), _QUOTATION.sub(GAP, text))
    chatter = rf"^(?:(?:{'|'.join(listed('chatter'))})[,.!]* )+"
    return re.sub(chatter, "", _ASIDE.sub("", text).strip(), flags=re.I), quotations


def _is_clipped(text: str, names: Sequence[str]) -> bool:
    """Whether it drops its articles, as one does for a parser: "tie rope around snout"."""
    words, known = re.findall(r"[\w'-]+|[^\w\s]", text), {name.lower() for name in names}
    for at, (before, word) in enumerate(pairwise(words)):
        governs = before in listed("prepositions") or (before.lower() in verbs() and _opens(words[:at]))
        bare = word.removesuffix("'s")
        stands_alone = bare in known | listed("no_verbs") | listed("no_article") | listed("prepositions")
        no_noun = (before == "to" and _is_infinitive(word, words[at + 2 :])) or not bare.islower()
        if governs and not (stands_alone or no_noun or re.search(r"(?:[^s]s|ly|ing|self)$", bare)):
            return True
    return False


def _opens(before: Sequence[str]) -> bool:
    return not before or before[-1].lower() in ("and", "then", "i", ".", ",")


def _is_infinitive(word: str, after: Sequence[str]) -> bool:
    return word in verbs() or bool(after and _OBJECT.fullmatch(after[0]))


def _with_subject(text: str, verb: str, names: Sequence[str]) -> str:
    """With a plain "I" in place of "can I" or "I'd like to", or before a bare command."""
    lead_in = _LEAD_IN.match(text)
    rest = text[lead_in.end() if lead_in else 0 :]
    if lead_in and re.search(r"\b(?:i|me)\b", lead_in[0], re.I):
        return f"I {rest.rstrip('?')}"
    opening = re.match(rf"{_ADVERB}([a-z]+) ", rest, re.I)
    word = opening[1].lower() if opening else ""
    named = rest[:1].isupper() and not (opening and _OBJECT.match(rest, opening.end()))
    main_clause = re.split(r"\b(?:so|until|while|before|where)\b", rest)[0]
    noun = opening and _AFTER_A_NOUN.match(rest, opening.end()) and word not in listed("going")
    other_subject = named or re.search(r"\bi\b", main_clause, re.I)
    commands = word == verb or (_is_plain_verb(word) and not noun and not other_subject)
    sure = opening and (word in (verb, *verbs()) or _OBJECT.match(rest, opening.end()))
    to_another = re.match(r"\w+ (?:me|us)\b", rest, re.I)  # "give me the key"
    if commands and sure and not (to_another or _is_clipped(f"I {rest}", names) or re.search(r"\. \w", rest)):
        return f"I {rest[:1].lower()}{rest[1:]}"
    return rest


def _is_plain_verb(word: str) -> bool:
    inflected = re.search(r"(?:[aeiouy]\w*[^e]|i)ed$|[aeiouy]\w*ing$|[^s]s$", word)
    return bool(word) and not inflected and word not in listed("no_verbs") | listed("past")


def _verb_at(text: str, verb: str) -> int | None:
    """Where the deed's own verb starts, or else the hero's first. None if the hero does nothing just now."""
    subjects = list(re.finditer(rf"\bi ({_ADVERB}([a-z]+))\b", text, re.I))
    opening = [each for each in subjects[:1] if _leads_in(text[: each.start()])]
    opening += [each for each in subjects[1:] if text[: each.start()].endswith((". ", "! "))]
    if (first := next((each for each in opening if _is_plain_verb(each[2].lower())), None)) is None:
        return None
    # Only an object or an aim proves it a verb, and not the end of "round and round" or "hat and belt".
    joint = rf"(?:\bi|(?<!\b{re.escape(verb)})(?<!:) and|\bthen) "
    own = re.compile(rf"{joint}({_ADVERB}{re.escape(verb)}) (?:{_OBJECT.pattern}|at\b|(?-i:[A-Z]))", re.I)
    later = own.search(text, first.end()) if _is_plain_verb(verb) and verb != first[2].lower() else None
    after_a_walk = re.compile(rf"\b(?:{'|'.join(listed('going'))})\b[^.!]*? and (\w+) {_OBJECT.pattern}")
    walk = after_a_walk.search(text, first.start(1))
    if not later and walk and walk[1] in verbs() and (verb not in verbs() or verb in listed("going")):
        later = walk
    return (later or first).start(1)


def _leads_in(before: str) -> bool:
    """Whether an "I" after this is the subject of the line, and not as in "the finest biting I ever saw"."""
    words = re.findall(r"[\w']+", re.split(r"[.!:;] ", before)[-1].lower())
    if re.split(r"\W", before.lower())[0] in verbs():  # "Take the boots, then. I lay down my sword"
        return False
    if (
        not words
        or before.rstrip().endswith((",", "—", "–", "-", GAP))
        or words[-1] in ("and", "so", "but", "then")
    ):
        return True
    return words[0] in listed("openers") or words[0].endswith(("ing", "ly"))


def _takes_try(deed: str) -> bool:
    """Whether "try to" fits it all: its verb needs an effort, and no clause has a subject of its own."""
    verb = re.match(rf"{_ADVERB}(\w+)", deed.lower())
    return bool(verb and verb[1] not in listed("effortless") and not _NEW_CLAUSE.search(deed))


def _turned(text: str, capitals: dict[str, str]) -> str:
    text = _COMPANY.sub(lambda found: f"I and {found[1].lower()}{found[2]}", text)
    text = _FIRST_PERSON.sub(lambda word: TURNED.get(word[0].lower(), word[0]), text)
    text = re.sub(r"(?<=\w{4}[.!] )[a-z]", lambda letter: letter[0].upper(), text)
    text = re.sub(r"\bam\b", "are", text)
    return re.sub(r"\w+", lambda word: capitals.get(word[0], word[0]), text)


def _finished(text: str, quotations: list[str], capitals: dict[str, str]) -> str:
    text = re.sub(rf"(?<={GAP})[.!]+", "", _turned(text, capitals))
    parts = text.split(GAP)
    told = parts[0]
    for quotation, after in zip(quotations, parts[1:], strict=True):
        tagged = re.match(rf" you (?:{'|'.join(listed('speaking'))})\b", after)
        runs_on = after.strip() and (tagged or not re.match(r" (?:you\b|[A-Z])", after))
        told += f'"{grammar.capital(quotation)}"' if runs_on else f'"{grammar.sentence(quotation)}"'
        told += after if runs_on or not after.strip() else f" {grammar.capital(after.lstrip())}"
    return grammar.sentence(re.sub(r"(?<=[.!] )you\b", "You", told))
