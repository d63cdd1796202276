from app.cards.model import Card, CardKind, Tag
from app.reader.read import read_card
from app.web.answer.marking import marked_effect


def marked(text):
    card = Card(key="1", name="Example", kind=CardKind.TRAP, tags=frozenset({Tag.NORMAL}), texts={"en": text})
    runs = marked_effect(read_card(card).effects[0], card)
    assert "".join(run.text for run in runs) == text
    return {run.role: run.text for run in runs if run.role}


def test_each_part_is_marked():
    parts = marked(
        "If you control a Fish monster: Discard 2 cards, then target 1 Spell on the field; banish it."
    )
    assert list(parts) == ["condition", "cost", "target", "effect"]
    assert "control a Fish monster" in parts["condition"]
    assert "Discard 2 cards" in parts["cost"]
    assert "1 Spell on the field" in parts["target"]
    assert "banish it" in parts["effect"]


def test_an_unread_clause_is_marked():
    assert "the moon is made of cheese" in marked("If the moon is made of cheese: Draw 1 card.")["unread"]
