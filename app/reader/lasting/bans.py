"""Bans on summoning and moving cards, and on phases."""

import re

from msgspec.structs import replace

from app.effects.action import Modifier
from app.effects.condition import Unseen
from app.effects.lasting import Duration, Lasting
from app.effects.response import Deed
from app.effects.selection import Amount, CardFilter
from app.effects.terms import Party, Position, SummonMethod, Zone
from app.effects.verb import Verb
from app.reader.lasting.clause import OF_CARDS, OF_PLAYER, WHOLE, Modifiers, Setting
from app.reader.lasting.filters import excepting
from app.reader.lasting.history import methods_named
from app.reader.lasting.sources import Source, read_sources, sources
from app.reader.lasting.states import TIME, phases_named
from app.reader.lasting.table import NotUnderstoodError, Phrase, joined, need
from app.reader.nouns.filters import ANY_CARD, both
from app.reader.phrases.nouns import read_filter

_METHOD = "|".join(SummonMethod)


_WAY = rf"(?:normal set|(?:{_METHOD})(?: summon(?:ed)?)?|summon(?:ed)?|set)"


_WAYS = rf"(?P<ways>{_WAY}(?:(?:,? or |,? and |,? and/or |,? nor |, |/){_WAY})*)"


_ORIGIN = r"(?:,? (?P<origin>from (?:the|your|their|either|any) [^,]+))?"


def _summons(ways: str, cards: CardFilter | None) -> tuple[Deed, ...]:
    """The deeds that "Normal or Special Summon" and the like name."""
    methods = methods_named(ways)
    if ways.startswith("summon") or (not methods and "summon" in ways):
        methods = frozenset({SummonMethod.NORMAL, SummonMethod.FLIP, SummonMethod.SPECIAL})
    verbs = {
        SummonMethod.NORMAL: Verb.NORMAL_SUMMON,
        SummonMethod.FLIP: Verb.FLIP_SUMMON,
        SummonMethod.SPECIAL: Verb.SPECIAL_SUMMON,
    }
    deeds = [
        Deed(verbs[method.broadly], cards, frozenset() if method is method.broadly else frozenset({method}))
        for method in sorted(methods)
    ]
    return tuple(deeds) or (Deed(Verb.SET, cards),)


def _summon_exception(phrase: Phrase) -> CardFilter | None:
    spared = phrase["spared"]
    if not spared:
        return None
    if position := re.fullmatch(r"in (face-down )?(defense|attack) position", spared.words):
        return CardFilter(
            positions=frozenset({Position.SET if position[1] else Position(position[2])}), unseen=True
        )
    if by := re.match(r"(?:by|with) ", spared.words):
        if not re.fullmatch(
            rf"(?:(?:{_METHOD}) summon|this effect|this card's effect)", spared.words[by.end() :]
        ):
            need(read_sources(spared.cut(by.end()), phrase.scope))
        return CardFilter(unseen=True)
    return need(read_filter(spared, phrase.scope) or read_filter(joined("cards", spared), phrase.scope))


@OF_PLAYER.rule(
    rf"cannot {_WAYS}(?: (?!from )(?P<cards>.+?))?{_ORIGIN}(?:,? except (?:for )?(?P<spared>.+))?"
)
def _cannot_summon(phrase: Phrase, party: Party) -> Modifiers:
    if phrase.words("ways") in SummonMethod.__members__.values():
        raise NotUnderstoodError
    named = phrase["cards"]
    cards = ANY_CARD
    if named or phrase["origin"]:
        cards = need(read_filter(joined(named or "monsters", phrase["origin"]), phrase.scope))
    cards = excepting(cards, _summon_exception(phrase))
    return (
        Modifier(
            Lasting.CANNOT,
            party=party,
            deeds=_summons(phrase.words("ways"), None if cards == ANY_CARD else cards),
        ),
    )


@OF_CARDS.rule(rf"cannot be {_WAYS}{_ORIGIN}")
def _cannot_be_summoned(phrase: Phrase, cards: CardFilter) -> Modifiers:
    if phrase["origin"]:
        cards = both(cards, need(read_filter(joined("cards", phrase["origin"]), phrase.scope)))
    return (Modifier(Lasting.CANNOT, deeds=_summons(phrase.words("ways"), cards)),)


_METHODS = rf"(?P<methods>(?:(?:{_METHOD})(?:,? or |,? and |, |/| ))*)"


