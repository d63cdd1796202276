"""Protection from destruction, targeting and effects, and what happens instead of a move."""

import dataclasses
import re

from msgspec.structs import replace

from app.effects.action import Modifier
from app.effects.lasting import Lasting
from app.effects.response import Deed
from app.effects.selection import THIS_CARD, CardFilter, Mark, Ref
from app.effects.terms import Party, Zone
from app.effects.verb import Verb
from app.reader.lasting.clause import OF_CARDS, OF_PLAYER, WHOLE, Modifiers, Setting
from app.reader.lasting.filters import excepting, marked, read_affected
from app.reader.lasting.sources import Source, read_sources, sources
from app.reader.lasting.states import during
from app.reader.lasting.table import NotUnderstoodError, Phrase, joined, need
from app.reader.nouns.filters import ANY_CARD
from app.reader.phrases.nouns import read_filter
from app.reader.scope import Scope
from app.reader.text import Text

_BATTLE = re.compile(
    r"(?:(?:by|in|as a result of) )?(?:(?P<that>that|this) |a )?battles?(?: with (?P<foe>.+?))?"
    r"(?:,? except (?:by battle )?with (?P<spared>.+))?"
)
_THEN_EFFECTS = re.compile(r",? (?:or|and|nor) (?:by )?")


def _against(source: Source) -> CardFilter | None:
    cards = replace(source.cards, unseen=True) if source.targets else source.cards
    return None if cards == ANY_CARD else cards


def shield(kind: Lasting, cards: CardFilter, origins: tuple[Source, ...]) -> Modifiers:
    return tuple(
        Modifier(
            kind,
            cards,
            against=_against(it),
            activated_only=it.activated_only,
            untargeted_only=it.untargeting,
        )
        for it in origins
    )


def _from_battle(cards: CardFilter, cause: Text, scope: Scope) -> Modifier | None:
    if not (battle := _BATTLE.fullmatch(cause.words)):
        return None
    if cards.ref is Ref.THIS:
        scope = dataclasses.replace(scope, it=THIS_CARD, that=THIS_CARD)
    elif re.search(r"with the same \w+$", cause.words):
        scope = dataclasses.replace(scope, that=CardFilter(ref=Ref.AFFECTED))
    foe, spared = (
        read_filter(cause.group(battle, part), scope) if battle[part] else None for part in ("foe", "spared")
    )
    if (battle["foe"] and not foe) or (battle["spared"] and not spared):
        return None
    against = excepting(foe or ANY_CARD, spared) if foe or spared else None
    return Modifier(Lasting.BATTLE_INDESTRUCTIBLE, cards, against=against)


def indestructible(cards: CardFilter, cause: Text, scope: Scope) -> Modifiers:
    """What follows "cannot be destroyed": "by battle or your opponent's card effects"."""
    if not cause:
        return (
            Modifier(Lasting.BATTLE_INDESTRUCTIBLE, cards),
            Modifier(Lasting.EFFECT_INDESTRUCTIBLE, cards),
        )
    if battle := _from_battle(cards, cause, scope):
        return (battle,)
    for join in _THEN_EFFECTS.finditer(cause.words):
        first, second = cause.cut(0, join.start()), cause.cut(join.end())
        for fight, rest in ((first, second), (second, first.cut(len("by ")))):
            if (battle := _from_battle(cards, fight, scope)) and (effects := read_sources(rest, scope)):
                return (battle, *shield(Lasting.EFFECT_INDESTRUCTIBLE, cards, effects))
    if not cause.words.startswith("by "):
        raise NotUnderstoodError
    return shield(Lasting.EFFECT_INDESTRUCTIBLE, cards, need(read_sources(cause.cut(len("by ")), scope)))


@OF_CARDS.rule(r"(?:cannot be|is not|are not) destroyed(?: (?P<cause>(?:by|in|as a result of) .+))?")
def _not_destroyed(phrase: Phrase, cards: CardFilter) -> Modifiers:
    return indestructible(cards, phrase["cause"], phrase.scope)


@WHOLE.rule(r"neither(?: monster| card)? (?:can be|is) destroyed by (?:that |the )?battle")
def _neither_destroyed(_phrase: Phrase, _setting: Setting) -> Modifiers:
    return (Modifier(Lasting.BATTLE_INDESTRUCTIBLE, marked(ANY_CARD, Mark.BATTLING)),)


_WOULD_BE_DESTROYED = (
    r"(?P<cards>.+?) (?:would be|is) destroyed(?P<cause> (?:by|in|as a result of) .+?)?"
    r"(?P<time> during the \w+ phase)?"
)


