"""Changes to battle damage."""

import re

from msgspec.structs import replace

from app.effects.action import Modifier
from app.effects.condition import Compare, Exists
from app.effects.lasting import Lasting
from app.effects.response import Deed
from app.effects.selection import Amount, CardFilter, Mark, Measure, Ref, Relation
from app.effects.terms import Party
from app.effects.verb import Verb
from app.reader.lasting.clause import OF_CARDS, OF_PLAYER, PLAYER, PLAYERS, WHOLE, Modifiers, Setting
from app.reader.lasting.filters import marked
from app.reader.lasting.sources import read_sources
from app.reader.lasting.table import Phrase, Table, need
from app.reader.nouns.filters import ANY_CARD, MONSTERS

_PIERCING = r"(?P<double>doubled? )?piercing(?: battle)? damage(?: to your opponent(?:'s life points)?)?"
_DEFENDER = r"a defense position monster(?: your opponent controls)?"


def _piercing(phrase: Phrase, cards: CardFilter) -> Modifiers:
    return (Modifier(Lasting.DOUBLE_PIERCING if phrase["double"] else Lasting.PIERCING, cards),)


@OF_CARDS.rule(rf"(?:inflicts?|can inflict) {_PIERCING}(?: (?:if|when) (?:it|they) attacks? {_DEFENDER})?")
def _inflicts_piercing(phrase: Phrase, cards: CardFilter) -> Modifiers:
    return _piercing(phrase, cards)


@WHOLE.rule(
    rf"(?:it )?inflicts? {_PIERCING}",
    r"inflict the difference as battle damage to your opponent(?:'s life points)?",
)
def _pierces(phrase: Phrase, setting: Setting) -> Modifiers:
    return _piercing(phrase, need(setting.battle).monster)


@WHOLE.rule(
    rf"(?:during battle between (?P<cards>.+?) and|(?:when|if) (?P<attacker>.+?) attacks) {_DEFENDER}"
    r" (?:whose def is (?:lower|less) than|with (?:a )?def (?:lower|less) than) [^,]+, inflict the"
    r" difference as battle damage to your opponent(?:'s life points)?",
    r"(?:when|if) (?P<cards>.+?) attacks with an atk that is higher than the def of "
    r"(?:a|your opponent's) defense position monster,"
    r" inflict the difference as battle damage to your opponent(?:'s life points)?",
)
def _pierces_in_old_words(phrase: Phrase, _setting: Setting) -> Modifiers:
    return _piercing(phrase, phrase.cards("cards" if phrase["cards"] else "attacker"))


# Which damage is meant. The result is a modifier whose kind is yet to be set.
_DAMAGE: Table[[], Modifier] = Table()
_ORIGINS: Table[[], Modifier] = Table()
_ANY_BATTLE = Modifier(Lasting.OTHER)
_KIND = (
    r"(?:(?:any|all|the|that) )?(?:further )?(?P<kind>battle or effect |battle and effect |battle "
    r"|effect )?damage"
)


@_ORIGINS.rule(r"|(?:from|in|during|for) (?:that|this|the) (?:battle|attack)|(?:from|by) (?:a )?battles?")
def _any_battle(_phrase: Phrase) -> Modifier:
    return _ANY_BATTLE


@_ORIGINS.rule(
    r"(?:from|in|by|during) (?:an? |any |that |the |each )?(?:battles?|attacks?) (?:involving|with|on) "
    r"(?P<cards>.+)",
    r"involving (?P<cards>.+)",
    r"(?:from|by) (?P<cards>.+?)(?:'s|') battles?",
    r"(?:when|if) (?P<cards>.+?) battles",
)
def _involving(phrase: Phrase) -> Modifier:
    if phrase.words("cards") == "2 monsters":
        return Modifier(Lasting.OTHER, marked(ANY_CARD, Mark.BEING_ATTACKED))
    attacked = (Mark.BEING_ATTACKED,) if re.search(r"\battacks? on ", phrase.text.words) else ()
    return Modifier(Lasting.OTHER, marked(phrase.cards("cards"), *attacked))


