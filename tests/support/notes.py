"""Invented cards, and short ways to make judges and notes."""

from app.cards.model import Card, CardKind
from app.effects.effect import Effect, EffectKind, KnownCard, Reading
from app.effects.span import Span
from app.store.accounts.judges import ensure_judge
from app.store.notes.drafts import CorrectionDraft, Draft, compose
from app.store.notes.editing import create_note


def invented(key, name, *other_keys):
    passcode = int(key) if key.isdigit() else None
    return Card(key=key, name=name, kind=CardKind.TRAP, passcode=passcode, other_keys=other_keys)


LANTERN = invented("101", "Paper Lantern")
BRIDGE = invented("102", "Ora, the Bridge Keeper")
KITE = invented("103", "Iron Kite")
PREVIEWED = invented("y900", "Working Title")


class Shelf:
    """A card source holding just these cards, each with the one effect "1"."""

    def __init__(self, *cards):
        reading = Reading(effects=(Effect(label="1", kind=EffectKind.ACTIVATION, span=Span(0, 1)),))
        self.cards = {
            ref.lower(): KnownCard(card=card, reading=reading)
            for card in cards
            for ref in (*card.keys, card.name)
        }

    def find(self, ref):
        return self.cards.get(str(ref).lower())

    def search(self, text, limit=10):
        return list(
            {
                known.card.key: known.card for ref, known in self.cards.items() if ref[:4] == text[:4].lower()
            }.values()
        )


SHELF = Shelf(LANTERN, BRIDGE, KITE, PREVIEWED)


def content(title="A call", cards=(LANTERN,), **fields):
    return compose(Draft(title=title, cards=tuple(card.key for card in cards), **fields), SHELF)


def correction(*windows, allowed=True):
    return CorrectionDraft(effect="1", windows=windows or ("during_damage_calculation",), allowed=allowed)


def write_note(database, title="A call", cards=(LANTERN,), *, by="Ana", **fields):
    judge = ensure_judge(database, by, admin="correction" in fields)
    return create_note(database, judge, content(title, cards, **fields))


def titles(found):
    return [note.content.title for note in found.notes]
