"""Who may attack, whom, and how often."""

import re

from msgspec.structs import replace

from app.cards.model import CardKind
from app.effects.action import Modifier
from app.effects.condition import Exists, Only
from app.effects.lasting import Lasting
from app.effects.response import Deed
from app.effects.selection import Amount, CardFilter, Mark, Measure
from app.effects.terms import Party, Position, Zone
from app.effects.verb import Verb
from app.reader.lasting.clause import OF_CARDS, OF_PLAYER, WHOLE, Modifiers, Setting
from app.reader.lasting.filters import excepting, marked
from app.reader.lasting.protection import spared
from app.reader.lasting.states import IN_DEFENSE, read_quality
from app.reader.lasting.table import Phrase, joined, need
from app.reader.phrases.nouns import read_amount, read_filter

MONSTERS = CardFilter(kinds=frozenset({CardKind.MONSTER}), zones=frozenset({Zone.MONSTER}))
_DIRECTLY = r"(?:you |your opponent |your opponent's (?:life points|lp) |your life points )?directly"
_DECLARE = r"declare (?:an attack|attacks|any attacks)"
_EXCEPT = r"(?:,? except (?:for |with )?(?P<spared>.+))?"
_EACH_PHASE = (
    r"(?:,? (?:during|in) (?:each|the same|the|this|that|a|each of your|your) (?:battle phases?|turn)"
    r"| (?:each|per) (?:battle phase|turn))?"
)
_ORDINALS = {"second": 2, "2nd": 2, "third": 3, "3rd": 3, "twice": 2, "thrice": 3, "three times": 3}


def monsters_of(party: Party) -> CardFilter:
    return replace(MONSTERS, party=party)


@OF_CARDS.rule(rf"cannot (?:attack {_DIRECTLY}|(?:declare|make) a direct attack){_EXCEPT}")
def _not_directly(phrase: Phrase, cards: CardFilter) -> Modifiers:
    return (Modifier(Lasting.CANNOT_ATTACK_DIRECTLY, excepting(cards, spared(phrase))),)


@OF_CARDS.rule(rf"cannot (?:(?P<declare>{_DECLARE})|attack){_EXCEPT}")
def _cannot_attack(phrase: Phrase, cards: CardFilter) -> Modifiers:
    kind = Lasting.CANNOT_DECLARE_ATTACK if phrase["declare"] else Lasting.CANNOT_ATTACK
    return (Modifier(kind, excepting(cards, spared(phrase))),)


@OF_CARDS.rule(
    r"cannot (?:target|select|choose) (?P<targets>.+?),? (?:for (?:an )?attacks?|as (?:an |the )?attack"
    rf" targets?){_EXCEPT}",
)
def _cannot_choose(phrase: Phrase, cards: CardFilter) -> Modifiers:
    targets = excepting(phrase.cards("targets"), spared(phrase))
    return (Modifier(Lasting.CANNOT_BE_ATTACK_TARGET, targets, against=cards),)


@OF_CARDS.rule(rf"cannot attack (?P<targets>.+?){_EXCEPT}")
def _cannot_attack_those(phrase: Phrase, cards: CardFilter) -> Modifiers:
    return (
        Modifier(Lasting.CANNOT_ATTACK, cards, against=excepting(phrase.cards("targets"), spared(phrase))),
    )


@OF_CARDS.rule(
    r"cannot be (?:targeted for (?:an )?attacks?|(?:selected|targeted|chosen) as an attack target)"
    r"(?: by (?P<foe>.+))?"
)
def _not_chosen(phrase: Phrase, cards: CardFilter) -> Modifiers:
    return (Modifier(Lasting.CANNOT_BE_ATTACK_TARGET, cards, against=phrase.cards_if_any("foe")),)


@OF_CARDS.rule(r"cannot be attacked(?: by (?P<foe>.+))?")
def _not_attacked(phrase: Phrase, cards: CardFilter) -> Modifiers:
    return (Modifier(Lasting.CANNOT_BE_ATTACKED, cards, against=phrase.cards_if_any("foe")),)


@OF_CARDS.rule(rf"do(?:es)? not prevent (?:your opponent|their monsters) from attacking {_DIRECTLY}")
def _no_bar(_phrase: Phrase, cards: CardFilter) -> Modifiers:
    return (Modifier(Lasting.NO_BAR_TO_DIRECT_ATTACK, cards),)