@_ORIGINS.rule(r"(?:from|by) (?:its|(?P<cards>.+?)(?:'s|')) (?P<direct>direct )?attacks?")
def _attacks_of(phrase: Phrase) -> Modifier:
    cards = phrase.cards_if_any("cards") or phrase.scope.it
    return Modifier(
        Lasting.OTHER, marked(cards, Mark.ATTACKING_DIRECTLY if phrase["direct"] else Mark.ATTACKING)
    )


@_ORIGINS.rule(
    r"(?:from|by) (?:a |that )?direct attacks?|by attacking (?:your opponent(?:'s life points)? )?directly"
)
def _direct(_phrase: Phrase) -> Modifier:
    return Modifier(Lasting.OTHER, marked(ANY_CARD, Mark.ATTACKING_DIRECTLY))


@_ORIGINS.rule(r"(?:from|by) (?P<cards>.+)")
def _from_cards(phrase: Phrase) -> Modifier:
    return Modifier(Lasting.OTHER, phrase.cards("cards"))


def _origin(phrase: Phrase) -> Modifier | None:
    """None for damage that no battle gives."""
    origin = phrase["origin"]
    if phrase.words("kind") == "effect":
        return None
    if (
        "effect" in origin.words
        and not phrase["kind"]
        and read_sources(origin.cut(origin.words.find(" ") + 1), phrase.scope)
    ):
        return None
    return need(_ORIGINS.read(origin, phrase.scope))


_EFFECT_DAMAGE = Modifier(Lasting.EFFECT_DAMAGE)
_VICTIM = rf"(?P<player>{PLAYER})(?:'s (?:life points|lp))?"


@_DAMAGE.rule(
    rf"{_KIND} (?:that )?(?:a player|(?P<player>{PLAYER})) (?:takes?|would take|would have taken"
    r"|receives?)(?: (?P<origin>.+))?",
    rf"{_KIND} (?:(?:inflicted|dealt) )?to {_VICTIM}(?: (?P<origin>.+))?",
    rf"{_KIND}(?: inflicted| taken)?(?: (?P<origin>(?:from|by|in|involving) .+))?",
)
def _taken(phrase: Phrase) -> Modifier:
    party = PLAYERS.get(phrase.words("player"), Party.ANY)
    damage = replace(_origin(phrase) or _EFFECT_DAMAGE, party=party)
    if "equipped" in phrase.words("player"):
        return replace(damage, cards=damage.cards or CardFilter(ref=Ref.EQUIPPED))
    return damage


@_DAMAGE.rule(
    rf"{_KIND} to the controller of (?P<cards>.+?)(?: from (?:a )?battles? involving that monster)?"
)
def _to_controller(phrase: Phrase) -> Modifier:
    return Modifier(Lasting.OTHER, phrase.cards("cards"), Party.CONTROLLER)


@_DAMAGE.rule(
    rf"{_KIND} (?:that )?(?P<cards>.+?) (?:inflicts?|would inflict)(?: to {_VICTIM})?(?: (?P<origin>.+))?",
    rf"{_KIND} (?:inflicted )?(?:by|from) (?P<cards>.+?) to {_VICTIM}",
)
def _inflicted(phrase: Phrase) -> Modifier:
    cards, origin = phrase.cards("cards"), _origin(phrase)
    if origin and origin.cards and origin.cards.marks:
        cards = marked(cards, *origin.cards.marks)
    elif origin and origin.cards:
        return Modifier(Lasting.OTHER, cards, Party.OPPONENT, against=origin.cards)
    return Modifier(Lasting.OTHER, cards, PLAYERS.get(phrase.words("player"), Party.OPPONENT))


