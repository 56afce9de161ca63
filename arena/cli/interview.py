"""The questions of `arena new hero`."""

import re
import sys
from textwrap import fill

from arena.loading import files, heroes, vocabulary
from arena.loading.files import Table
from arena.loading.model import LONGEST_NAME
from arena.loading.spelling import advice, tidy, typo_for
from arena.narration.grammar import capital
from arena.narration.lines import harmless

NAMELESS = "The Stranger"
WIDTH = 78
ARTICLE = re.compile(r"^(?:an?|the|my|his|her|their|some) ", re.IGNORECASE)


class Interview:
    """At the end of input every question left takes its default, so that no answer is lost."""

    def __init__(self, as_json: bool) -> None:
        self.out = sys.stderr if as_json else sys.stdout
        self.ended = False

    def say(self, text: str, end: str = "\n") -> None:
        print(harmless(text), end=end, file=self.out, flush=True)

    def hero(self) -> Table:
        self.say("A few questions make a hero for all four rulesets. Enter takes the answer in brackets.")
        self.say("\nWhat is your hero's name?")
        name = self._line(NAMELESS) or NAMELESS
        return heroes.make(name, [self._choose(question) for question in heroes.questions()])

    def _line(self, default: str) -> str:
        while not self.ended:
            self.say(f"[{default}] > ", end="")
            line = sys.stdin.readline()
            answer = tidy(harmless(line))
            if not line:
                self.ended = True
                self.say("\nThe input has ended, so the rest take their usual answers.")
            elif not sys.stdin.isatty():
                self.say(answer[:LONGEST_NAME])
            if len(answer) <= LONGEST_NAME:
                return answer
            self.say(f"That is longer than {LONGEST_NAME} letters, the limit. Try a shorter one.")
        return ""

    def _choose(self, question: Table) -> Table:
        choices: list[Table] = question["choices"]
        labels = [choice["label"] for choice in choices]
        if not self.ended:
            self.say(f"\n{question['ask']}\n{fill(question['why'], WIDTH)}")
            for number, choice in enumerate(choices, 1):
                self.say(f"  {number}  {choice['label']:9} {choice.get('why', '')}".rstrip())
        known = dict(zip(labels, choices, strict=True)) | {str(n): c for n, c in enumerate(choices, 1)}
        while answer := self._line(labels[0]):
            word = answer.lower().removeprefix("a ").split("/")[0].strip(" .")
            if word in known:
                return known[word]
            if not word.isdigit() and (own := self._in_own_words(answer, question)):
                return own
            self.say(f"That is not one of the choices. {advice(word, labels)}")
        return choices[0]

    def _in_own_words(self, answer: str, question: Table) -> Table | None:
        choices: list[Table] = question["choices"]
        own, plain = question.get("own"), ARTICLE.sub("", answer).rstrip(".!")
        if own == "weapon":
            return choices[0] if plain.lower() in ("", "no", "n", "nothing") else self._weapon(plain)
        if near := None if own == "drive" else heroes.nearest(answer, choices):
            self.say(f"The nearest is {near['label']}: {near.get('why', 'so be it')}.")
            return near | {"called": capital(plain)}
        if not own or typo_for(plain, [choice["label"] for choice in choices]):
            return None
        if own == "drive":
            act = vocabulary.drive_act(answer)
            self.say(f"They follow it with the act `{act}`, which you can change in the file.")
            return {"gives": {"drives": [{"text": capital(answer), "act": str(act)}]}}
        again = {"ask": "Which of these is nearest to that?", "why": "They keep the name that you gave."}
        return self._choose(again | {"choices": choices}) | {"called": capital(plain)}

    def _weapon(self, name: str) -> Table:
        if heroes.is_weapon(name):
            return {"weapon": name}
        way = self._choose(files.shipped("templates/hero")["wielding"])
        weapon = {"name": name, "kind": way["kind"]}
        return {"weapon": weapon | {"aliases": name.split()[-1:]} if " of " in name else weapon}
