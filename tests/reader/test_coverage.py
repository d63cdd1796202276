from app.cards.model import Card, CardKind
from app.effects.effect import Effect, EffectKind, Part, Reading, Unread
from app.effects.span import Span
from app.reader.coverage import Coverage, Phrase, Tally


def add(tally, name, text, kind, unread_part=None):
    span = Span(0, len(text))
    effect = Effect("1", kind, span, unread=(Unread(unread_part, span),) if unread_part else ())
    tally.add(Card(key=name, name=name, kind=CardKind.SPELL, texts={"en": text}), Reading(effects=(effect,)))


def test_shares_and_the_commonest_unread_phrases():
    tally = Tally()
    add(tally, "A", "Draw 1 card.", EffectKind.ACTIVATION)
    add(tally, "B", "Juggle it.", EffectKind.ACTIVATION, Part.RESOLUTION)
    add(tally, "C", 'Wibble 1 "Fog";', EffectKind.IGNITION, Part.COST)
    add(tally, "D", 'wibble 20 "Mist";', EffectKind.QUICK, Part.COST)
    add(tally, "E", "It glows.", EffectKind.CONTINUOUS)
    found = tally.coverage()
    assert (found.activation_share, found.resolution_share, found.other_share) == (0.5, 0.25, 1.0)
    assert found.card_share == 0.4
    assert found.phrases == (
        Phrase("cost", 'wibble N "X"', 2, ("C", "D")),
        Phrase("resolution", "juggle it", 1, ("B",)),
    )


def test_no_cards_is_no_share():
    assert Tally().coverage() == Coverage()
    assert Coverage().activation_share == 0