def _as(kind: Lasting, damage: Modifier, amount: Amount | None = None) -> Modifiers:
    return (damage if damage.kind is Lasting.EFFECT_DAMAGE else replace(damage, kind=kind, amount=amount),)


def _damage(phrase: Phrase) -> Modifier:
    return need(_DAMAGE.read(phrase["damage"], phrase.scope))


_WAYS = {"hal": Lasting.HALF_DAMAGE, "dou": Lasting.DOUBLE_DAMAGE, "no": Lasting.NO_BATTLE_DAMAGE}


@WHOLE.rule(
    r"(?P<damage>.*damage.*?),? (?:is|are|becomes?) (?:(?P<way>halved|doubled)|(?:reduced to )?"
    r"(?P<value>\d+))",
    r"(?P<way>halve|double) (?P<damage>.*damage.*)",
    r"(?:reduce|make) (?P<damage>.*damage.*?) (?:to )?(?P<value>0)",
)
def _damage_becomes(phrase: Phrase, _setting: Setting) -> Modifiers:
    if value := phrase.number("value"):
        return _as(Lasting.FIXED_DAMAGE, _damage(phrase), Amount(value))
    return _as(_WAYS[phrase.words("way")[:3] or "no"], _damage(phrase))


@WHOLE.rule(r"(?P<damage>(?:the|any|all) battle damage.*?) (?:is|becomes) (?:equal to )?(?P<amount>\D.*)")
def _damage_equals(phrase: Phrase, _setting: Setting) -> Modifiers:
    return _as(Lasting.FIXED_DAMAGE, _damage(phrase), phrase.amount("amount"))


@WHOLE.rule(r"the player with the (?P<end>lowest|highest) (?:lp|life points) (?P<said>takes .+)")
def _by_life_points(phrase: Phrase, _setting: Setting) -> Modifiers:
    relation = Relation.LESS if phrase.words("end") == "lowest" else Relation.MORE
    yours, theirs = (Amount(measure=Measure.LP, party=party) for party in (Party.YOU, Party.OPPONENT))
    return tuple(
        replace(it, conditions=(Compare(own, relation, other),))
        for own, other in ((yours, theirs), (theirs, yours))
        for it in need(OF_PLAYER.read(phrase["said"], phrase.scope, own.party))
    )


@WHOLE.rule(r"(?P<damage>any battle damage.+?) inflicts equal effect damage to your opponent")
def _echoed_as_effect_damage(phrase: Phrase, _setting: Setting) -> Modifiers:
    return (Modifier(Lasting.RECURRING, _damage(phrase).cards, deeds=(Deed(Verb.DAMAGE),)),)


@OF_PLAYER.rule(
    rf"(?:takes? (?P<way>no|half|double)|(?:do|does|will) not take|cannot take) {_KIND}(?: (?P<origin>.+))?"
)
def _takes(phrase: Phrase, party: Party) -> Modifiers:
    return _as(
        _WAYS[phrase.words("way")[:3] or "no"], replace(_origin(phrase) or _EFFECT_DAMAGE, party=party)
    )


@OF_CARDS.rule(
    rf"(?:inflicts? (?P<way>no|half|double)d?|cannot inflict|do(?:es)? not inflict) {_KIND}"
    r"(?: to your opponent)?"
)
def _inflicts(phrase: Phrase, cards: CardFilter) -> Modifiers:
    return (Modifier(_WAYS[phrase.words("way")[:3] or "no"], cards, Party.OPPONENT),)


