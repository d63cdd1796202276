"""Where a card must be for an effect of its own to be activated or to apply."""

import re

from app.cards.model import Card, Tag
from app.effects.condition import AllOf, Condition, Exists
from app.effects.happening import Happening
from app.effects.selection import Ref
from app.effects.span import Box
from app.effects.terms import ON_FIELD, Window, Zone
from app.effects.trigger import Trigger
from app.effects.verb import Verb
from app.reader.draft import Draft
from app.reader.japanese.witness import Witness
from app.reader.opening.places import PLACES, zones_in

_GY = frozenset({Zone.GRAVEYARD})
_HAND = frozenset({Zone.HAND})
_OFF_FIELD = frozenset({Zone.GRAVEYARD, Zone.BANISHED, Zone.EXTRA})
_ARRIVES_IN = {
    Happening.SENT_TO_GY: _GY,
    Happening.DISCARDED: _GY | {Zone.BANISHED},
    Happening.BANISHED: frozenset({Zone.BANISHED}),
    Happening.DESTROYED: _OFF_FIELD,
    Happening.TRIBUTED: _OFF_FIELD,
    Happening.USED_AS_MATERIAL: _OFF_FIELD,
    Happening.LEAVES: _OFF_FIELD | _HAND,
    Happening.ADDED_TO_HAND: _HAND,
    Happening.DRAWN: _HAND,
    Happening.RETURNED_TO_DECK: frozenset({Zone.DECK, Zone.EXTRA}),
}
_THIS = r"this (?:[\w-]+ )?(?:card|monster)"
_FROM = re.compile(
    r"(?:^|[,:;] |can |and |also |either |by |then |to )(?!if|when|while)[a-z]+"
    rf"(?: summon| from play)?(?: both)? {_THIS}"
    rf"(?: and [^;,]{{1,90}}?)? \(?(?:from|in) (?P<places>{PLACES})"
)
_FROM_FIRST = re.compile(rf"\b(?:banish|send|shuffle|return) from (?P<places>{PLACES}),? (?:both )?this card")
_USED_IN = re.compile(rf"activate this effect (?:in|from) (?P<places>{PLACES})")
_ALSO_THIS = re.compile(
    rf"(?:from|in) (?P<places>{PLACES}),? including this card(?! (?:on|from|in) )"
    rf"|(?:and|including) this card (?:from|in|on) (?P<own>{PLACES})"
)
_IN_HAND = re.compile(
    r"\b(?:discard(?:ing)?|reveal(?:ing)?) (?:both )?this card|discard [^;]{1,80} (?:and|including) this card"
)
_HERE = re.compile(r"you control this|this card is (?:face-up )?on the field")
BECOMES_MONSTER = re.compile(
    r"special summon (?:this card|it) (?:in [\w -]+ position )?as an? (?:normal|effect) monster"
)
_BANISHED = re.compile(r"this banished card")
_WAS_MOVED = re.compile(
    r"(?<! to )(?<! with )this (?:[\w-]+ )?card (?:(?:in|on|you|that) [\w'& -]{1,40} )?(?:was|is) "
    r"(?:(?P<banished>banished|removed from play)|[^,:]{0,60}?"
    r"(?:sent|discarded) [^,:]{0,30}?(?:gy|graveyard)|destroyed|tributed)"
)
_WHILE_IN = re.compile(
    rf"(?:while|if|as long as) (?:this card is |it is )?(?:face-up )?(?:in|on) (?P<places>{PLACES})"
)
_EQUIPPED = re.compile(
    r"this card is (?:currently )?equipped to|this equip card|equipped with this card"
    r"|the equipped monster|this equipped card|(?<!attack )while equipped(?! with)|(?:this card was"
    r"|^when) equipped to"
)
_BACK_ROW_WORDS = re.compile(r"equip|continuous|spell & trap|pendulum zone")
_ABOUT_IT = re.compile(r"(?:(?:when|if|each time) )?its?\b|while equipped (?:to|by) ")
_EQUIPS_ITSELF = re.compile(r"[Ee]quip (?:this (?:card|monster)|it) (?:from [^,;.]{1,40} )?to (?!this card)")
_WEARS_OTHERS = re.compile(r"\bequip (?!this card)[^.;]{1,120} to this card")
_AS_SPELL = re.compile(
    r"this card (?:is )?(?:treated as )?an? (?:continuous|equip) (?:spell|trap)"
    r"|this card is placed (?:face-up )?in (?:the|your) spell & trap zone"
)


def home_zones(card: Card, box: Box) -> frozenset[Zone]:
    if box is Box.PENDULUM_ENGLISH:
        return frozenset({Zone.PENDULUM})
    if card.is_monster:
        return frozenset({Zone.MONSTER})
    if BECOMES_MONSTER.search(box.text_of(card).lower()):
        return frozenset({Zone.SPELL_TRAP, Zone.MONSTER})
    return frozenset({Zone.FIELD if Tag.FIELD in card.tags else Zone.SPELL_TRAP})


