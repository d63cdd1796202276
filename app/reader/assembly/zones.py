"""Where a card must be for an effect of its own to be activated or to apply."""

from app.cards.model import Card, Tag
from app.effects.condition import AllOf, Condition, Exists
from app.effects.happening import Happening
from app.effects.selection import Ref, is_made_with_this
from app.effects.span import Box
from app.effects.terms import ON_FIELD, Window, Zone
from app.effects.trigger import Trigger
from app.effects.verb import Verb
from app.reader.draft import Draft
from app.reader.grammar.cues import Cue, Found
from app.reader.hosts import equips_itself, speaks_of_its_host, wears_others
from app.reader.japanese.witness import Witness
from app.reader.text import Text

Zones = frozenset[Zone]

_GY = frozenset({Zone.GRAVEYARD})
_HAND = frozenset({Zone.HAND})
_BANISHED = frozenset({Zone.BANISHED})
_EQUIPPED = frozenset({Zone.SPELL_TRAP})
_OFF_FIELD = frozenset({Zone.GRAVEYARD, Zone.BANISHED, Zone.EXTRA})
_ARRIVES_IN = {
    Happening.SENT_TO_GY: _GY,
    Happening.DISCARDED: _GY | _BANISHED,
    Happening.BANISHED: _BANISHED,
    Happening.DESTROYED: _OFF_FIELD,
    Happening.TRIBUTED: _OFF_FIELD,
    Happening.USED_AS_MATERIAL: _OFF_FIELD,
    Happening.LEAVES: _OFF_FIELD | _HAND,
    Happening.ADDED_TO_HAND: _HAND,
    Happening.DRAWN: _HAND,
    Happening.RETURNED_TO_DECK: frozenset({Zone.DECK, Zone.EXTRA}),
}

_THIS = "(this [face-up | face-down | <any word>] (card | monster))"
_MOVES = (
    "((add | attach | banish | banishing | destroy | discard | discarding | equip | place | remove | removing"
    " | return | returning | reveal | revealing | send | sending | set | show | shuffle | shuffling | summon"
    " | summoning | tribute | tributing | activate) [from play] [both])"
)
_TAKEN_FROM = Cue(
    rf"{_MOVES} {_THIS} [from play] [\(] <places>",
    rf"{_MOVES} {_THIS} <places> \( if it was there ... \) [,] or <further place>",
    f"{_MOVES} {_THIS} and .. <places>",
    f"{_MOVES} {_THIS} , <number> .. , and .. <places>",
    f"{_MOVES} <places> [,] [both] this card",
    "activate this effect <places>",
    unless=[
        "and target | level of ... <places>",
        "place this card in your pendulum zone",
        "this card on [the] (top | bottom)",
    ],
)
_AND_THIS_CARD = Cue("(and | including) this card <places>")
_INCLUDING_THIS_CARD = Cue("<places> [to the gy] [,] including this card")
_FROM_THE_HAND = Cue(
    "(discard | discarding | reveal | revealing) [both] this card",
    "discard ... (and | including) this card",
)
_WHILE_BANISHED = Cue("this banished card | this card banished", unless=["card is special summoned"])
_ON_THE_FIELD = Cue("you control this | this card is [face-up] on the field")
_FROM_THE_FIELD = Cue("(tribute | banish | send) this [face-up] card | from this card")
_THEN = Cue(", then")
_WAS = "(was | is)"
_NOT_ITS_SUBJECT = ["(to | with) this"]
_WAS_BANISHED = Cue(f"{_THIS} [<location>] {_WAS} (banished | removed from play)", unless=_NOT_ITS_SUBJECT)
_WAS_BURIED = Cue(
    f"{_THIS} [<location>] {_WAS} (destroyed | tributed)",
    f"{_THIS} [<location>] {_WAS} .. sent | discarded .. gy",
    unless=_NOT_ITS_SUBJECT,
)
_WHILE_IN = Cue("(while | if | as long as) [this card is | it is] <places>", unless=["<player> control~"])
_INSTEAD = Cue("instead")
_IS_EQUIPPED = Cue(
    "this card (is [currently] | was) equipped to | this (equip | equipped) card | equipped with this card",
    "while equipped",
    "^when equipped to",
    "this card [is] [treated as] (a | an) (continuous | equip) (spell | trap)",
    "this card is placed [face-up] in (the | your) spell & trap zone",
    unless=["attack while equipped | while equipped (with | to this card)"],
)
_THIS_EQUIPPED_CARD = Cue("this equipped card | the monster this card is equipped to")
_THE_EQUIPPED_MONSTER = Cue("the equipped monster")
_OF_THE_BACK_ROW = Cue("equip~ | equipped | continuous | spell & trap | pendulum zone~")
BECOMES_A_MONSTER = Cue(
    "special summon (this card | it) [in <position>] as (a | an) (normal | effect) monster"
)


def home_zones(card: Card, box: Box) -> Zones:
    if box is Box.PENDULUM_ENGLISH:
        return frozenset({Zone.PENDULUM})
    if card.is_monster:
        return frozenset({Zone.MONSTER})
    if Tag.FIELD not in card.tags and BECOMES_A_MONSTER.is_in(Text.on(card, box)):
        return frozenset({Zone.SPELL_TRAP, Zone.MONSTER})
    return frozenset({Zone.FIELD if Tag.FIELD in card.tags else Zone.SPELL_TRAP})


