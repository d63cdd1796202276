"""The verbs of triggers, and the phrases that qualify them. Teach a new trigger wording here."""

import re

from app.cards.model import CardKind
from app.effects.selection import THIS_CARD, CardFilter
from app.effects.terms import ON_FIELD, Party, SummonMethod, Zone
from app.effects.trigger import Cause, Happening
from app.reader.opening.grammar import Fields, Phrase, phrase
from app.reader.opening.places import EVERYWHERE, PLACES, holder_in, zones_in

_METHOD = "(?:" + "|".join(SummonMethod) + ")"
_METHODS = rf"(?:{_METHOD}(?: summon(?:ed|s)?)?(?:,? (?:and/)?or |, |/)){{0,6}}(?:{_METHOD} )?"
_METHOD_WORD = re.compile(_METHOD)
_GY = r"(?:the|your|a|their|its owner's|your opponent's|either|either player's) (?:gy|graveyard)(?:\(s\)|s)?"
_PLAYER = r"(?:you|your opponent|a player|either player|them|its controller)(?:'s life points|r life points)?"
_EFFECT = r"(?:(?:an?|the) )?(?:activated )?(?:card(?:'s)? )?effects?(?:\(s\))?"
_REST = r"(?:(?! while | and this | during | if )[^,]){1,100}"  # words that no situation could show
_THEIR = r"(?:an opponent's|your opponent's|the opponent's|their|opponent's)"

BATTLE = frozenset({Cause.BATTLE})
EFFECT = frozenset({Cause.EFFECT})
COST = frozenset({Cause.COST})
MATERIAL = frozenset({Cause.MATERIAL})
GRAVEYARD = frozenset({Zone.GRAVEYARD})
UNSEEN: Fields = {"unseen": True}


def _methods(match: re.Match[str]) -> frozenset[SummonMethod]:
    return frozenset(SummonMethod(word) for word in _METHOD_WORD.findall(match[0]))


def _verb(words: str, happening: Happening, **fields: object) -> Phrase:
    return phrase(words, {"happening": happening, **fields})


def _summon(words: str, happening: Happening) -> Phrase:
    return phrase(words, lambda match: {"happening": happening, "methods": _methods(match)})


def _damage(words: str, happening: Happening, **fields: object) -> Phrase:
    return phrase(words, lambda match: {"happening": happening, "party": _victim(match[0]), **fields})


def _victim(words: str) -> Party:
    if "opponent" in words or words.endswith("them"):
        return Party.OPPONENT
    return Party.YOU if "to you" in words else Party.ANY


def _material(match: re.Match[str]) -> Fields:
    return {"causes": MATERIAL, "methods": _methods(match)}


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


