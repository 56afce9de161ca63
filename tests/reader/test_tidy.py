import pytest

from ai.reader.tidy import mend, tokenize
from ai.reader.tokens import Voice
from ai.reader.words import stem


def words(line, taught=None):
    return " ".join(token.text for token in tokenize(line, taught))


@pytest.mark.parametrize(
    ("line", "tidied"),
    [
        ("I’m gonna STAB ’em", "i am going to stab them"),
        ("I won't, I can't", "i will not , i can not"),
        ("[b]*lunges*[/b]", "lunges"),
        ("/me ducks", "ducks"),
        ("Murt's épée", "murt 's epee"),
        ("noooooo?!", "noo ?"),
        ("hit guard2, 2d6", "hit guard 2 , d20"),
    ],
)
def test_markup_slang_and_contractions_are_tidied_away(line, tidied):
    assert words(line) == tidied


@pytest.mark.parametrize("line", ['"Go home," I say', "“Go home,” I say", "'Go home,' I say"])
def test_any_quotation_marks_make_speech(line):
    assert [token.text for token in tokenize(line) if token.voice is Voice.QUOTED] == ["go", "home", ","]


def test_apostrophes_are_not_quotation_marks():
    assert {token.voice for token in tokenize("get 'em, and the guards' keys")} == {Voice.PLAIN}


def test_spans_point_into_the_typed_line():
    line = "[i]Stab[/i] — Murt…"
    assert [line[token.start : token.end] for token in tokenize(line) if token.is_word] == ["Stab", "Murt"]


def test_a_taught_word_is_replaced_in_any_form():
    assert words("she yeets it", {"yeet": "throw"}) == "she throw it"


@pytest.mark.parametrize(
    "forms", ["strike strikes striking struck", "stab stabbed stabbing", "parry parries", "hide hiding hid"]
)
def test_the_forms_of_a_word_share_a_stem(forms):
    assert len({stem(form) for form in forms.split()}) == 1


@pytest.mark.parametrize("pair", ["not note", "can cane", "us use", "star stare"])
def test_a_silent_e_tells_short_words_apart(pair):
    assert len({stem(word) for word in pair.split()}) == 2


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("atack", "attack"), ("pnuch", "punch"), ("canel", "canal"), ("hear", "hear"), ("hel", "hel")],
)
def test_slips_are_mended_but_not_short_words_that_differ_by_a_letter(typed, meant):
    assert mend(tokenize(typed)[0], [["attack", "punch", "heal", "canal"]]).text == meant
