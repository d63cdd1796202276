"""What may follow the verb of a trigger: its cause, its origin, where the card ends up."""

import re

from app.cards.model import CardKind
from app.effects.happening import Cause
from app.effects.selection import THIS_CARD, CardFilter
from app.effects.terms import EVERYWHERE, Party, Zone
from app.reader.opening.event_words import (
    AN_EFFECT,
    BATTLE,
    COST,
    EFFECT,
    GRAVEYARD,
    GY,
    MATERIAL,
    METHODS,
    REST,
    THEIR,
    UNSEEN,
    methods_in,
)
from app.reader.opening.grammar import Fields, phrase
from app.reader.opening.places import PLACES, holder_in, zones_in


def _material(match: re.Match[str]) -> Fields:
    return {"causes": MATERIAL, "methods": methods_in(match)}


def _or_battle(**fields: object) -> Fields:
    """Where the other words bind the effect alone: "by battle or an opponent's card effect"."""
    return {"causes": EFFECT, "or_battle": True, **fields}


def _with_its_host(match: re.Match[str]) -> Fields:
    """An Equip Card goes to the GY by rule when its monster leaves, however that came about."""
    if "material" in match[0]:
        return {"causes": MATERIAL, "unseen": True}
    return {
        "origins": frozenset({Zone.SPELL_TRAP}),
        "causes": frozenset({Cause.RULE}),
        "unseen": "sent" not in match[0],
    }