# After "is" or "are". Besides Trigger's own fields: "role" marks the subject as attacking or
# attacked, "holder" is whose card it is, and "swap" makes the grammatical subject the other card.
PASSIVE_VERBS = (
    _summon(rf"(?:successfully )?{_METHODS}summoned(?: successfully)?", Happening.SUMMONED),
    _verb(r"destroyed", Happening.DESTROYED),
    phrase(
        rf"sent (?:directly )?from (?P<places>{PLACES}) to {_GY}",
        lambda match: {
            "happening": Happening.SENT_TO_GY,
            "origins": zones_in(match["places"]),
            "holder": holder_in(match[0]),
        },
    ),
    phrase(
        rf"sent to {_GY}", lambda match: {"happening": Happening.SENT_TO_GY, "holder": holder_in(match[0])}
    ),
    _verb(r"banished(?: face-up)?|removed from play", Happening.BANISHED),
    _verb(r"tributed|offered as a tribute", Happening.TRIBUTED),
    _verb(r"discarded", Happening.DISCARDED),
    _verb(
        r"flipped face-down|changed to face-down defense position", Happening.POSITION_CHANGED, unseen=True
    ),
    _verb(r"flipped(?: face-up)?|turned face-up", Happening.FLIPPED),
    phrase(
        rf"(?:added|returned)(?: from (?P<places>{PLACES}))? to (?:the|your|their|its owner's|your opponent's|a player's) hand",
        lambda match: {
            "happening": Happening.ADDED_TO_HAND,
            "origins": zones_in(match["places"] or ""),
            "holder": holder_in(match[0]),
        },
    ),
    phrase(
        rf"(?:returned|shuffled|added|placed|sent)(?: face-up)?(?: from (?P<places>{PLACES}))? (?:to|into|on the \w+ of) "
        r"(?:the|your|its owner's) (?:main |extra )?deck(?: face-up)?",
        lambda match: {"happening": Happening.RETURNED_TO_DECK, "origins": zones_in(match["places"] or "")},
    ),
    _verb(r"drawn", Happening.DRAWN),
    _verb(r"removed from the field", Happening.LEAVES),
    phrase(
        rf"used(?: as (?:an? )?{_METHODS}materials?(?: monster)?)?",
        lambda match: {"happening": Happening.USED_AS_MATERIAL, "methods": _methods(match)},
    ),
    _verb(
        r"(?:targeted|selected|chosen|declared) (?:for an attack|as (?:an|the) attack target|as the target of an attack)",
        Happening.TARGETED_FOR_ATTACK,
    ),
    _verb(r"attacked", Happening.BATTLES, role="attacked"),
    _verb(
        r"(?:changed|switched)(?: from (?:face-up |face-down )?(?:attack|defense)(?: position)?)?"
        r" to (?:face-up )?(?:attack|defense) position",
        Happening.POSITION_CHANGED,
    ),
    _verb(r"set", Happening.SET),
    _verb(r"equipped with <other>", Happening.EQUIPPED),
    _verb(r"equipped to <other>", Happening.EQUIPPED, swap=True),
    _verb(
        rf"excavated(?: from (?:the|your) deck)? and sent to {_GY}",
        Happening.SENT_TO_GY,
        origins=frozenset({Zone.DECK}),
        unseen=True,
    ),
    _verb(
        rf"detached from (?:an|your|an? \"_+\") (?:xyz )?monster(?: and sent to {_GY})?|detached and sent to {_GY}",
        Happening.SENT_TO_GY,
        origins=frozenset({Zone.NONE}),
    ),
    _verb(rf"(?:placed (?:face-up )?(?:in|on)|moved to|attached to) {_REST}", Happening.OTHER),
    _verb(r"excavated|revealed|detached", Happening.OTHER),
)