@WHOLE.rule(
    rf"(?:the (?:first|next) (?:two |\d )?times?|if) {_WOULD_BE_DESTROYED}(?: (?:each|this) turn)?, "
    r"(?:it is|they are) not(?: destroyed)?",
    r"the first time (?P<cards>.+?) would be destroyed each turn, (?P<cause>by .+?), it is not destroyed",
    r"the first (?P<cards>.+?) that would be destroyed (?P<cause>by .+?)(?: each turn)?,? is not destroyed",
)
def _spared_once(phrase: Phrase, _setting: Setting) -> Modifiers:
    once = not phrase.text.words.startswith("if")
    return tuple(
        replace(it, limited=once)
        for it in indestructible(phrase.cards("cards"), phrase["cause"], phrase.scope)
    )


_SUBSTITUTES = {
    "destroy": Verb.DESTROY,
    "banish": Verb.BANISH,
    "send": Verb.SEND,
    "discard": Verb.DISCARD,
    "tribute": Verb.TRIBUTE,
    "detach": Verb.DETACH,
    "remove": Verb.REMOVE_COUNTER,
    "pay": Verb.PAY_LP,
    "shuffle": Verb.RETURN_TO_DECK,
    "return": Verb.ADD_TO_HAND,
}


@WHOLE.rule(
    rf"(?:if|when|each time) {_WOULD_BE_DESTROYED}(?:,? (?:while|and) this card is [^,]+)?, "
    r"(?P<can>you can )?"
    r"(?P<price>.+?),? instead(?: of (?:destroying )?(?:1 of )?(?:it|th(?:at|ose|is) \w+(?:\(s\))?|1 [^,]+))?"
)
def _substitute(phrase: Phrase, _setting: Setting) -> Modifiers:
    price = phrase["price"]
    first, _, rest = price.words.partition(" ")
    paid_with = re.match(r"this card\b", rest) or price.words.startswith("this card is destroyed")
    verb = (
        Verb.DESTROY
        if price.words.startswith("this card is destroyed")
        else _SUBSTITUTES.get(first, Verb.OTHER)
    )
    if paid_with:
        origin = re.search(r"(?:from|in) (?:your|the) (hand|gy|graveyard)", phrase.text.words)
        zones = frozenset({Zone.HAND if origin[1] == "hand" else Zone.GRAVEYARD} if origin else ())
        payment: CardFilter | None = replace(THIS_CARD, zones=zones)
    else:
        payment = read_filter(price.cut(len(first) + 1), phrase.scope)
    return tuple(
        replace(
            it,
            kind=Lasting.SUBSTITUTE
            if it.kind is Lasting.BATTLE_INDESTRUCTIBLE
            else Lasting.EFFECT_SUBSTITUTE,
            optional=bool(phrase["can"]),
            deeds=(Deed(verb, payment),),
            conditions=(during(phrase.words("time")),) if phrase["time"] else (),
        )
        for it in indestructible(phrase.cards("cards"), phrase["cause"], phrase.scope)
    )


@OF_CARDS.rule(r"(?:(?:is|are|be|becomes?) (?:also )?)?(?:unaffected|not affected) by (?P<effects>.+)")
def _unaffected(phrase: Phrase, cards: CardFilter) -> Modifiers:
    return shield(Lasting.UNAFFECTED, cards, sources(phrase, "effects"))


@OF_CARDS.rule(r"cannot be (?:targeted|the target|designated as a target) (?:by|with|of) (?P<effects>.+)")
def _not_targeted(phrase: Phrase, cards: CardFilter) -> Modifiers:
    return shield(Lasting.UNTARGETABLE, cards, sources(phrase, "effects"))


@OF_CARDS.rule(r"cannot be destroyed,? or banished,? (?P<cause>by .+)")
def _not_destroyed_or_banished(phrase: Phrase, cards: CardFilter) -> Modifiers:
    kept = need(OF_CARDS.read(joined("cannot be banished", phrase["cause"]), phrase.scope, cards))
    return indestructible(cards, phrase["cause"], phrase.scope) + kept


@OF_CARDS.rule(
    r"cannot be targeted by (?P<effects>.+?),? or (?:by )?(?:their monsters' )?attacks",
    r"cannot be targeted for attacks,? or (?:by|with) (?P<effects>.+)",
)
def _not_targeted_at_all(phrase: Phrase, cards: CardFilter) -> Modifiers:
    by_effects = shield(Lasting.UNTARGETABLE, cards, sources(phrase, "effects"))
    return (*by_effects, Modifier(Lasting.CANNOT_BE_ATTACK_TARGET, cards))


