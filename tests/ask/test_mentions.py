import pytest

from app.ask.lexicon import outline
from app.ask.mentions import find_mentions
from app.ask.tokens import tokens_of
from tests.support.duel import starter_cards


def mentions_in(text, cards=None):
    return find_mentions(text, tokens_of(text), cards or starter_cards())


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("can you ash maxx c", ["Ash Blossom & Joyous Spring", 'Maxx "C"']),
        ("can i imperm baronne", ["Infinite Impermanence", "Baronne de Fleur"]),
        ("he has 2 marauding captains", ["Marauding Captain"]),
        ("my stratos got veilered", ["Elemental HERO Stratos", "Effect Veiler"]),
        ("is sangan's effect mandatory", ["Sangan"]),
        (
            "chain s:p little knight to Ryko, Lightsworn Hunter",
            ["S:P Little Knight", "Ryko, Lightsworn Hunter"],
        ),
        ("torential tribute vs solemn judgement", ["Torrential Tribute", "Solemn Judgment"]),
        ("respond to dark hole with my body as a shield", ["Dark Hole", "My Body as a Shield"]),
        ("dark hole and raigeki", ["Dark Hole", "Raigeki"]),
        ("can i use mst from hand", ["Mystical Space Typhoon"]),
        ("can i use negate attack in damage calc", ["Negate Attack"]),
        ("does utopia negate attack", ["Number 39: Utopia"]),
        ("hey guys quick question from locals yesterday about honest", ["Honest"]),
        ("증식의 G에 우라라를", ['Maxx "C"', "Ash Blossom & Joyous Spring"]),
        ("神の宣告で冥府の使者ゴーズを無効", ["Solemn Judgment", "Gorz the Emissary of Darkness"]),
        ("can i use 37742478 now", ["Honest"]),
    ],
)
def test_cards_are_found_among_other_words(text, names):
    assert [mention.matches[0].name for mention in mentions_in(text)] == names


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Can I actiavte Honest in dmg calc?", "can i use A in @during_damage_calculation"),
        ("my opponent's face-down Sangan", "his set A"),
        ("can i ash his ash", "can i A his B"),
        ("stratos is revived, does stratos miss the timing", "A is revive , does A miss"),
    ],
)
def test_the_outline(text, expected):
    assert outline(text, tokens_of(text), mentions_in(text)) == expected


def test_searches_are_bounded():
    class Counting:
        searches = 0
        find = starter_cards().find

        def search(self, text, limit=10):
            self.searches += 1
            return starter_cards().search(text, limit)

    cards = Counting()
    assert len(mentions_in("dark dragon magicians " * 500, cards)) <= 8
    assert cards.searches <= 150