QUALIFIERS = (
    phrase(rf"and (?:is )?sent to {GY} or banished(?: face-up)?", {"ends_in": GRAVEYARD | {Zone.BANISHED}}),
    phrase(r"and (?:is )?added to (?:the|your) extra deck face-up", {"ends_in": frozenset({Zone.EXTRA})}),
    phrase(
        r"and (?:it )?was (?:in )?face-(?P<way>up|down)(?: (?:attack|defense) position)?"
        r" at the start of the damage step(?: and when it was destroyed)?",
        lambda match: {"was_set": match["way"] == "down", "unseen": "attack" in match[0]},
    ),
    phrase(r"from attacking <by_card>", {"causes": BATTLE}),
    phrase(rf"except by (?:an? )?{METHODS}summon", UNSEEN),
    phrase(
        rf"and (?:is )?(?:sent|sends (?:it|them|that monster)) (?:from the field )?to {GY}",
        {"ends_in": GRAVEYARD},
    ),
    phrase(rf"to {GY}", {"ends_in": GRAVEYARD}),
    phrase(r"and banished", {"ends_in": frozenset({Zone.BANISHED})}),
    phrase(r"to (?:your|their|the) hand"),
    phrase(r"or by (?:being destroyed by )?battle(?: with their attacking monster)?", {"or_battle": True}),
    phrase(r'except "_+"', UNSEEN),
    phrase(
        r"or (?:main |extra )?deck|for a synchro summon that uses [^,]{1,60}|during the same battle phase",
        UNSEEN,
    ),
    phrase(r"and is still on the field|including (?:by )?drawing(?: it| them)?"),
    phrase(rf"by battle,? or (?:by )?{THEIR} {AN_EFFECT}", _or_battle(by=Party.OPPONENT)),
    phrase(r"by battle,? or by (?:its own|this card's) effect", _or_battle(by_card=THIS_CARD)),
    phrase(
        r"that does not target it|by that battle|in which you took damage"
        r"|(?:greater than or )?equal to (?:or (?:greater|more|higher) than )?your (?:lp|life points)",
        UNSEEN,
    ),
    phrase(r"by (?:an? )?(?:card )?effect your opponent controls", {"causes": EFFECT, "by": Party.OPPONENT}),
    phrase(
        r"that is owned by your opponent|whose [^,]{1,100}|\(unless [^()]{1,80}\)"
        r"|in its same column|with 1 tribute",
        UNSEEN,
    ),
    phrase(r"and is now in the (?:gy|graveyard) or banished", {"ends_in": GRAVEYARD | {Zone.BANISHED}}),
    phrase(r"\(and no other [\w ]{1,50}\)"),
    phrase(rf"because (?:the equipped monster|it was used) {REST}", _with_its_host),
    phrase(
        r"and this card is sent to (?:the|your) (?:gy|graveyard)(?: as a result)?", {"takes_this_along": True}
    ),
    phrase(r"while equipped(?: to a monster)?", {"origins": frozenset({Zone.SPELL_TRAP})}),
    phrase(r"by (?:a )?battle (?:involving|between) (?:2|two) <other>", {"causes": BATTLE, "unseen": True}),
    phrase(
        r"(?:but|and) (?:(?:did|does) not destroy (?:it|that monster)|(?:that|the other) monster (?:was"
        r"|is) not"
        r" destroyed)(?: by (?:the |that |this )?battle)?",
        {"survives": True},
    ),
    phrase(r"by (?:a )?battle involving <other>", {"causes": BATTLE, "involving": True}),
    phrase(r"by battle or (?P<kind>spell|trap|monster) effect", {"causes": BATTLE | EFFECT, "unseen": True}),
    phrase(rf"(?:by|from) {THEIR} (?:monster's )?direct attack", {"direct": True}),
    phrase(
        rf"(?:by|from) (?:{THEIR}|an?|1) (?:attack|attacking monster)",
        {"causes": BATTLE, "role": "attacked"},
    ),
    phrase(
        rf"(?:by|from) {THEIR} (?:(?:monster's )?attack or {AN_EFFECT}"
        rf"|{AN_EFFECT} or (?:their monster's )?attack)",
        {"causes": BATTLE | EFFECT, "by": Party.OPPONENT},
    ),
    phrase(
        r"(?:by|because of) an? (?:spell|trap|spell/trap) card or effect|by spell card or effect",
        {"causes": EFFECT, "unseen": True},
    ),
    phrase(r"by an effect activated by <by_card>", {"causes": EFFECT}),
    phrase(r"to activate (?:its|its own|that monster's) effect", {"causes": COST}),
    phrase(
        r"outside of (?:either|the|their) draw phase|in (?:your|their) draw phase|\(except by drawing it\)",
        UNSEEN,
    ),
    phrase(
        r"to (?:the|an?|your) (?:extra |main )?monster zone|in face-down defense position"
        r"|\(and remains face-up\)",
        UNSEEN,
    ),
    phrase(
        rf"(?:either )?(?:by|because of) (?:battle,? or (?:by )?{AN_EFFECT}|{AN_EFFECT},? or (?:by )?battle)",
        {"causes": BATTLE | EFFECT},
    ),
    phrase(r"\((?:either )?by battle or (?:by )?(?:a )?card effect\)", {"causes": BATTLE | EFFECT}),
    phrase(r"(?:by|in|as a result of) battle with <other>", {"causes": BATTLE}),
    phrase(r"(?:by|in|as a result of) (?:a )?battle", {"causes": BATTLE}),
    phrase(rf"(?:by|because of|due to|with|from) {AN_EFFECT}", {"causes": EFFECT}),
    phrase(rf"(?:by|because of|due to|from) {THEIR} {AN_EFFECT}", {"causes": EFFECT, "by": Party.OPPONENT}),
    phrase(rf"(?:by|because of|with) your (?:own )?{AN_EFFECT}", {"causes": EFFECT, "by": Party.YOU}),
    phrase(
        rf"(?:by|because of|from) (?:{THEIR} card|a card in your opponent's possession|your opponent)",
        {"by": Party.OPPONENT},
    ),
    phrase(
        r"(?:by|with) (?:its own(?: pendulum)?|its|this card's(?: own)?|this|that) effect",
        {"causes": EFFECT, "by_card": THIS_CARD},
    ),
    phrase(
        r"(?:by|because of|due to|with|from) (?:the|an) (?:activated )?effect of <by_card>",
        {"causes": EFFECT},
    ),
    phrase(
        rf"(?:by|because of) {THEIR} (?:activated )?(?P<kind>monster|spell|trap) effect",
        lambda match: {
            "causes": EFFECT,
            "by": Party.OPPONENT,
            "by_card": CardFilter(kinds=frozenset({CardKind(match["kind"])})),
        },
    ),
    phrase(
        r"(?:by|because of|due to|with|from) <by_card>(?:'s?)? (?:activated )?effects?(?: you control)?",
        {"causes": EFFECT},
    ),
    phrase(
        r"by a direct attack|by attacking directly|from a direct attack|with a direct attack",
        {"direct": True},
    ),
    phrase(
        r"(?:by|from|with|in) (?:an attack|a battle|attacks|battles) (?:involving|between) <other>",
        {"causes": BATTLE, "involving": True},
    ),
    phrase(r"by attacking <other>", {"role": "attacking"}),
    phrase(r"by attacking", {"role": "attacking"}),
    phrase(r"(?:by|from) <other>'s attack", {"causes": BATTLE, "role": "attacked"}),
    phrase(r"(?:by|with) <by_card>"),
    phrase(rf"as (?:an? |the )?{METHODS}materials?(?: monster)?", _material),
    phrase(rf"(?:for|in) (?:an?|the|its|their) {METHODS}summon of <by_card>", _material),
    phrase(rf"(?:for|in) (?:an?|the) {METHODS}summon", _material),
    phrase(r"for <by_card>"),
    phrase(
        r"to activate (?:(?:a|your) card or effect|a card|an effect)|as a cost|for a cost", {"causes": COST}
    ),
    phrase(r"to activate (?:the|an) effect of <by_card>", {"causes": COST}),
    phrase(r"to activate <by_card>(?:'s?)? effect", {"causes": COST}),
    phrase(r"to activate <by_card>", {"causes": COST}),
    phrase(
        rf"(?:from|(?:while )?(?:in|on)) (?P<places>{PLACES})",
        lambda match: {"origins": zones_in(match["places"])},
    ),
    phrase(
        rf"(?:except from|from anywhere (?:except|other than)(?: from)?) (?P<places>{PLACES})",
        lambda match: {"origins": EVERYWHERE - zones_in(match["places"])},
    ),
    phrase(r"except by drawing(?: it| them)?|except (?:by|for) (?:a |their |your )?normal draw", UNSEEN),
    phrase(r"except by (?:its own|this card's) effect", UNSEEN),
    phrase(
        r"\(?except (?:(?:by being|when|if)(?: it is| it was)? destroyed )?(?:by|as a result of) battle\)?",
        {"causes": frozenset(Cause) - BATTLE},
    ),
    phrase(r'except by (?:being destroyed|(?:the effect of )?"_+")', UNSEEN),
    phrase(r"except <spared>"),
    phrase(r"other than this card's", UNSEEN),
    phrase(r"and is still in (?:your|its owner's) possession"),
    phrase(
        rf"and (?:is )?sent from (?P<places>{PLACES}) to {GY}",
        lambda match: {"origins": zones_in(match["places"]), "ends_in": GRAVEYARD},
    ),
    phrase(
        r"(?:to|on) (?:your|your opponent's|their|either player's|either|the) (?:side of the )?field",
        lambda match: {"holder": Party.OPPONENT if "their" in match[0] else holder_in(match[0])},
    ),
    phrase(r"to (?:an?|the|your|their) [\w' ]{0,24}zones?(?:\(s\))? [^,]{0,60}?points? to", UNSEEN),
    phrase(
        r"(?:while )?(?:in its owner's (?:possession|control)|its owner controls it"
        r"|under its owner's control)"
    ),
    phrase(
        r"(?:while )?face-up(?: on the field)?|in (?:face-up )?(?:attack|defense) position|face-down", UNSEEN
    ),
    phrase(
        r"(?:by )?using (?:[^,]|, (?=\w+,|or \w+ monster)){1,120}|by tributing [^,]{1,80}"
        r"|this way|in this way|for (?:your|their|a) normal draw",
        UNSEEN,
    ),
    phrase(
        r"\(even if [^()]{1,80}\)|\(and (?:is |was )?(?:now )?in the (?:gy|graveyard)\)"
        r"|in any way|for any reason|at the same time"
    ),
)