def zones_of_activation(draft: Draft, card: Card, box: Box, witness: Witness | None) -> frozenset[Zone]:
    home = home_zones(card, box)
    still_there = not draft.opening.timing.windows.isdisjoint({Window.DURING, Window.AFTER})
    arrivals = [
        home if still_there else _arrival(trigger, card, home)
        for trigger in draft.opening.triggers
        if trigger.is_about_itself
    ]
    stated = draft.opening.zones or _zones_required(draft.opening.conditions)
    said = stated or _zones_named(draft.lead_in)
    if any(_takes_this_along(trigger) for trigger in draft.opening.triggers) and not still_there:
        return _GY
    if arrivals and not stated and any(zones != home for zones in arrivals):
        moved = frozenset().union(*arrivals)
        return moved | (said or home if len(arrivals) < len(draft.opening.triggers) else frozenset())
    if not said and not arrivals and not _acts_from_the_field(draft):
        said = _zones_named(draft.body.strip().partition(", then ")[0]) or _zones_after_history(draft)
        if not said and witness and witness.number and not _HERE.search(draft.lead_in):
            said = witness.zones
    if not said and card.is_monster and box is Box.ENGLISH and _summons_itself(draft):
        return frozenset({Zone.BANISHED}) if "this card banished" in draft.body else _HAND
    in_back_row = _is_in_back_row(draft.lead_in, card) or "this equipped card" in draft.body
    if not said and card.is_monster and in_back_row and box is Box.ENGLISH:
        return frozenset({Zone.SPELL_TRAP})
    return _narrowed(said, home) or home


def zones_of_lasting(words: str, card: Card, box: Box) -> frozenset[Zone]:
    home = home_zones(card, box)
    if match := _WHILE_IN.search(words):
        return _narrowed(zones_in(match["places"]), home)
    if "instead" in words and (named := _zones_named(words)):
        return _narrowed(named, home)
    return (
        frozenset({Zone.SPELL_TRAP})
        if card.is_monster and box is Box.ENGLISH and _is_in_back_row(words, card)
        else home
    )


def _zones_required(conditions: tuple[Condition, ...]) -> frozenset[Zone]:
    for condition in conditions:
        if isinstance(condition, AllOf) and (zones := _zones_required(condition.conditions)):
            return zones
        if (
            isinstance(condition, Exists)
            and condition.cards.ref is Ref.THIS
            and condition.least
            and condition.cards.zones
        ):
            return condition.cards.zones
    return frozenset()


def _takes_this_along(trigger: Trigger) -> bool:
    """When the equipped monster leaves, its Equip Card is in the GY before anything can be activated."""
    return (
        trigger.subject is not None
        and trigger.subject.ref is Ref.EQUIPPED
        and trigger.happening in _ARRIVES_IN
    )


def _arrival(trigger: Trigger, card: Card, home: frozenset[Zone]) -> frozenset[Zone]:
    """Nothing is activated face-down in the Extra Deck, unless its text names that place."""
    if trigger.happening not in _ARRIVES_IN:
        return home
    reached = _ARRIVES_IN[trigger.happening]
    stays_active = Tag.PENDULUM in card.tags or trigger.happening is Happening.RETURNED_TO_DECK
    return trigger.ends_in or (reached if stays_active else reached - {Zone.EXTRA})


def _zones_named(words: str) -> frozenset[Zone]:
    if match := _FROM.search(words) or _FROM_FIRST.search(words) or _USED_IN.search(words):
        return zones_in(match["places"])
    if _IN_HAND.search(words):
        return _HAND
    if match := _ALSO_THIS.search(words):
        return zones_in(match["places"] or match["own"])
    return frozenset({Zone.BANISHED}) if _BANISHED.search(words) else frozenset()


def _acts_from_the_field(draft: Draft) -> bool:
    return (
        re.search(r"(?:tribute|banish|send) this (?:face-up )?card|from this card", draft.lead_in) is not None
    )


def _summons_itself(draft: Draft) -> bool:
    """Then it is not on the field, unless its cost or its trigger takes it off."""
    acts = [
        each for each in (*draft.costs, *draft.actions[:1]) if each.cards and each.cards.cards.ref is Ref.THIS
    ]
    about_itself = draft.flip or any(each.is_about_itself for each in draft.opening.triggers)
    plain = not about_itself and not _BACK_ROW_WORDS.search(draft.lead_in + draft.body)
    return plain and [each.verb for each in acts] == [Verb.SPECIAL_SUMMON] and not acts[0].glimpsed


def _zones_after_history(draft: Draft) -> frozenset[Zone]:
    """ "During the Standby Phase after this card was banished" is used from where that left it."""
    if moved := _WAS_MOVED.search(draft.lead_in):
        return frozenset({Zone.BANISHED}) if moved["banished"] else _GY
    return frozenset()


def speaks_of_its_host(words: str, card: Card) -> bool:
    """On a monster that equips itself, a sentence that opens on "it" is about the monster that wears it."""
    return bool(_ABOUT_IT.match(words) and _EQUIPS_ITSELF.search(Box.ENGLISH.text_of(card)))


def wears_others(card: Card) -> bool:
    """Whether its text equips other cards to it."""
    return _WEARS_OTHERS.search(Box.ENGLISH.text_of(card)) is not None


def _is_in_back_row(words: str, card: Card) -> bool:
    if wears_others(card) and not _EQUIPS_ITSELF.search(Box.ENGLISH.text_of(card)):
        words = words.replace("the equipped monster", "")  # which is then the one that it wears
    return bool(_EQUIPPED.search(words) or _AS_SPELL.search(words)) or speaks_of_its_host(words, card)


def _narrowed(zones: frozenset[Zone], home: frozenset[Zone]) -> frozenset[Zone]:
    return (zones - ON_FIELD) | home if zones >= ON_FIELD else zones