@OF_CARDS.rule(
    rf"(?:(?:can|may) (?:also |still )?attack|attacks) {_DIRECTLY}(?: even if .+ opponent's side of"
    r" the field)?"
)
def _directly(_phrase: Phrase, cards: CardFilter) -> Modifiers:
    return (Modifier(Lasting.DIRECT_ATTACK, cards),)


@OF_CARDS.rule(rf"can attack {_DIRECTLY} {IN_DEFENSE}")
def _directly_in_defense(_phrase: Phrase, cards: CardFilter) -> Modifiers:
    defending = replace(cards, positions=frozenset({Position.DEFENSE}))
    return (
        Modifier(Lasting.DIRECT_ATTACK, defending),
        Modifier(Lasting.ATTACK_IN_DEFENSE, cards, stats=frozenset({Measure.ATK})),
        Modifier(Lasting.CANNOT_ATTACK, defending, against=MONSTERS),
    )


@OF_CARDS.rule(rf"can attack {_DIRECTLY} if all monsters their opponent controls are (?P<guards>.+)")
def _directly_on_either_side(phrase: Phrase, cards: CardFilter) -> Modifiers:
    guards = need(read_quality(phrase["guards"], phrase.scope))
    return tuple(
        Modifier(
            Lasting.DIRECT_ATTACK, replace(cards, party=own), conditions=(Only(monsters_of(other), guards),)
        )
        for own, other in ((Party.YOU, Party.OPPONENT), (Party.OPPONENT, Party.YOU))
    )


@OF_PLAYER.rule(rf"can only attack {_DIRECTLY} with (?P<cards>.+)")
def _directly_only_with(phrase: Phrase, party: Party) -> Modifiers:
    return (Modifier(Lasting.CANNOT_ATTACK_DIRECTLY, excepting(monsters_of(party), phrase.cards("cards"))),)


@WHOLE.rule(r"apply each (?:card|monster)'s def for damage calculation")
def _both_with_def(_phrase: Phrase, _setting: Setting) -> Modifiers:
    return (Modifier(Lasting.BATTLES_WITH_DEF, marked(MONSTERS, Mark.BATTLING)),)


@OF_CARDS.rule(
    r"can (?:only attack|attack only) (?P<targets>.+)", r"cannot attack, except to attack (?P<targets>.+)"
)
def _only(phrase: Phrase, cards: CardFilter) -> Modifiers:
    return (Modifier(Lasting.CAN_ONLY_ATTACK, cards, against=phrase.cards("targets")),)


@OF_CARDS.rule(
    rf"must attack(?: (?P<targets>.+?))?,? if able{_EACH_PHASE}", r"must attack(?: (?P<targets>.+))?"
)
def _must(phrase: Phrase, cards: CardFilter) -> Modifiers:
    return (Modifier(Lasting.MUST_ATTACK, cards, against=phrase.cards_if_any("targets")),)


@OF_CARDS.rule(
    r"can (?:make|declare) (?:up to (?P<times>\d+)|(?P<exact>\d+)|an? (?P<nth>second|2nd|third|3rd)"
    r"|a second and (?P<last>third)) attacks?"
    rf"(?P<monsters> on (?:an opponent's |a )?monsters?)?(?: in a row)?{_EACH_PHASE}",
    r"(?:can|may) attack (?P<monsters>monsters )?(?:up to )?(?:(?P<nth>twice|thrice|three times)"
    rf"|(?P<times>\d+) times){_EACH_PHASE}",
)
def _several(phrase: Phrase, cards: CardFilter) -> Modifiers:
    times = phrase.number("times") or phrase.number("exact") or _ORDINALS[phrase.words("nth") or "third"]
    against = MONSTERS if phrase["monsters"] else None
    return (Modifier(Lasting.ATTACKS_PER_TURN, cards, against=against, amount=Amount(times)),)


@OF_CARDS.rule(
    r"can (?:attack (?P<monsters>(?:your opponent's )?monsters )?a number of times|make a number of"
    rf" attacks(?P<on> on monsters)?){_EACH_PHASE}(?: this turn)?,? (?:up to|equal to) (?P<times>.+)"
)
def _as_many_as(phrase: Phrase, cards: CardFilter) -> Modifiers:
    against = MONSTERS if phrase["monsters"] or phrase["on"] else None
    return (
        Modifier(
            Lasting.ATTACKS_PER_TURN,
            cards,
            against=against,
            amount=need(read_amount(phrase["times"], phrase.scope)),
        ),
    )