@OF_CARDS.rule(r"cannot be targeted(?: by)?,? (?:or|nor) (?:be )?destroyed(?: by,| by|, by) (?P<effects>.+)")
def _not_targeted_or_destroyed(phrase: Phrase, cards: CardFilter) -> Modifiers:
    effects = sources(phrase, "effects")
    return shield(Lasting.UNTARGETABLE, cards, effects) + shield(
        Lasting.EFFECT_INDESTRUCTIBLE, cards, effects
    )


def spared(phrase: Phrase) -> CardFilter | None:
    """The cards after "except", of which "this one" is this card."""
    if phrase.words("spared") in ("its own", "their own"):
        raise NotUnderstoodError
    return THIS_CARD if phrase.words("spared") == "this one" else phrase.cards_if_any("spared")


@OF_PLAYER.rule(
    r"cannot target (?P<destroy>or destroy )?(?P<cards>.+?),? (?:with|by) "
    r"(?P<effects>(?:(?! with ).)*?effects?(?: of .+?)?)(?:, except (?P<spared>.+))?",
    r"cannot target (?P<cards>.+?) with (?P<effects>(?:(?! with ).)*?effects?.*, except .+)",
)
def _cannot_target(phrase: Phrase, party: Party) -> Modifiers:
    effects = tuple(it.narrowed(CardFilter(party=party)) for it in sources(phrase, "effects"))
    cards = excepting(need(read_affected(phrase["cards"], phrase.scope)), spared(phrase))
    kinds = (
        (Lasting.UNTARGETABLE, Lasting.EFFECT_INDESTRUCTIBLE)
        if phrase["destroy"]
        else (Lasting.UNTARGETABLE,)
    )
    return tuple(modifier for kind in kinds for modifier in shield(kind, cards, effects))


_BANISHED = r"(?:banished|removed from play)(?: face-down)?"
_GY = r"(?P<owner>the|your|your opponent's|either player's|their) (?:gys?|graveyards?)"


@WHOLE.rule(
    rf"(?P<cards>.+?) (?:that (?:is |are |would be ))?sent (?P<origin>from .+? )?to {_GY}"
    rf"(?P<late> from .+?)? (?:is|are) {_BANISHED} instead(?:, except (?P<spared>.+))?",
    rf"if (?P<cards>.+?) would be sent (?P<origin>from .+? )?to {_GY}, (?:banish (?:it|them)"
    rf"|(?:it is|they are) {_BANISHED}) instead",
    rf"banish (?P<cards>.+?) (?:that (?:is |are |would be ))?sent (?P<origin>from .+? )?to {_GY} instead",
)
def _banished_instead(phrase: Phrase, _setting: Setting) -> Modifiers:
    origin = phrase["origin"] or phrase["late"]
    cards = need(read_filter(joined(phrase["cards"], origin), phrase.scope))
    if not origin and not cards.zones and not cards.ref and "field" not in phrase.words("cards"):
        cards = replace(cards, zones=frozenset(Zone))
    owner = {"your": Party.YOU, "your opponent's": Party.OPPONENT, "their": Party.OPPONENT}
    cards = excepting(cards, spared(phrase))
    return (Modifier(Lasting.BANISH_INSTEAD, cards, party=owner.get(phrase.words("owner"), Party.ANY)),)


_LEAVES = r"(?:leaves?|would leave|(?:is|are) removed from) the field"


@WHOLE.rule(
    rf"banish (?P<cards>.+?),? (?:when|if) (?:it|they) {_LEAVES}",
    rf"(?:if|when) (?P<cards>.+?) {_LEAVES}, (?:banish it|it is banished|remove it from play)(?: instead)?",
    rf"(?P<cards>.+?) (?:is|are) banished (?:when|if) (?:it|they) {_LEAVES}",
)
def _banished_on_leaving(phrase: Phrase, _setting: Setting) -> Modifiers:
    return (Modifier(Lasting.BANISH_ON_LEAVING, phrase.cards("cards")),)