@OF_CARDS.rule(
    rf"cannot be used as (?:an? )?{_METHODS}materials?(?: monsters?)?(?: for an? (?P<general>\w+) summon"
    r"(?=,? except))?"
    r"(?P<only>,? except)?(?: (?:for )?(?:an? |the |any )?"
    rf"(?P<summons>(?:(?:{_METHOD})(?:,? or |, |/| ))*)summon(?: of (?P<made>.+))?| for (?P<monster>.+))?"
)
def _not_material(phrase: Phrase, cards: CardFilter) -> Modifiers:
    made = phrase.cards_if_any("made") or phrase.cards_if_any("monster")
    methods = methods_named(phrase.words("methods")) or methods_named(
        phrase.words("general") or phrase.words("summons")
    )
    if phrase["only"] and made:
        made = excepting(ANY_CARD, made)
    elif phrase["only"]:
        methods = frozenset(SummonMethod) - methods
    return (Modifier(Lasting.CANNOT_BE_MATERIAL, cards, deeds=(Deed(Verb.SPECIAL_SUMMON, made, methods),)),)


_FOR_SUMMON = (
    r"(?P<summon>(?P<only>,? except)? for (?:a|the) tribute summon(?: of (?P<made>.+)"
    r"|,? (?:except|unless it is) for (?P<allowed>.+))?)?"
)


@OF_CARDS.rule(rf"cannot be (?:tributed|used as a tribute){_FOR_SUMMON}")
def _not_tributed(phrase: Phrase, cards: CardFilter) -> Modifiers:
    made = phrase.cards_if_any("made")
    if not phrase["summon"]:
        return (Modifier(Lasting.CANNOT, deeds=(Deed(Verb.TRIBUTE, cards),)),)
    if phrase["only"] or phrase["allowed"]:
        made = excepting(ANY_CARD, made or phrase.cards_if_any("allowed"))
    deed = Deed(Verb.NORMAL_SUMMON, made, frozenset({SummonMethod.TRIBUTE}))
    return (Modifier(Lasting.CANNOT_BE_MATERIAL, cards, deeds=(deed,)),)


_MOVES = (
    (
        Verb.BANISH,
        r"(?:banish|remove(?=.* from play)) (?P<cards>.+?)(?: from play)?",
        r"(?:banished|removed from play)",
    ),
    (Verb.TRIBUTE, r"tribute (?P<cards>.+)", "tributed"),
    (Verb.DISCARD, r"discard(?: from (?:their|your) hands?| (?P<cards>.+))?", None),
    (Verb.DRAW, r"draw(?: any)?(?: cards)?(?:,? except .*draw(?: phase)?| by card effects?)?", None),
    (
        Verb.SEND,
        r"send (?P<cards>.+?) to the (?:gy|graveyard)",
        r"sent(?P<origin> from .+?)? to the (?:gy|graveyard)",
    ),
    (
        Verb.ADD_TO_HAND,
        r"(?:add|return) (?P<cards>.+?) to (?:the|their|your) hands?(?:,? except by drawing(?: them)?"
        r"| by card effects?)?",
        r"(?:added|returned)(?P<origin> from .+?)? to (?:the|their|your|your opponent's) hands?"
        r"(?:,? except by drawing(?: them)?)?",
    ),
    (
        Verb.RETURN_TO_DECK,
        r"return (?P<cards>.+?) to the deck",
        r"(?:returned to|shuffled into) the (?:extra )?deck",
    ),
    (
        Verb.CHANGE_POSITION,
        r"change (?P<cards>.+?) to face-down defense position",
        r"(?:flipped face-down|changed to (?:face-down )?defense position)",
    ),
)


def _deeds(verb: Verb, cards: CardFilter | None, phrase: Phrase) -> tuple[Deed, ...]:
    """Drawing is adding a card from the Deck to the hand, unless the text excepts it."""
    any_from_deck = cards is not None and Zone.DECK in cards.zones and not cards.kinds
    draws_too = verb is Verb.ADD_TO_HAND and any_from_deck and "except" not in phrase.text.words
    return (Deed(verb, cards), Deed(Verb.DRAW)) if draws_too else (Deed(verb, cards),)