@OF_CARDS.rule(
    rf"can attack (?:all|each|every) (?:of )?(?P<targets>.+?),? (?:once(?: each)?|twice each){_EACH_PHASE}"
)
def _all(phrase: Phrase, cards: CardFilter) -> Modifiers:
    return (Modifier(Lasting.ATTACK_ALL, cards, against=phrase.cards("targets")),)


@OF_CARDS.rule(
    rf"can attack {IN_DEFENSE}"
    r"(?: \(apply (?:its|their) (?P<aside>atk|def) for damage calculation\))?"
    r"(?:,? (?:using|and apply|but apply) (?:its|their) (?P<stat>atk|def) for damage calculation)?"
)
def _in_defense(phrase: Phrase, cards: CardFilter) -> Modifiers:
    return (
        Modifier(
            Lasting.ATTACK_IN_DEFENSE,
            cards,
            stats=frozenset({Measure(phrase.words("stat") or phrase.words("aside") or "atk")}),
        ),
    )


@WHOLE.rule(
    r"(?:if (?:it does|they do|so), )?(?:apply|use) (?:its|their) (?P<stat>atk|def) (?:for|during)"
    r" damage calculation"
)
def _with_stat(phrase: Phrase, _setting: Setting) -> Modifiers:
    return (
        Modifier(
            Lasting.ATTACK_IN_DEFENSE, phrase.scope.it, stats=frozenset({Measure(phrase.words("stat"))})
        ),
    )


_PRICE = r"(?P<price>(?:pays?|sends?|tributes?|discards?|banish(?:es)?|returns?) [^,]+)"
_IN_CARDS = re.compile(
    r"(?:(?P<tribute>tribute)|send|return|banish)(?:e?s)? (?P<cards>(?P<count>\d) .+?)(?: to the \w+)?"
)
_IN_LP = re.compile(r"pays? (\d+) (?:lp|life points)")


def _toll(phrase: Phrase, cards: CardFilter) -> Modifiers:
    """The cards to be paid are described from the side of the player who attacks."""
    price, toll = phrase["price"], Modifier(Lasting.ATTACK_COST, cards)
    if points := _IN_LP.fullmatch(price.words):
        return (replace(toll, amount=Amount(int(points[1]))),)
    paid = _IN_CARDS.fullmatch(price.words)
    if paid and (wanted := read_filter(price.group(paid, "cards"), phrase.scope)):
        deed = Deed(
            Verb.TRIBUTE if paid["tribute"] else Verb.SEND, replace(wanted, party=Party.YOU, other=True)
        )
        return (replace(toll, deeds=(deed,), amount=Amount(int(paid["count"]))),)
    return (toll,)


@OF_CARDS.rule(
    rf"cannot (?:{_DECLARE}|attack),? unless (?:you|its controller|their controller|they|your opponent)"
    rf" {_PRICE}"
)
def _at_a_price(phrase: Phrase, cards: CardFilter) -> Modifiers:
    return _toll(phrase, cards)


@OF_PLAYER.rule(
    rf"must {_PRICE} (?:to|in order to|for each monster to) (?:{_DECLARE}|attack)(?: with (?P<cards>.+))?"
)
def _must_pay(phrase: Phrase, party: Party) -> Modifiers:
    return _toll(phrase, phrase.cards_if_any("cards") or monsters_of(party))


@OF_PLAYER.rule(rf"cannot (?P<deed>{_DECLARE}|attack(?: {_DIRECTLY})?) with (?P<cards>.+)")
def _not_with(phrase: Phrase, party: Party) -> Modifiers:
    cards = phrase.cards("cards")
    return need(OF_CARDS.read(joined("cannot", phrase["deed"]), phrase.scope, replace(cards, party=party)))


@OF_PLAYER.rule(rf"can (?:only (?:attack|{_DECLARE}) with|attack with only) (?:1|one) monster{_EACH_PHASE}")
def _one_attacker(_phrase: Phrase, party: Party) -> Modifiers:
    return (Modifier(Lasting.ONE_ATTACKER, monsters_of(party)),)


@OF_PLAYER.rule(
    r"(?:cannot|can only|must) (?:attack|declare|target|select|choose)\b.*attack.*"
    r"|(?:cannot|can only|must) attack.*"
)
def _with_any_monster(phrase: Phrase, party: Party) -> Modifiers:
    return tuple(
        replace(it, party=party) for it in need(OF_CARDS.read(phrase.text, phrase.scope, monsters_of(party)))
    )