def zones_of_activation(draft: Draft, card: Card, box: Box, witness: Witness | None) -> Zones:
    home = home_zones(card, box)
    still_there = not draft.timing.windows.isdisjoint({Window.DURING, Window.AFTER})
    if not still_there and any(map(_takes_this_along, draft.triggers)):
        return _GY
    if any(is_made_with_this(trigger.subject) for trigger in draft.triggers):
        return draft.zones or _OFF_FIELD
    own = [trigger for trigger in draft.triggers if trigger.is_about_itself]
    arrivals = [home if still_there else _arrival(trigger, card, home) for trigger in own]
    stated = draft.zones or _zones_required(draft.conditions)
    said = stated or _zones_named(draft.lead_in) or _zones_named(draft.first_option)
    if not stated and any(zones != home for zones in arrivals):
        others = (said or home) if len(own) < len(draft.triggers) else frozenset()
        return others.union(*arrivals)
    if not (said or own or _FROM_THE_FIELD.is_in(draft.lead_in)):
        said = _zones_implied(draft, witness)
    if not said and card.is_monster and box is Box.ENGLISH:
        said = _zones_of_a_monster(draft, card)
    return _narrowed(said, home) or home


def zones_of_lasting(text: Text, card: Card, box: Box) -> Zones:
    home = home_zones(card, box)
    if found := _WHILE_IN.first_in(text):
        return _narrowed(_zones_in(found), home)
    if _INSTEAD.is_in(text) and (named := _zones_named(text)):
        return _narrowed(named, home)
    return _EQUIPPED if card.is_monster and box is Box.ENGLISH and _is_in_back_row(text, card) else home


def _zones_required(conditions: tuple[Condition, ...]) -> Zones:
    for condition in conditions:
        if isinstance(condition, AllOf) and (zones := _zones_required(condition.conditions)):
            return zones
        if isinstance(condition, Exists) and condition.least:
            cards = condition.cards
            if cards.ref is Ref.THIS and cards.zones:
                return cards.zones
    return frozenset()


def _is_about_its_host(trigger: Trigger) -> bool:
    return trigger.subject is not None and trigger.subject.ref is Ref.EQUIPPED


def _takes_this_along(trigger: Trigger) -> bool:
    """When the equipped monster leaves, its Equip Card is in the GY before anything can be activated."""
    return _is_about_its_host(trigger) and trigger.happening in _ARRIVES_IN


def _arrival(trigger: Trigger, card: Card, home: Zones) -> Zones:
    """Nothing is activated face-down in the Extra Deck, unless its text names that place."""
    if trigger.happening not in _ARRIVES_IN:
        return home
    reached = _ARRIVES_IN[trigger.happening]
    stays_active = Tag.PENDULUM in card.tags or trigger.happening is Happening.RETURNED_TO_DECK
    return trigger.ends_in or (reached if stays_active else reached - {Zone.EXTRA})


def _zones_in(found: Found) -> Zones:
    further = [found.slots["further_place"]] if "further_place" in found.slots else []
    return frozenset(zone for place in (*found.slots["places"], *further) for zone in place.zones)


def _zones_named(text: Text) -> Zones:
    """Where a cost or an action takes this card from."""
    if found := _TAKEN_FROM.first_in(text):
        return _zones_in(found)
    if _FROM_THE_HAND.is_in(text):
        return _HAND
    if found := _AND_THIS_CARD.first_in(text) or _INCLUDING_THIS_CARD.first_in(text):
        return _zones_in(found)
    return _BANISHED if _WHILE_BANISHED.is_in(text) else frozenset()


def _zones_implied(draft: Draft, witness: Witness | None) -> Zones:
    """By its first action; by its past ("after this card was banished"); or by the Japanese."""
    then = _THEN.first_in(draft.body)
    if named := _zones_named(then.before if then else draft.body):
        return named
    if _WAS_BANISHED.is_in(draft.lead_in):
        return _BANISHED
    if _WAS_BURIED.is_in(draft.lead_in):
        return _GY
    return (
        witness.zones
        if witness and witness.number and not _ON_THE_FIELD.is_in(draft.lead_in)
        else frozenset()
    )


def _zones_of_a_monster(draft: Draft, card: Card) -> Zones:
    if _summons_itself(draft):
        return _HAND
    in_back_row = _is_in_back_row(draft.lead_in, card) or _THIS_EQUIPPED_CARD.is_in(draft.body)
    awaits_its_host = any(map(_is_about_its_host, draft.triggers))
    in_back_row = in_back_row or (awaits_its_host and equips_itself(card))
    return _EQUIPPED if in_back_row else frozenset()


def _summons_itself(draft: Draft) -> bool:
    """Then it is not on the field, unless its cost or its trigger takes it off."""
    steps = (*draft.costs, *draft.actions[:1])
    acts = [each for each in steps if each.cards and each.cards.cards.ref is Ref.THIS]
    if [each.verb for each in acts] != [Verb.SPECIAL_SUMMON] or acts[0].glimpsed:
        return False
    is_placed = _OF_THE_BACK_ROW.is_in(draft.lead_in) or _OF_THE_BACK_ROW.is_in(draft.body)
    return not (is_placed or draft.flip or any(each.is_about_itself for each in draft.triggers))


def _is_in_back_row(text: Text, card: Card) -> bool:
    if _IS_EQUIPPED.is_in(text) or speaks_of_its_host(text, card):
        return True
    return _THE_EQUIPPED_MONSTER.is_in(text) and (equips_itself(card) or not wears_others(card))


def _narrowed(zones: Zones, home: Zones) -> Zones:
    return (zones - ON_FIELD) | home if zones >= ON_FIELD else zones
