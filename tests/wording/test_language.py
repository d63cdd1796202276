import pytest

from app.cards.model import Card, CardKind
from app.wording.cards import card_name, card_text
from app.wording.grammar import all_of, fill
from app.wording.labels import effect_label
from app.wording.language import _, current_language, negotiate, ngettext, use_language


@pytest.mark.parametrize(
    ("header", "chosen", "language"),
    [
        ("pt-BR,pt;q=0.9,en;q=0.8", (), "pt"),
        ("fr, en;q=0.3, ja;q=0.7", (), "ja"),
        ("ko;q=0, es;q=nan, ja;q=x", (), "en"),
        (None, (), "en"),
        ("ja", (None, "KO_kr"), "ko"),
        ("ja", ("../../etc",), "ja"),
    ],
)
def test_negotiation(header, chosen, language):
    assert negotiate(header, *chosen) == language


def test_a_language_lasts_for_its_block():
    with use_language("es"):
        assert current_language() == "es"
    assert current_language() == "en"


def test_what_is_missing_or_doubtful_stays_english(korean):
    assert (_("Yes"), _("No such string")) == ("Yes", "No such string")
    assert ngettext("%(count)s card", "%(count)s cards", 2) == "카드 %(count)s장"
    assert ngettext("a note", "notes", 2) == "notes"


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("달의 서", "달의 서는 달의 서로"),
        ("싸이크론", "싸이크론은 싸이크론으로"),
        ("소울", "소울은 소울로"),
        ("증식의 G", "증식의 G는 증식의 G로"),
        ("《S:P》", "《S:P》는 《S:P》로"),
        ("ZEAL", "ZEAL은 ZEAL로"),
        ("No.39", "No.39는 No.39로"),
        ("LV10", "LV10은 LV10으로"),
        ("Dragon", "Dragon은 Dragon으로"),
        ("효과 ①", "효과 ①은 효과 ①로"),
    ],
)
def test_korean_particles_follow_the_name(korean, name, said):
    assert fill("%(card)s은(는) %(card)s(으)로", {"card": name}) == said


def test_a_card_without_text_in_the_language_says_so():
    card = Card(
        key="1", name="Tin", kind=CardKind.SPELL, names={"es": "Lata"}, texts={"en": "Draw.", "es": "Roba."}
    )
    with use_language("es"):
        assert (card_name(card), card_text(card)) == ("Lata", ("Roba.", "", "es", None))
    with use_language("pt"):
        assert (card_name(card), card_text(card).text, card_text(card).language) == ("Tin", "Draw.", "en")
        assert card_text(card).notice


def test_lists_and_labels():
    assert all_of(["A", "B", "C"]) == "A, B and C"
    assert all_of(["A, the First", "B", "C"]) == "A, the First; B and C"
    assert [effect_label(label) for label in ("2", "P1", "2.1")] == [
        "Effect ②",
        "Pendulum Effect ①",
        "Effect ②.1",
    ]


def test_spanish_joins_a_preposition_to_an_article_but_not_to_a_name():
    with use_language("es"):
        assert fill("ataca a %(card)s", {"card": "el monstruo"}) == "ataca al monstruo"
        assert fill("el ATK de %(card)s", {"card": "el 100% nuevo"}) == "el ATK del 100% nuevo"
        assert fill("ataca a %(card)s", {"card": "El Creador"}) == "ataca a El Creador"
