"""Cards that are equipped to a monster or stay tied to one, whose "it" is then that monster."""

from msgspec.structs import replace as rescoped

from app.cards.model import Card, Tag
from app.effects.selection import CardFilter, Ref
from app.effects.span import Box
from app.reader.grammar.cues import Cue
from app.reader.scope import Scope
from app.reader.text import Text

ITS_HOST = CardFilter(ref=Ref.EQUIPPED)
_OPENS_ON_IT = Cue("^[when | if | each time] (it | its) | while equipped (to | by)")
_MONSTER_EQUIPS_ITSELF = Cue("equip (this (card | monster) | it) [<places>] to", unless=["to this card"])
_EQUIPS_THIS_CARD = Cue("equip this card")
_WEARS_OTHERS = Cue("equip ... to this card", unless=["equip this card"])
_PICKS_A_CARD = Cue(
    "targeting | selecting | (target~ | select~ | choose) (<number> | up to | a) | summon | control of"
)
_DECLARES = Cue("(declare | declaring) <number>")
_IS_TIED = Cue("this card by targeting")


def _says(card: Card, cue: Cue, box: Box = Box.ENGLISH) -> bool:
    return cue.is_in(Text.on(card, box))


def equips_itself(card: Card) -> bool:
    return Tag.EQUIP in card.tags or _says(
        card, _MONSTER_EQUIPS_ITSELF if card.is_monster else _EQUIPS_THIS_CARD
    )


def is_tied(card: Card) -> bool:
    """Whether one of its effects picks a card that it stays linked to, for another to speak of."""
    may_stay = card.stays_on_field or (card.is_monster and not equips_itself(card))
    return may_stay and _says(card, _PICKS_A_CARD)


def declares(card: Card) -> bool:
    return _says(card, _DECLARES)


def wears_others(card: Card) -> bool:
    """Whether its text equips other cards to it."""
    return _says(card, _WEARS_OTHERS)


def speaks_of_its_host(text: Text, card: Card) -> bool:
    """On a monster that equips itself, a sentence that opens on "it" is about the monster that wears it."""
    return card.is_monster and _OPENS_ON_IT.is_in(text) and equips_itself(card)


def about_its_monster(scope: Scope) -> Scope:
    if scope.card.is_monster:
        return scope
    if equips_itself(scope.card):
        return rescoped(scope, it=ITS_HOST)
    return rescoped(scope, it=CardFilter(ref=Ref.TARGET)) if _says(scope.card, _IS_TIED) else scope