ACTIVE_VERBS = (
    _summon(rf"would be {_METHODS}summoned", Happening.WOULD_BE_SUMMONED),
    _verb(r"leaves? the field", Happening.LEAVES),
    phrase(
        rf"leaves? (?P<places>{PLACES})",
        lambda match: {
            "happening": Happening.LEAVES,
            "origins": zones_in(match["places"]),
            "holder": holder_in(match[0]),
        },
    ),
    _verb(r"declares? a direct attack", Happening.ATTACK_DECLARED, direct=True),
    _verb(r"declares? an attack (?:on|against|targeting|that targets) <other>", Happening.ATTACK_DECLARED),
    _verb(r"declares? (?:an|its) attack", Happening.ATTACK_DECLARED),
    _verb(
        r"(?:targets|selects) <other> (?:for an attack|as (?:an|the|its) attack target)",
        Happening.TARGETED_FOR_ATTACK,
        swap=True,
    ),
    _verb(
        r"(?:attacks and )?(?:destroys?|destroyed) <other> (?:(?:by|in|as a result of) battle(?! or)|by its attack)",
        Happening.DESTROYS_BY_BATTLE,
    ),
    _verb(
        r"(?:attacks|destroys) <other> and (?:destroys it|sends it to the graveyard)(?: and sends it to the graveyard)? (?:by|as a result of) battle",
        Happening.DESTROYS_BY_BATTLE,
    ),
    _verb(
        r"battles <other> and inflicts battle damage to them", Happening.BATTLE_DAMAGE, party=Party.OPPONENT
    ),
    _verb(r"destroys? <other>", Happening.DESTROYED, swap=True, agent=True),
    _damage(
        rf"(?:successfully )?(?:inflicts?|inflicted|does) battle damage(?: to {_PLAYER})?",
        Happening.BATTLE_DAMAGE,
    ),
    _damage(rf"would inflict battle damage(?: to {_PLAYER})?", Happening.WOULD_TAKE_BATTLE_DAMAGE),
    _damage(rf"inflicts? damage(?: to {_PLAYER})?", Happening.BATTLE_DAMAGE),
    _damage(
        rf"inflicts \d+ or (?:more|less) (?:battle )?damage(?: to {_PLAYER})?",
        Happening.BATTLE_DAMAGE,
        unseen=True,
    ),
    _verb(
        rf"(?:successfully )?attack(?:s|ed)(?: {_PLAYER})? directly",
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
    _verb(r"(?:battles?|battled|is battling)(?: with)? <other>", Happening.BATTLES),
    _verb(r"battles?|battled|is battling", Happening.BATTLES),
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
    _verb(r"becomes set", Happening.SET),
    _verb(r"has left the field", Happening.LEAVES),
    _verb(r"changes control", Happening.CONTROL_CHANGED),
    _verb(r"changes (?:its )?battle position", Happening.POSITION_CHANGED),
    _verb(r"becomes equipped with <other>", Happening.EQUIPPED),
    _verb(r"becomes equipped to <other>", Happening.EQUIPPED, swap=True),
    _verb(rf"moves to {_REST}", Happening.OTHER),
)

# After "you", "your opponent" or "a player".
PLAYER_VERBS = (
    _summon(rf"would {_METHODS}summons? <subject>", Happening.WOULD_BE_SUMMONED),
    _summon(rf"(?:successfully )?{_METHODS}summons? <subject>", Happening.SUMMONED),
    _summon(rf"(?:successfully )?{_METHODS}summons?", Happening.SUMMONED),
    _verb(r"would take (?:any )?(?:battle )?damage", Happening.WOULD_TAKE_BATTLE_DAMAGE),
    _verb(
        r"takes? (?:any )?(?:battle or effect )?damage(?: to your life points)?",
        Happening.EFFECT_DAMAGE,
        any_damage=True,
    ),
    _verb(r"(?:takes?|receives?) (?:any )?battle damage", Happening.BATTLE_DAMAGE),
    _verb(r"takes? effect damage", Happening.EFFECT_DAMAGE),
    _verb(r"takes? \d+ or (?:more|less) battle damage", Happening.BATTLE_DAMAGE, unseen=True),
    _verb(
        r"takes? \d+ or (?:more|less) (?:battle or effect )?damage",
        Happening.EFFECT_DAMAGE,
        any_damage=True,
        unseen=True,
    ),
    _verb(r"(?:gains?|increases? (?:your|their)) (?:lp|life points)", Happening.LP_GAINED),
    _verb(r"pays? (?:lp|life points)", Happening.LP_PAID),
    _verb(r"draws? <subject>", Happening.DRAWN),
    _verb(r"draws?", Happening.DRAWN),
    _verb(r"discards? <subject>", Happening.DISCARDED),
    _verb(r"tributes? <subject>", Happening.TRIBUTED),
    _verb(r"banish(?:es)? <subject>", Happening.BANISHED),
    _verb(r"equips? <other> to this card", Happening.EQUIPPED, subject=THIS_CARD, party=Party.ANY),
    _verb(
        r"(?:targets?|declares?) <subject> (?:for an attack|as an attack target)",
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
    _verb(
        r"(?:would|are about to) take \d+ or more battle damage",
        Happening.WOULD_TAKE_BATTLE_DAMAGE,
        unseen=True,
    ),
    _verb(r"sets? <subject>", Happening.SET),
    _verb(r"destroys? <subject>", Happening.DESTROYED, agent=True),
    _verb(r"sends? <subject>", Happening.SENT_TO_GY),
    _verb(r"adds? <subject>", Happening.ADDED_TO_HAND),
    _verb(r"declares? a direct attack", Happening.ATTACK_DECLARED, direct=True, attacks=True),
    _verb(
        r"declares? a second direct attack", Happening.ATTACK_DECLARED, direct=True, attacks=True, unseen=True
    ),
    _verb(r"declares? an attack with <subject>", Happening.ATTACK_DECLARED, attacks=True),
    _verb(r"declares? an attack|attacks?", Happening.ATTACK_DECLARED, attacks=True),
    _verb(rf"(?:excavates?|rolls?|toss(?:es)?|reveals?|shuffles?) {_REST}", Happening.OTHER),
)

# Whole events whose grammatical subject is not a card.
IMPERSONAL_EVENTS = (
    _verb(r"an attack is declared involving <subject>", Happening.ATTACK_DECLARED, either=True),
    phrase(
        rf"(?:you {_METHODS}summon(?:ed)?(?: a monster)?|a monster is {_METHODS}summoned) (?:using|by tributing) this card"
        rf"(?: as {_METHODS}material)?",
        lambda match: {
            "happening": Happening.USED_AS_MATERIAL,
            "subject": THIS_CARD,
            "methods": _methods(match),
        },
    ),
    _verb(
        rf"your opponent negates {_REST}(?:, or the activation of a card or effect)?",
        Happening.LINK_NEGATED,
        unseen=True,
    ),
    _verb(r"damage calculation is performed involving <subject>", Happening.BATTLES),
    _verb(r"an attack is declared", Happening.ATTACK_DECLARED),
    _verb(r"a direct attack is declared", Happening.ATTACK_DECLARED, direct=True),
    _verb(r"(?:an|a monster's) attack is negated", Happening.ATTACK_NEGATED),
    _verb(r"<subject>'s attack is negated", Happening.ATTACK_NEGATED),
    _verb(r"the battle position of <subject> (?:is changed|changes)", Happening.POSITION_CHANGED),
    _verb(r"<subject>'s battle position (?:is changed|changes)", Happening.POSITION_CHANGED),
    _verb(
        r"(?:the )?control of <subject> (?:changes|is changed|switches|shifts)(?: to your opponent| to you)?",
        Happening.CONTROL_CHANGED,
    ),
    _verb(
        r"(?:an? )?(?:the last )?(?:xyz )?material(?:\(s\)|s)? (?:is|are) detached from <subject>",
        Happening.DETACHED,
    ),
    _damage(rf"battle damage is inflicted(?: to {_PLAYER})?", Happening.BATTLE_DAMAGE),
    _damage(rf"effect damage is inflicted(?: to {_PLAYER})?", Happening.EFFECT_DAMAGE),
    _verb(
        r"(?:an?|the last|\d) [\w -]{0,24}counter(?:\(s\)|s)? (?:is|are) (?:placed|removed)[^,]{0,80}",
        Happening.OTHER,
    ),
)

QUALIFIERS = (
    phrase(
        rf"and (?:is )?(?:sent|sends (?:it|them|that monster)) (?:from the field )?to {_GY}",
        {"ends_in": GRAVEYARD},
    ),
    phrase(rf"to {_GY}", {"ends_in": GRAVEYARD}),
    phrase(r"and banished", {"ends_in": frozenset({Zone.BANISHED})}),
    phrase(r"to (?:your|their|the) hand"),
    phrase(r"or by (?:being destroyed by )?battle(?: with their attacking monster)?", {"or_battle": True}),
    phrase(r'except "_+"', UNSEEN),
    phrase(
        r"or (?:main |extra )?deck|for a synchro summon that uses [^,]{1,60}|during the same battle phase",
        UNSEEN,
    ),
    phrase(r"and is still on the field|including (?:by )?drawing(?: it| them)?"),
    phrase(rf"by battle,? or (?:by )?{_THEIR} {_EFFECT}", _or_battle(by=Party.OPPONENT)),
    phrase(r"by battle,? or by (?:its own|this card's) effect", _or_battle(by_card=THIS_CARD)),
    phrase(r"that does not target it|by that battle|in which you took damage", UNSEEN),
    phrase(r"by (?:an? )?(?:card )?effect your opponent controls", {"causes": EFFECT, "by": Party.OPPONENT}),
    phrase(
        r"that is owned by your opponent|whose [^,]{1,100}|\(unless [^()]{1,80}\)|in its same column|with 1 tribute",
        UNSEEN,
    ),
    phrase(r"and is now in the (?:gy|graveyard) or banished", {"ends_in": GRAVEYARD | {Zone.BANISHED}}),
    phrase(r"\(and no other [\w ]{1,50}\)"),
    phrase(rf"because (?:the equipped monster|it was used) {_REST}", _with_its_host),
    phrase(
        r"and this card is sent to (?:the|your) (?:gy|graveyard)(?: as a result)?", {"takes_this_along": True}
    ),
    phrase(r"while equipped(?: to a monster)?", {"origins": frozenset({Zone.SPELL_TRAP})}),
    phrase(r"by (?:a )?battle involving <other>", {"causes": BATTLE, "involving": True}),
    phrase(r"by battle or (?P<kind>spell|trap|monster) effect", {"causes": BATTLE | EFFECT, "unseen": True}),
    phrase(rf"(?:by|from) {_THEIR} (?:monster's )?direct attack", {"direct": True}),
    phrase(
        rf"(?:by|from) (?:{_THEIR}|an?|1) (?:attack|attacking monster)",
        {"causes": BATTLE, "role": "attacked"},
    ),
    phrase(
        rf"(?:by|from) {_THEIR} card effect or their monster's attack",
        {"causes": BATTLE | EFFECT, "by": Party.OPPONENT},
    ),
    phrase(
        r"(?:by|because of) an? (?:spell|trap|spell/trap) card or effect|by spell card or effect",
        {"causes": EFFECT, "unseen": True},
    ),
    phrase(r"by an effect activated by <by_card>", {"causes": EFFECT}),
    phrase(r"to activate (?:its own|that monster's) effect", {"causes": COST}),
    phrase(
        r"outside of (?:either|the|their) draw phase|in (?:your|their) draw phase|\(except by drawing it\)",
        UNSEEN,
    ),
    phrase(
        r"to (?:the|an?|your) (?:extra |main )?monster zone|in face-down defense position|\(and remains face-up\)",
        UNSEEN,
    ),
    phrase(
        rf"(?:by|because of) (?:battle,? or (?:by )?{_EFFECT}|{_EFFECT},? or (?:by )?battle)",
        {"causes": BATTLE | EFFECT},
    ),
    phrase(
        rf"by {_THEIR} (?:attack or {_EFFECT}|{_EFFECT} or attack)",
        {"causes": BATTLE | EFFECT, "by": Party.OPPONENT},
    ),
    phrase(r"\((?:either )?by battle or (?:by )?(?:a )?card effect\)", {"causes": BATTLE | EFFECT}),
    phrase(r"(?:by|in|as a result of) battle with <other>", {"causes": BATTLE}),
    phrase(r"(?:by|in|as a result of) (?:a )?battle", {"causes": BATTLE}),
    phrase(rf"(?:by|because of|due to|with|from) {_EFFECT}", {"causes": EFFECT}),
    phrase(rf"(?:by|because of|due to|from) {_THEIR} {_EFFECT}", {"causes": EFFECT, "by": Party.OPPONENT}),
    phrase(rf"(?:by|because of|with) your (?:own )?{_EFFECT}", {"causes": EFFECT, "by": Party.YOU}),
    phrase(
        rf"(?:by|because of|from) (?:{_THEIR} card|a card in your opponent's possession|your opponent)",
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
        rf"(?:by|because of) {_THEIR} (?:activated )?(?P<kind>monster|spell|trap) effect",
        lambda match: {
            "causes": EFFECT,
            "by": Party.OPPONENT,
            "by_card": CardFilter(kinds=frozenset({CardKind(match["kind"])})),
        },
    ),
    phrase(
        r"(?:by|because of|due to|with|from) <by_card>(?:'s?)? (?:activated )?effects?", {"causes": EFFECT}
    ),
    phrase(
        r"by a direct attack|by attacking directly|from a direct attack|with a direct attack",
        {"direct": True},
    ),
    phrase(
        r"(?:by|from|with) (?:an attack|a battle|attacks|battles) involving <other>",
        {"causes": BATTLE, "involving": True},
    ),
    phrase(r"by attacking <other>", {"role": "attacking"}),
    phrase(r"by attacking", {"role": "attacking"}),
    phrase(r"(?:by|from) <other>'s attack", {"causes": BATTLE, "role": "attacked"}),
    phrase(r"(?:by|with) <by_card>"),
    phrase(rf"as (?:an? |the )?{_METHODS}materials?(?: monster)?", _material),
    phrase(rf"(?:for|in) (?:an?|the|its|their) {_METHODS}summon of <by_card>", _material),
    phrase(rf"(?:for|in) (?:an?|the) {_METHODS}summon", _material),
    phrase(r"for <by_card>"),
    phrase(r"to activate (?:a card or effect|a card|an effect)|as a cost|for a cost", {"causes": COST}),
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
    phrase(r"except by drawing (?:it|them)|except (?:by|for) (?:a |their |your )?normal draw", UNSEEN),
    phrase(r"except by (?:its own|this card's) effect", UNSEEN),
    phrase(r"except by battle", {"causes": frozenset(Cause) - BATTLE}),
    phrase(
        r"(?:to|on) (?:your|your opponent's|their|either player's|either|the) (?:side of the )?field",
        lambda match: {"holder": Party.OPPONENT if "their" in match[0] else holder_in(match[0])},
    ),
    phrase(r"to (?:an?|the|your|their) [\w' ]{0,24}zones?(?:\(s\))? [^,]{0,60}?points? to", UNSEEN),
    phrase(
        r"(?:while )?(?:in its owner's (?:possession|control)|its owner controls it|under its owner's control)"
    ),
    phrase(
        r"(?:while )?face-up(?: on the field)?|in (?:face-up )?(?:attack|defense) position|face-down", UNSEEN
    ),
    phrase(
        r"(?:by )?using (?:[^,]|, (?=\w+,|or \w+ monster)){1,120}|by tributing [^,]{1,80}|this way|in this way|for (?:your|their|a) normal draw",
        UNSEEN,
    ),
    phrase(
        r"\(even if [^()]{1,80}\)|\(and (?:is |was )?(?:now )?in the (?:gy|graveyard)\)|in any way|at the same time"
    ),
)