@OF_PLAYER.rule(
    r"(?P<also>also )?takes? (?P<damage>.*damage.*?)(?:,? (?P<instead>instead)|,? as well|,? too)?"
)
def _takes_instead(phrase: Phrase, party: Party) -> Modifiers:
    damage = _damage(phrase)
    if phrase["instead"] or ("would have taken" in phrase.text.words and not phrase["also"]):
        other = Party.YOU if party is Party.OPPONENT else Party.OPPONENT
        return _as(Lasting.DAMAGE_INSTEAD, replace(damage, party=other))
    if party is Party.ANY and damage.party is Party.ANY:
        return _as(Lasting.BOTH_TAKE_DAMAGE, damage)
    need(phrase.words("also") or re.search(r"(?:as well|too)$", phrase.text.words))
    return _as(
        Lasting.DAMAGE_TOO, replace(damage, party=Party.YOU if party is Party.OPPONENT else Party.OPPONENT)
    )


@WHOLE.rule(
    r"(?P<damage>.*damage.*?) is (?P<also>also )?(?:inflicted to|taken by) your opponent(?: instead)?"
)
def _inflicted_instead(phrase: Phrase, _setting: Setting) -> Modifiers:
    kind = Lasting.DAMAGE_TOO if phrase["also"] else Lasting.DAMAGE_INSTEAD
    return _as(kind, replace(_damage(phrase), party=Party.YOU))


@WHOLE.rule(
    r"(?:when|if) (?:it|they|this card) (?:do(?:es)? so(?: using this effect)?|uses? this effect"
    r"|attacks? (?:directly )?(?:using|with|by) this effect), (?P<change>.*damage.*)"
)
def _on_that_direct_attack(phrase: Phrase, setting: Setting) -> Modifiers:
    """The price of a granted direct attack is paid only if the attack needed the effect."""
    attacker = marked(phrase.scope.it, Mark.ATTACKING_DIRECTLY)
    guarded = Exists(replace(MONSTERS, party=Party.OPPONENT))
    changes = need(WHOLE.read(phrase["change"], phrase.scope, setting))
    return tuple(replace(it, cards=attacker, party=Party.OPPONENT, conditions=(guarded,)) for it in changes)


@OF_PLAYER.rule(
    r"(?:do not take|take no|never take) (?:any )?(?:battle )?damage (?:if the amount is|that is) "
    r"(?:less than or equal to) (?P<amount>.+)"
)
def _up_to(phrase: Phrase, party: Party) -> Modifiers:
    return (Modifier(Lasting.NO_DAMAGE_UP_TO, party=party, amount=phrase.amount("amount")),)


@OF_PLAYER.rule(r"can (?P<change>(?:halve|reduce) .*damage.*)")
def _may_soften(phrase: Phrase, _party: Party) -> Modifiers:
    return tuple(
        replace(it, optional=True) for it in need(WHOLE.read(phrase["change"], phrase.scope, Setting()))
    )


@WHOLE.rule(r"if (?P<player>you) would take (?:battle or effect |battle )?damage, you take no damage")
def _spared_damage(_phrase: Phrase, _setting: Setting) -> Modifiers:
    return (Modifier(Lasting.NO_BATTLE_DAMAGE, party=Party.YOU),)


@WHOLE.rule(
    r"if (?P<cards>.+?) (?:inflicts|would inflict) battle damage to your opponent, th(?:e|at) "
    r"(?:battle )?damage (?:is (?P<way>halved|doubled)|becomes (?P<value>\d+))"
)
def _if_inflicted(phrase: Phrase, _setting: Setting) -> Modifiers:
    kind = _WAYS[phrase.words("way")[:3]] if phrase["way"] else Lasting.FIXED_DAMAGE
    amount = Amount(phrase.number("value")) if phrase["value"] else None
    return (Modifier(kind, phrase.cards("cards"), Party.OPPONENT, amount=amount),)


@WHOLE.rule(
    r"(?:each time|if) you would take (?P<damage>(?:battle )?damage[^,]*), (?:you )?gain that"
    r" (?:amount of|much) (?:lp|life points) instead"
)
def _healed_instead(phrase: Phrase, _setting: Setting) -> Modifiers:
    return _as(Lasting.NO_BATTLE_DAMAGE, replace(_damage(phrase), party=Party.YOU))
