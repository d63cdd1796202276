"""The verbs of triggers. Teach a new event here."""

import re

from app.effects.happening import Happening
from app.effects.selection import THIS_CARD, CardFilter
from app.effects.terms import ON_FIELD, Party, Position, SummonMethod, Window, Zone
from app.effects.trigger import Timing
from app.reader.opening.event_words import (
    AGAINST,
    AS_TARGET,
    GRAVEYARD,
    GY,
    METHODS,
    PLAYER,
    REST,
    UNSEEN,
    methods_in,
)
from app.reader.opening.grammar import Fields, Phrase, phrase
from app.reader.opening.places import PLACES, holder_in, zones_in


def _verb(words: str, happening: Happening, **fields: object) -> Phrase:
    return phrase(words, {"happening": happening, **fields})


def _summon(words: str, happening: Happening) -> Phrase:
    return phrase(words, lambda match: {"happening": happening, "methods": methods_in(match)})


def _damage(words: str, happening: Happening, **fields: object) -> Phrase:
    return phrase(words, lambda match: {"happening": happening, "party": _victim(match[0]), **fields})


def _much_damage(words: str, happening: Happening, **fields: object) -> Phrase:
    """`words` holds _MUCH."""

    def read(match: re.Match[str]) -> Fields:
        amount = {"least_damage": int(match["least"])} if match["least"] else UNSEEN
        victim = {"party": _victim(match[0])} if "damage to " in match[0] else {}
        return {"happening": happening, **amount, **victim, **fields}

    return phrase(words, read)


def _victim(words: str) -> Party:
    if "opponent" in words or words.endswith(("them", "their life points", "their lp")):
        return Party.OPPONENT
    return Party.YOU if "to you" in words else Party.ANY


_MUCH = r"(?:(?P<least>\d{1,6}) or more|\d+ or less)(?: points of)?"
_INFLICTS = r"(?:successfully )?(?:inflicts?|inflicted|does|deals|causes)"
_CHOSEN = r"(?:targeted|selected|chosen|declared|designated)"
_OFF_THE_FIELD = r"removed from (?:the|your|your side of the) field"