@WHOLE.rule(
    rf"(?:if|when) (?P<cards>.+?) {_LEAVES}, (?:return|shuffle|place) it (?:to|into|on) [\w' ]*"
    r"(?:deck|hand)(?: instead)?",
    r"(?:return|shuffle|place) (?P<cards>.+?) (?:to|into|on) [\w' ]*(?:deck|hand),? (?:when|if) it"
    rf" {_LEAVES}",
    r"(?P<cards>.+? destroyed by battle(?: with this card)?) (?:is|are) (?:placed on|shuffled into"
    r"|returned to) [\w' ]+ instead of going to the (?:gy|graveyard)",
    r"if (?P<cards>.+?) is destroyed in a monster zone, you can place it face-up in your spell & trap zone"
    r" as a continuous (?:spell|trap)(?: card)?, instead of sending it to the (?:gy|graveyard)",
)
def _goes_elsewhere(phrase: Phrase, _setting: Setting) -> Modifiers:
    optional = "you can" in phrase.text.words
    zone = Zone.SPELL_TRAP if optional else Zone.DECK if "deck" in phrase.text.words else Zone.HAND
    cards = phrase.cards("cards")
    if "destroyed by battle" in phrase.words("cards"):
        cards = replace(marked(cards, Mark.DESTROYED_BY_BATTLE), unseen=False)
        cards = marked(cards, Mark.BATTLING_THIS) if "this card" in phrase.words("cards") else cards
    return (
        Modifier(
            Lasting.GOES_ELSEWHERE, cards, traits=CardFilter(zones=frozenset({zone})), optional=optional
        ),
    )


@OF_CARDS.rule(r"(?P<said>.+), unless (?:they|it) targets? (?:this card|it)")
def _unless_targeted(phrase: Phrase, cards: CardFilter) -> Modifiers:
    modifiers = need(OF_CARDS.read(phrase["said"], phrase.scope, cards))
    return tuple(replace(it, untargeted_only=True) for it in modifiers)


@WHOLE.rule(
    r"banish (?P<cards>.+?) (?:that is )?destroyed by battle with (?P<victor>.+?)(?: instead)?",
    r"(?P<cards>.+?) (?:that (?:is|are) )?destroyed by (?:battle with )?(?P<victor>.+?)"
    rf"(?: (?:by|in|as a result of) battle)? (?:is|are) {_BANISHED}(?: instead.*)?",
    rf"(?P<cards>.+?) (?:that )?(?P<victor>this card) destroys by battle (?:is|are) {_BANISHED}"
    r"(?: instead.*)?",
)
def _banishes_losers(phrase: Phrase, _setting: Setting) -> Modifiers:
    victor = phrase.cards("victor")
    loser = replace(marked(phrase.cards("cards"), Mark.DESTROYED_BY_BATTLE), other=victor.ref is Ref.THIS)
    return (Modifier(Lasting.BANISH_INSTEAD, loser, against=victor),)


@WHOLE.rule(
    r"if this (?:\w+ summoned )?card(?:, [\w ]+,)? is used (?:as \w+ material|for an? \w+ summon), "
    r"(?:banish it|remove it from play)"
)
def _banished_as_material(_phrase: Phrase, _setting: Setting) -> Modifiers:
    return (Modifier(Lasting.BANISH_ON_LEAVING, replace(THIS_CARD, unseen=True)),)


@OF_CARDS.rule(r"cannot destroy (?P<foes>.+?) by battle")
def _cannot_destroy(phrase: Phrase, cards: CardFilter) -> Modifiers:
    return (Modifier(Lasting.BATTLE_INDESTRUCTIBLE, phrase.cards("foes"), against=cards),)


@OF_PLAYER.rule(
    r"cannot target (?P<cards>.+?),? (?:for (?:an )?attacks?,? or with (?P<effects>.+?)"
    r"|with (?P<first>.+?),? or for attacks)(?:, except (?P<spared>.+))?"
)
def _cannot_target_at_all(phrase: Phrase, party: Party) -> Modifiers:
    cards = excepting(phrase.cards("cards"), spared(phrase))
    effects = tuple(
        it.narrowed(CardFilter(party=party))
        for it in sources(phrase, "effects" if phrase["effects"] else "first")
    )
    chosen = Modifier(Lasting.CANNOT_BE_ATTACK_TARGET, cards, party, against=CardFilter(party=party))
    return (*shield(Lasting.UNTARGETABLE, cards, effects), chosen)


@OF_CARDS.rule(r"cannot be destroyed,? except by battle")
def _only_by_battle(_phrase: Phrase, cards: CardFilter) -> Modifiers:
    return (Modifier(Lasting.EFFECT_INDESTRUCTIBLE, cards),)


@WHOLE.rule(
    r"if (?P<cards>this card) is destroyed by battle, banish it instead of sending it to the (?:gy|graveyard)"
)
def _banished_if_beaten(phrase: Phrase, _setting: Setting) -> Modifiers:
    return (Modifier(Lasting.BANISH_INSTEAD, marked(phrase.cards("cards"), Mark.DESTROYED_BY_BATTLE)),)
