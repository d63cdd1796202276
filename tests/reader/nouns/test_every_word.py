import re

import pytest

from app.cards.model import Card, CardKind
from app.effects.action import Action, Modifier
from app.effects.lasting import Duration, Lasting
from app.effects.selection import Selection
from app.effects.terms import Moment, Party, Phase
from app.effects.verb import Verb
from app.reader.grammar.phrase import GRAMMAR
from app.reader.grammar.values import without_spans
from app.reader.lexicon.times import DURATION, Lasts
from app.reader.lexicon.traits import COUNTER
from app.reader.nouns.amounts import AMOUNT
from app.reader.nouns.binding import bind, read
from app.reader.nouns.lists import CARDS, SELECTIONS
from app.reader.nouns.pronouns import IT
from app.reader.rule_usage import rule_usage
from app.reader.scope import Scope
from app.reader.text import Text

SCOPE = Scope(Card(key="test", name="Test Monster", kind=CardKind.MONSTER))
PAIRS = [
    ("1 card from your hand", "1 random card from your hand"),
    ("the top card of your Deck", "the bottom card of your Deck"),
    ("1 card from your Deck", "1 card from the top of your Deck"),
    ("1 monster whose Level is 4", "1 monster whose original Level is 4"),
    ("1 monster with the same name as it", "1 monster with the same original name as it"),
    ("1 monster that can be Normal Summoned", "1 monster that cannot be Normal Summoned"),
    ("1 monster destroyed by battle this turn", "1 monster destroyed by a card effect this turn"),
    ("1 monster Special Summoned from the GY", "1 monster Special Summoned from the hand"),
    ("1 monster with the highest Level", "1 monster with the lowest Level"),
    ('1 monster equipped with "Moth"', '1 monster equipped with "Lamp"'),
    ("1 card on the field", "1 card on the field other than this card"),
    ("that many cards on the field", "up to that many cards on the field"),
    ("1 card on the field of your choice", "1 card on the field of their choice"),
    ("1 monster from your hand or Deck", "up to 1 monster each from your hand and Deck"),
]
PHRASES = [words for pair in PAIRS for words in pair]


def meaning(words):
    return without_spans(read(SELECTIONS, Text.of(words), SCOPE))


@pytest.mark.parametrize(("one", "other"), PAIRS)
def test_other_words_are_another_meaning(one, other):
    assert None not in (meaning(one), meaning(other))
    assert meaning(one) != meaning(other)


@pytest.mark.parametrize("words", PHRASES)
def test_a_nonsense_word_anywhere_leaves_it_unread(words):
    for gap in re.finditer("^| |$", words):
        assert meaning(f"{words[: gap.start()]} frobnicate {words[gap.end() :]}") is None


def test_the_order_of_the_rules_does_not_matter():
    in_order = [meaning(words) for words in PHRASES]
    with GRAMMAR.shuffled(1):
        assert [meaning(words) for words in PHRASES] == in_order


def test_a_step_speaks_of_the_cards_of_the_one_before():
    (monster,) = SELECTIONS.read(Text.of("1 monster from your Deck"))
    steps = (Action(Verb.SPECIAL_SUMMON, monster), Action(Verb.DESTROY, Selection(IT)))
    assert bind(steps, SCOPE)[1].cards.cards.ref == "previous"
    assert bind(steps[1:], SCOPE)[0].cards.cards.ref == "this"


def test_each_affected_monster_has_its_own_level():
    cards, amount = CARDS.read(Text.of("monsters you control")), AMOUNT.read(Text.of("their Level x 100"))
    assert bind(Modifier(Lasting.GAIN, cards, amount=amount), SCOPE).amount.of.ref == "affected"


def test_a_pronoun_with_nothing_to_stand_for_is_unread():
    assert meaning("the second monster") is None


@pytest.mark.parametrize(
    ("words", "duration", "moment"),
    [
        ("until the end of this turn", Duration.TURN, None),
        ("until the End Phase", Duration.UNTIL, Moment(Phase.END)),
        ("until the end of the next turn", Duration.UNTIL, Moment(nth=1, at_end=True)),
        ("until your opponent's 2nd End Phase", Duration.UNTIL, Moment(Phase.END, Party.OPPONENT, 2)),
        (
            "until the Standby Phase of your next turn",
            Duration.UNTIL,
            Moment(Phase.STANDBY, Party.YOU, 1, True),
        ),
        ("during your next turn", Duration.LATER, Moment(None, Party.YOU, 1)),
    ],
)
def test_durations(words, duration, moment):
    assert DURATION.read(Text.of(words)) == Lasts(duration, moment)


@pytest.mark.parametrize(
    ("words", "name"),
    [("Spell Counters", "spell"), ("A-Counter(s)", "a"), ("Black Feather Counter", "black feather")],
)
def test_a_counter_is_named_by_its_capitals(words, name):
    assert COUNTER.read(Text.of(words)).name == name


def test_rules_that_fire_on_one_card_are_listed():
    card = Card(
        key="1", name="Moth", kind=CardKind.SPELL, texts={"en": "Destroy all Wyrm monsters on the field."}
    )
    fired = {each.rule: each.card for each in rule_usage([card]).rare}
    assert (fired["<type> = Wyrm [type]"], fired["<type> = Fish [type]"]) == ("Moth", None)