# After "is" or "are". Besides Trigger's own fields: "role" marks the subject as attacking or
# attacked, "holder" is whose card it is, and "swap" makes the grammatical subject the other card.
PASSIVE_VERBS = (
    _verb(r"summoned \(including flip summon and special summon\)", Happening.SUMMONED),
    _verb(
        r"summoned \(excluding special summon\)",
        Happening.SUMMONED,
        methods=frozenset({SummonMethod.NORMAL, SummonMethod.FLIP}),
    ),
    _summon(rf"(?:successfully )?{METHODS}summoned(?: successfully)?", Happening.SUMMONED),
    _verb(r"destroyed", Happening.DESTROYED),
    phrase(
        rf"sent (?:directly )?from (?:anywhere|(?:the top of )?(?P<places>{PLACES})) to {GY}",
        lambda match: {
            "happening": Happening.SENT_TO_GY,
            "origins": zones_in(match["places"] or ""),
            "holder": holder_in(match[0]),
        },
    ),
    phrase(
        rf"sent to {GY}", lambda match: {"happening": Happening.SENT_TO_GY, "holder": holder_in(match[0])}
    ),
    _verb(r"banished(?: face-up)?|removed from play", Happening.BANISHED),
    _verb(r"tributed|offered as a tribute", Happening.TRIBUTED),
    _verb(r"discarded", Happening.DISCARDED),
    _verb(
        r"flipped face-down|changed to face-down defense position",
        Happening.POSITION_CHANGED,
        now_in=frozenset({Position.SET}),
    ),
    _verb(r"flipped(?: face-up)?|turned face-up|changed from face-down to face-up", Happening.FLIPPED),
    phrase(
        rf"(?:added|returned)(?: from (?P<places>{PLACES}))? to (?:the|your|their|its owner's"
        r"|your opponent's|(?:a|one|either) player's) hand",
        lambda match: {
            "happening": Happening.ADDED_TO_HAND,
            "origins": zones_in(match["places"] or ""),
            "holder": holder_in(match[0]),
        },
    ),
    phrase(
        rf"(?:returned|shuffled|added|placed|sent)(?: face-up)?(?: from (?P<places>{PLACES}))?"
        r" (?:to|into|on the \w+ of) "
        r"(?:the|your|its owner's) (?:main |extra |deck/extra )?deck(?: face-up)?",
        lambda match: {"happening": Happening.RETURNED_TO_DECK, "origins": zones_in(match["places"] or "")},
    ),
    _verb(r"drawn", Happening.DRAWN),
    phrase(_OFF_THE_FIELD, lambda match: {"happening": Happening.LEAVES, "holder": holder_in(match[0])}),
    phrase(
        rf"used(?: as (?:an? )?{METHODS}materials?(?: monster)?)?",
        lambda match: {"happening": Happening.USED_AS_MATERIAL, "methods": methods_in(match)},
    ),
    _verb(rf"{_CHOSEN} as (?:an|the) attack target of <other>", Happening.TARGETED_FOR_ATTACK),
    _verb(
        rf"(?:{_CHOSEN} (?:for|by|as the target of)|the target of) <other>'s attack",
        Happening.TARGETED_FOR_ATTACK,
    ),
    _verb(rf"{_CHOSEN} (?:{AS_TARGET}|by an attack)|the target of an attack", Happening.TARGETED_FOR_ATTACK),
    _verb(r"attacked", Happening.BATTLES, role="attacked"),
    phrase(
        r"(?:changed|switched)(?: from (?:face-up |face-down )?(?:attack|defense)(?: position)?)?"
        r" to (?:face-up )?(?P<to>attack|defense) position",
        lambda match: {"happening": Happening.POSITION_CHANGED, "now_in": frozenset({Position(match["to"])})},
    ),
    _verb(r"set", Happening.SET),
    _verb(r"equipped with <other>", Happening.EQUIPPED),
    _verb(r"equipped to <other>", Happening.EQUIPPED, swap=True),
    _verb(
        rf"excavated(?: from (?:the|your) deck)? and sent to {GY}",
        Happening.SENT_TO_GY,
        origins=frozenset({Zone.DECK}),
        unseen=True,
    ),
    _verb(
        rf"detached from (?:an|your|an? \"_+\") (?:xyz )?monster(?: and sent to {GY})?"
        rf"|detached and sent to {GY}",
        Happening.SENT_TO_GY,
        origins=frozenset({Zone.NONE}),
    ),
    _verb(rf"(?:placed (?:face-up )?(?:in|on)|moved to|attached to) {REST}", Happening.OTHER),
    _verb(r"excavated|revealed|detached", Happening.OTHER),
)