@OF_CARDS.rule(
    r"cannot (?:change (?:its|their) (?:battle )?positions?|have (?:its|their) battle positions? changed)"
    r"(?:,? except (?:with|by) (?:a )?card effects?)?"
)
def _locked(_phrase: Phrase, cards: CardFilter) -> Modifiers:
    return (Modifier(Lasting.POSITION_LOCKED, cards),)


@WHOLE.rule(
    r"(?:(?:its|their) battle positions?|the battle positions? of (?P<cards>.+?)|(?P<owner>.+?)'s"
    r" battle position) cannot be changed"
    r"(?:,? except (?:with|by) (?:a )?card effects?)?"
)
def _position_locked(phrase: Phrase, _setting: Setting) -> Modifiers:
    cards = phrase.cards_if_any("cards") or phrase.cards_if_any("owner") or phrase.scope.it
    return (Modifier(Lasting.POSITION_LOCKED, cards),)


@OF_CARDS.rule(
    r"(?:can only|must) (?:target|select) (?P<targets>.+?) (?:for (?:its |their )?attacks|as (?:an|the)"
    r" attack target)"
)
def _only_those(phrase: Phrase, cards: CardFilter) -> Modifiers:
    return _only(phrase, cards)


@OF_CARDS.rule(
    rf"can attack {_DIRECTLY},? unless (?:they|your opponent) controls? (?P<guards>.+?), in which case"
    r" this card must target .+"
)
def _directly_unless_guarded(phrase: Phrase, cards: CardFilter) -> Modifiers:
    guards = replace(phrase.cards("guards"), party=Party.OPPONENT, face_up=True)
    return (
        Modifier(Lasting.DIRECT_ATTACK, cards, conditions=(Exists(guards, 0, 0),)),
        Modifier(Lasting.CAN_ONLY_ATTACK, cards, against=guards, conditions=(Exists(guards),)),
    )


@OF_PLAYER.rule(
    r"can only (?:attack|declare attacks) with (?P<cards>.+)",
    r"cannot (?:attack|declare attacks),? except with (?P<cards>.+)",
)
def _only_with(phrase: Phrase, party: Party) -> Modifiers:
    return (Modifier(Lasting.CANNOT_ATTACK, excepting(monsters_of(party), phrase.cards("cards"))),)


@WHOLE.rule(r"only (?P<cards>.+?) can attack" + _EACH_PHASE)
def _only_these_attack(phrase: Phrase, _setting: Setting) -> Modifiers:
    if phrase.words("cards") == "1 monster":
        return (Modifier(Lasting.ONE_ATTACKER, MONSTERS),)
    return (Modifier(Lasting.CANNOT_ATTACK, excepting(MONSTERS, phrase.cards("cards"))),)


@OF_CARDS.rule(rf"gains? (?P<more>\d) additional attacks?{_EACH_PHASE}(?P<per>,? for each .+)?")
def _more_attacks(phrase: Phrase, cards: CardFilter) -> Modifiers:
    amount = Amount(measure=Measure.UNSEEN) if phrase["per"] else Amount(phrase.number("more") + 1)
    return (Modifier(Lasting.ATTACKS_PER_TURN, cards, amount=amount),)


@OF_CARDS.rule(
    r"can (?:attack|(?P<monsters>make attacks on (?:your opponent's )?monsters)),? up to (?P<times>.+?)"
    rf"(?: times)?{_EACH_PHASE}"
)
def _up_to_a_count(phrase: Phrase, cards: CardFilter) -> Modifiers:
    said = re.fullmatch(r"that (?:many|number of)|the number of .+ \+\d", phrase.words("times"))
    times = Amount(measure=Measure.UNSEEN) if said else need(read_amount(phrase["times"], phrase.scope))
    return (
        Modifier(
            Lasting.ATTACKS_PER_TURN, cards, against=MONSTERS if phrase["monsters"] else None, amount=times
        ),
    )


@OF_PLAYER.rule(r"cannot change (?:the battle positions? of (?P<cards>.+)|battle positions?)")
def _cannot_turn(phrase: Phrase, party: Party) -> Modifiers:
    cards = replace(phrase.cards_if_any("cards") or MONSTERS, party=party)
    return (Modifier(Lasting.POSITION_LOCKED, cards, party),)


@OF_CARDS.rule(r"can attack (?:the same monster )?(?:once )?again in a row")
def _again(_phrase: Phrase, cards: CardFilter) -> Modifiers:
    """It turns on the attack before, which no board shows."""
    return (Modifier(Lasting.ATTACKS_PER_TURN, cards, amount=Amount(measure=Measure.UNSEEN)),)
