import pytest

from app.ask.grammar.lexicon import lexicon_of
from app.ask.mentions.finding import MAX_MENTIONS, find_mentions
from app.ask.mentions.tokens import MAX_TOKENS, language_of, tokens_of
from tests.support.duel import starter_cards


def mentions_in(text, cards=None):
    lexicon = lexicon_of(language_of(text))
    return find_mentions(text, tokens_of(text, lexicon)[:MAX_TOKENS], cards or starter_cards(), lexicon)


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
    ("text", "like"),
    [
        ("Can I actiavte Honest in dmg calc?", "can i use honest during damage calculation"),
        ("can i attack my opponent's face-down Sangan", "can i attack his set sangan"),
        ("can i ash his ash", "can i chain my ash to his ash"),
    ],
)
def test_spellings_read_alike(ask, text, like):
    assert ask(text).headline.verdict is not None
    assert (ask(text).headline.text, ask(text).situation) == (ask(like).headline.text, ask(like).situation)


def test_searches_are_bounded():
    class Counting:
        searches = 0
        find = starter_cards().find
        begins_a_name = starter_cards().begins_a_name

        def search(self, text, limit=10):
            self.searches += 1
            return starter_cards().search(text, limit)

    cards = Counting()
    assert len(mentions_in("dark dragon magicians " * 500, cards)) <= MAX_MENTIONS
    assert cards.searches <= 150