ACTIVE_VERBS = (
    _summon(rf"would be {METHODS}summoned", Happening.WOULD_BE_SUMMONED),
    _verb(r"leaves? the field", Happening.LEAVES),
    _verb(
        r"would be destroyed(?= by (?:a |that |this )?battle(?! or|,))",
        Happening.DESTROYED,
        timing=Timing(windows=frozenset({Window.DURING})),
    ),
    _verb(r"(?:did|does) not destroy <other> by battle", Happening.BATTLES, survives=True),
    phrase(
        rf"leaves? (?P<places>{PLACES})",
        lambda match: {
            "happening": Happening.LEAVES,
            "origins": zones_in(match["places"]),
            "holder": holder_in(match[0]),
        },
    ),
    _verb(
        rf"declares? (?:a direct attack(?: {AGAINST} {PLAYER})?|an attack {AGAINST} {PLAYER} directly)",
        Happening.ATTACK_DECLARED,
        direct=True,
    ),
    _verb(rf"declares? an attack {AGAINST} <other>", Happening.ATTACK_DECLARED),
    _verb(r"declares? (?:an|its) attack", Happening.ATTACK_DECLARED),
    _verb(rf"(?:targets|selects) <other> {AS_TARGET}", Happening.TARGETED_FOR_ATTACK, swap=True),
    _verb(r"becomes (?:(?:an|the) attack target|the target of an attack)", Happening.TARGETED_FOR_ATTACK),
    _verb(
        r"(?:attacks and )?(?:destroys?|destroyed) <other> (?:(?:by|in|as a result of) battle"
        r"(?! or (?!inflict))|by its attack)",
        Happening.DESTROYS_BY_BATTLE,
    ),
    _verb(
        r"(?:attacks|destroys) <other> and (?:destroys it|sends it to the graveyard)"
        r"(?: and sends it to the graveyard)? (?:by|as a result of) battle",
        Happening.DESTROYS_BY_BATTLE,
    ),
    _verb(
        rf"sends <other> to {GY} (?:by|as a result of) battle",
        Happening.DESTROYS_BY_BATTLE,
        ends_in=GRAVEYARD,
    ),
    _verb(r"destroys? <other>", Happening.DESTROYED, swap=True, agent=True),
    _damage(rf"{_INFLICTS} (?:any )?battle damage(?: to {PLAYER})?", Happening.BATTLE_DAMAGE),
    _damage(rf"{_INFLICTS} direct (?:battle )?damage(?: to {PLAYER})?", Happening.BATTLE_DAMAGE, direct=True),
    _damage(
        rf"{_INFLICTS} piercing (?:battle )?damage(?: to {PLAYER})?",
        Happening.BATTLE_DAMAGE,
        role="attacking",
        other=CardFilter(positions=frozenset({Position.DEFENSE})),
    ),
    _damage(rf"would inflict battle damage(?: to {PLAYER})?", Happening.WOULD_TAKE_BATTLE_DAMAGE),
    _damage(rf"{_INFLICTS} damage(?: to {PLAYER})?", Happening.BATTLE_DAMAGE),
    _much_damage(rf"inflicts {_MUCH} (?:battle )?damage(?: to {PLAYER})?", Happening.BATTLE_DAMAGE),
    _verb(
        rf"(?:successfully )?attack(?:s|ed)(?: {PLAYER})? directly",
        Happening.BATTLES,
        role="attacking",
        direct=True,
    ),
    _verb(r"attack(?:s|ed) or (?:is|was) attacked(?: by)? <other>", Happening.BATTLES),
    _verb(r"attack(?:s|ed) or (?:is|was) attacked", Happening.BATTLES),
    _verb(r"(?:attacks?|attacked|is attacking) <other>", Happening.BATTLES, role="attacking"),
    _verb(r"attacks?|attacked|is attacking", Happening.BATTLES, role="attacking"),
    _verb(r"attacks and battles", Happening.BATTLES, role="attacking"),
    _verb(r"was attacked", Happening.BATTLES, role="attacked"),
    _verb(r"(?:battles?|battled|(?:is|are) battling) each other", Happening.BATTLES, mutual=True),
    _verb(r"(?:battles?|battled|is battling)(?: with| against)? <other>", Happening.BATTLES),
    _verb(r"battles?|battled|(?:is|are) battling|(?:is|was) involved in (?:a|the) battle", Happening.BATTLES),
    _verb(r"is attacking or (?:is )?being attacked", Happening.BATTLES),
    _verb(r"is being attacked", Happening.BATTLES, role="attacked"),
    _verb(
        r"returns?(?: from [^,]{1,40}?)? to (?:the|your|its owner's) hand",
        Happening.ADDED_TO_HAND,
        origins=ON_FIELD,
    ),
    _verb(
        r"returns?(?: from [^,]{1,40}?)? to (?:the|your) (?:extra )?deck",
        Happening.RETURNED_TO_DECK,
        origins=ON_FIELD,
    ),
    _verb(r"paid lp to activate its effect", Happening.LP_PAID),
    _verb(r"has an? [\w -]{1,30} counter placed on it", Happening.OTHER),
    _verb(r"becomes set", Happening.SET),
    _verb(r"has left the field", Happening.LEAVES),
    _verb(r"changes control", Happening.CONTROL_CHANGED),
    _verb(r"changes (?:its )?battle position", Happening.POSITION_CHANGED),
    _verb(r"becomes equipped with <other>", Happening.EQUIPPED),
    _verb(r"becomes equipped to <other>", Happening.EQUIPPED, swap=True),
    _verb(rf"moves to {REST}|becomes (?:co-)?linked", Happening.OTHER),
)