def _teach_move(verb: Verb, active: str, passive: str | None) -> None:
    @OF_PLAYER.rule(rf"cannot {active}")
    def _cannot_move(phrase: Phrase, party: Party) -> Modifiers:
        cards = phrase.cards_if_any("cards")
        if cards and re.search(r"\btheir\b", phrase.words("cards")) and party is Party.ANY:
            cards = replace(cards, party=Party.ANY)
        return (Modifier(Lasting.CANNOT, party=party, deeds=_deeds(verb, cards, phrase)),)

    def _cannot_be_moved(phrase: Phrase, cards: CardFilter) -> Modifiers:
        if phrase["origin"]:
            cards = both(cards, need(read_filter(joined("cards", phrase["origin"]), phrase.scope)))
        if verb is Verb.CHANGE_POSITION:
            cards = replace(cards, unseen=True)  # A ban on a deed does not say to which position.
        causes = sources(phrase, "effects") if phrase["effects"] else (Source(),)
        return tuple(
            Modifier(Lasting.CANNOT, party=it.cards.party, deeds=_deeds(verb, cards, phrase)) for it in causes
        )

    if passive:
        OF_CARDS.rule(rf"cannot be {passive}(?: by (?P<effects>.+))?")(_cannot_be_moved)


for _move in _MOVES:
    _teach_move(*_move)


@WHOLE.rule(
    r"(?:(?:its|their) control|control of (?P<cards>.+?)|(?P<owner>.+?)'s control) cannot "
    r"(?:switch|be switched|change|be changed)"
)
def _control_stays(phrase: Phrase, _setting: Setting) -> Modifiers:
    cards = phrase.cards_if_any("cards") or phrase.cards_if_any("owner") or phrase.scope.it
    return (Modifier(Lasting.CANNOT, deeds=(Deed(Verb.TAKE_CONTROL, cards),)),)


@OF_PLAYER.rule(
    rf"(?:cannot (?:conduct|enter)|(?:must )?skips?) (?P<time>(?:your |their |the )?(?:next )?{TIME})"
)
def _skips(phrase: Phrase, party: Party) -> Modifiers:
    return (_skip(phrase, party),)


@WHOLE.rule(rf"skip (?P<time>(?:your opponent's |your |their |the )?(?:next )?{TIME}(?: of .+ turn)?)")
def _skip_phase(phrase: Phrase, _setting: Setting) -> Modifiers:
    time = phrase.words("time")
    party = (
        Party.OPPONENT if re.search("opponent|their", time) else Party.YOU if "your" in time else Party.ANY
    )
    return (_skip(phrase, party),)


def _skip(phrase: Phrase, party: Party) -> Modifier:
    time = phrase.words("time")
    duration = Duration.LATER if "next" in time else Duration.INDEFINITE
    return Modifier(Lasting.SKIP, party=party, phases=phases_named(time), duration=duration)


@OF_PLAYER.rule(
    r"cannot use (?P<cards>.+?) (?P<use>as (?:an? )?[\w ,/]*materials?(?: monsters?)?"
    r"(?: for (?:[\w ,]+? summon|[^,]+))?)"
    r"(?:, except (?P<spared>.+))?"
)
def _cannot_use_as_material(phrase: Phrase, party: Party) -> Modifiers:
    cards = excepting(phrase.cards("cards"), phrase.cards_if_any("spared"))
    bans = need(OF_CARDS.read(joined("cannot be used", phrase["use"]), phrase.scope, cards))
    return tuple(replace(it, party=party) for it in bans)


@OF_PLAYER.rule(
    rf"can only (?P<summon>{_WAYS}.*?) (?:once|twice) per turn",
    rf"cannot (?P<summon>{_WAYS}) more than (?P<times>\w+) times per turn",
)
def _rationed_summons(phrase: Phrase, party: Party) -> Modifiers:
    bans = need(OF_PLAYER.read(joined("cannot", phrase["summon"]), phrase.scope, party))
    if phrase.text.words.endswith("once per turn"):
        return tuple(replace(it, amount=Amount()) for it in bans)
    if phrase.words("summon") == "summon" and phrase.words("times") in ("two", "2"):
        return tuple(replace(it, amount=Amount(2)) for it in bans)
    return tuple(replace(it, conditions=(Unseen(),)) for it in bans)


@OF_CARDS.rule(
    r"cannot be used for (?P<summon>an? [\w ,]+ summon)",
    r"cannot be used as material for (?P<extra>a special summon from the extra deck)",
)
def _not_for_summon(phrase: Phrase, cards: CardFilter) -> Modifiers:
    summon = phrase["summon"] or "a Fusion, Synchro, Xyz, or Link Summon"
    return need(OF_CARDS.read(joined("cannot be used as material for", summon), phrase.scope, cards))


@OF_CARDS.rule(r"cannot be returned to the hand,? or (?:the )?(?:extra )?deck")
def _not_returned(_phrase: Phrase, cards: CardFilter) -> Modifiers:
    return (
        Modifier(Lasting.CANNOT, deeds=(Deed(Verb.ADD_TO_HAND, cards), Deed(Verb.RETURN_TO_DECK, cards))),
    )
