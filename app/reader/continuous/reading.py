"""Reading a whole sentence that puts something in force."""

from msgspec.structs import replace

from app.effects.action import Modifier
from app.effects.condition import Exists
from app.effects.lasting import Lasting
from app.effects.selection import THIS_CARD, CardFilter, Ref
from app.effects.terms import Zone
from app.effects.verb import Verb
from app.reader.continuous.sentences import ALONE, SENTENCE
from app.reader.nouns.binding import read
from app.reader.scope import Scope
from app.reader.text import Text

Modifiers = tuple[Modifier, ...]


def read_modifiers(text: Text, scope: Scope) -> Modifiers | None:
    """A sentence or bullet that goes with an activated effect."""
    modifiers = read(ALONE, text.strip(), scope)
    return modifiers and tuple(map(_unchosen, modifiers))


def read_continuous(text: Text, scope: Scope) -> Modifiers | None:
    """Empty for a sentence that only repeats a rule of the game."""
    modifiers = read(SENTENCE, text.strip(), scope)
    if modifiers and any(map(_is_a_summoning_condition, modifiers)):
        return None
    return modifiers and tuple(_once_spent(_unchosen(each)) for each in modifiers)


def _unchosen(modifier: Modifier) -> Modifier:
    """With no step to pick it, which "1 monster" is meant no board shows."""
    cards, chosen = modifier.cards, modifier.chosen
    if cards and chosen and cards.ref is None and not chosen.every:
        return replace(modifier, cards=replace(cards, unseen=True))
    return replace(modifier, chosen=None)


def _is_made_from_this(cards: CardFilter) -> bool:
    return any(past.using and past.using.ref is Ref.THIS for past in cards.history)


def _once_spent(modifier: Modifier) -> Modifier:
    """What a material gives the monster that it made does not apply while it is still on the field."""
    if modifier.cards is None or not _is_made_from_this(modifier.cards):
        return modifier
    gone = Exists(replace(THIS_CARD, zones=frozenset({Zone.MONSTER})), 0, 0, span=modifier.span)
    return replace(
        modifier, cards=replace(modifier.cards, other=True), conditions=(*modifier.conditions, gone)
    )


def _is_a_summoning_condition(modifier: Modifier) -> bool:
    """That would have to hold where the card is summoned from, and not on the field."""
    barred = (deed.cards for deed in modifier.deeds if deed.verb in (Verb.SPECIAL_SUMMON, Verb.NORMAL_SUMMON))
    return modifier.kind is Lasting.CANNOT and any(cards and cards.ref is Ref.THIS for cards in barred)