# After "you", "your opponent" or "a player".
PLAYER_VERBS = (
    _summon(rf"would {METHODS}summons? <subject>", Happening.WOULD_BE_SUMMONED),
    _summon(rf"(?:successfully )?{METHODS}summons? <subject>", Happening.SUMMONED),
    _summon(rf"(?:successfully )?{METHODS}summons?", Happening.SUMMONED),
    _verb(
        r"(?:would|(?:are|is) about to) take (?:any )?(?:battle )?damage", Happening.WOULD_TAKE_BATTLE_DAMAGE
    ),
    _verb(
        rf"(?:takes?|receives?) (?:any )?(?:battle (?:damage )?or effect )?damage(?: to {PLAYER})?",
        Happening.EFFECT_DAMAGE,
        any_damage=True,
    ),
    _verb(rf"(?:takes?|took|receives?) (?:any )?battle damage(?: to {PLAYER})?", Happening.BATTLE_DAMAGE),
    _verb(r"(?:any )?damage(?= (?:from|by) )", Happening.EFFECT_DAMAGE, any_damage=True),
    _verb(r"takes? effect damage from <by_card>", Happening.EFFECT_DAMAGE),
    _verb(r"takes? effect damage", Happening.EFFECT_DAMAGE),
    _much_damage(rf"takes? {_MUCH} battle damage", Happening.BATTLE_DAMAGE),
    _much_damage(rf"takes? {_MUCH} effect damage", Happening.EFFECT_DAMAGE),
    _much_damage(rf"takes? {_MUCH} (?:battle or effect )?damage", Happening.EFFECT_DAMAGE, any_damage=True),
    _verb(r"(?:gains?|increases? (?:your|their)) (?:lp|life points)", Happening.LP_GAINED),
    _verb(r"pays? (?:lp|life points)", Happening.LP_PAID),
    _verb(r"draws? <subject>", Happening.DRAWN),
    _verb(r"draws?", Happening.DRAWN),
    _verb(r"discards? <subject>", Happening.DISCARDED),
    _verb(r"tributes? <subject>", Happening.TRIBUTED),
    _verb(r"banish(?:es)? <subject>", Happening.BANISHED),
    _verb(r"equips? <other> to this card", Happening.EQUIPPED, subject=THIS_CARD, party=Party.ANY),
    _verb(
        rf"(?:targets?|declares?|selects?|chooses?) <subject> {AS_TARGET}",
        Happening.TARGETED_FOR_ATTACK,
        attacks=True,
    ),
    _verb(r"inflicts? battle damage to your opponent", Happening.BATTLE_DAMAGE, party=Party.OPPONENT),
    _verb(
        r"inflicts? (?:effect )?damage to your opponent",
        Happening.EFFECT_DAMAGE,
        party=Party.OPPONENT,
        any_damage=True,
    ),
    _much_damage(
        rf"(?:would|are about to) take {_MUCH} (?:battle )?damage", Happening.WOULD_TAKE_BATTLE_DAMAGE
    ),
    _verb(r"sets? <subject>", Happening.SET),
    _verb(r"destroys? <subject>", Happening.DESTROYED, agent=True),
    _verb(
        r"moves? <subject> out of your gy", Happening.LEAVES, origins=GRAVEYARD, agent=True, holder=Party.YOU
    ),
    _verb(r"moves? <subject> out of (?:either|the) gy", Happening.LEAVES, origins=GRAVEYARD, agent=True),
    _verb(r"flips? <subject> face-up", Happening.FLIPPED, agent=True),
    _verb(r"sends? <subject>", Happening.SENT_TO_GY),
    _verb(r"adds? <subject>", Happening.ADDED_TO_HAND),
    _verb(
        rf"declares? a direct attack(?: {AGAINST} {PLAYER})?|attacks?(?: {PLAYER})? directly",
        Happening.ATTACK_DECLARED,
        direct=True,
        attacks=True,
    ),
    _verb(rf"(?:declares? an attack {AGAINST}|attacks?) <other>", Happening.ATTACK_DECLARED, attacks=True),
    _verb(
        r"negates? (?:an|a monster's|an opponent's monster's) attack", Happening.ATTACK_NEGATED, agent=True
    ),
    _verb(
        r"declares? a second direct attack", Happening.ATTACK_DECLARED, direct=True, attacks=True, unseen=True
    ),
    _verb(r"declares? an attack with <subject>", Happening.ATTACK_DECLARED, attacks=True),
    _verb(r"declares? an attack|attacks?", Happening.ATTACK_DECLARED, attacks=True),
    _verb(rf"(?:excavates?|rolls?|toss(?:es)?|reveals?|shuffles?) {REST}", Happening.OTHER),
)

# Whole events whose grammatical subject is not a card.
IMPERSONAL_EVENTS = (
    _verb(
        r"an attack is declared (?:involving|between) (?:2|two) <subject>",
        Happening.ATTACK_DECLARED,
        mutual=True,
    ),
    _verb(
        r"(?:an attack is declared|a monster declares an attack) (?:involving|that involves) <subject>",
        Happening.ATTACK_DECLARED,
        either=True,
    ),
    _verb(rf"an attack is declared {AGAINST} <other>", Happening.ATTACK_DECLARED),
    phrase(
        rf"(?:you {METHODS}summon(?:ed)?(?: a monster)?|a monster is {METHODS}summoned) "
        r"(?:using|by tributing) this card"
        rf"(?: as {METHODS}material)?",
        lambda match: {
            "happening": Happening.USED_AS_MATERIAL,
            "subject": THIS_CARD,
            "methods": methods_in(match),
        },
    ),
    _verb(
        rf"your opponent negates {REST}(?:, or the activation of a card or effect)?",
        Happening.LINK_NEGATED,
        unseen=True,
    ),
    _verb(r"(?:damage calculation is performed|a battle occurs) involving <subject>", Happening.BATTLES),
    _verb(r"an attack is declared", Happening.ATTACK_DECLARED),
    _verb(r"a direct attack is declared", Happening.ATTACK_DECLARED, direct=True),
    _verb(r"(?:an|a monster's) attack is negated", Happening.ATTACK_NEGATED),
    _verb(r"<subject>'s attack is negated", Happening.ATTACK_NEGATED),
    _verb(r"the battle position of <subject> (?:is changed|changes)", Happening.POSITION_CHANGED),
    _verb(r"<subject>'s battle position (?:is changed|changes)", Happening.POSITION_CHANGED),
    _verb(
        r"(?:the )?control of <subject> (?:changes|is changed|is switched|switches|shifts)"
        r"(?: to your opponent| to you)?",
        Happening.CONTROL_CHANGED,
    ),
    _verb(
        r"(?:an? )?(?:the last )?(?:xyz )?material(?:\(s\)|s)? (?:is|are) detached from <subject>",
        Happening.DETACHED,
    ),
    _damage(rf"battle damage is inflicted(?: to {PLAYER})?", Happening.BATTLE_DAMAGE),
    _damage(rf"effect damage is inflicted(?: to {PLAYER})?", Happening.EFFECT_DAMAGE),
    _verb(
        r"(?:an?|the last|the \d\w\w|\d) [\w -]{0,24}counter(?:\(s\)|s)? (?:is|are) "
        r"(?:placed|removed)[^,]{0,80}",
        Happening.OTHER,
    ),
)
