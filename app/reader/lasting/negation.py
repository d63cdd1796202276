"""Lasting negation, and protection from it."""

import re

from msgspec.structs import replace

from app.effects.action import Modifier
from app.effects.condition import Exists
from app.effects.lasting import Lasting
from app.effects.response import Deed, Response
from app.effects.selection import THIS_CARD, CardFilter, Mark, Ref
from app.effects.terms import ON_FIELD, Position
from app.effects.verb import Verb
from app.reader.lasting.clause import OF_CARDS, WHOLE, Modifiers, Setting
from app.reader.lasting.filters import marked
from app.reader.lasting.history import methods_named
from app.reader.lasting.sources import Source, read_sources
from app.reader.lasting.table import NotUnderstoodError, Phrase, need, without
from app.reader.nouns.filters import both
from app.reader.scope import Scope
from app.reader.text import Text

_REMINDER = re.compile(
    r",? \((?:if any|but their effects can still be activated|including in the (?:gy|graveyard))\)|, if any"
    r"|,? while (?:it is|they are|that (?:card|monster) is|those monsters are) (?:face-up )?on the field"
)
_WHILE_ON_FIELD = re.compile(r"while .+ on the field")
_SAME_NAME = (
    r"(?:the )?(?:activated )?effects(?: and effects on the field)? of (?:any |all )?(?:cards|monsters)"
    r" with (?:the same|that) (?:original )?name(?: as (?:it|that \w+(?: \w+)?))?"
)


def _negating(source: Source) -> Modifier:
    cards = source.cards
    on_field = cards.ref is not None or (
        cards.zones <= ON_FIELD and (cards.zones or cards.face_up or cards.marks)
    )
    if (
        on_field
        and not source.activated_only
        and not (source.targets or source.untargeting or source.includes)
    ):
        return Modifier(Lasting.NEGATED, cards)
    return Modifier(Lasting.NEGATE_LINKS, activations=source.as_response())


def _negated(effects: Text, scope: Scope) -> Modifiers:
    sources = need(read_sources(without(effects, _REMINDER), scope))
    if _WHILE_ON_FIELD.search(effects.words):
        sources = tuple(it if it.cards.ref else it.narrowed(CardFilter(zones=ON_FIELD)) for it in sources)
    standing = (
        it.cards
        for it in sources
        if not (
            it.cards.zones
            or it.activated_only
            or it.targets
            or it.cards.unseen
            or it.untargeting
            or it.includes
        )
    )
    on_field = (Modifier(Lasting.NEGATED, cards) for cards in standing)
    return tuple(dict.fromkeys((*map(_negating, sources), *on_field)))


@WHOLE.rule(
    r"negate the effects? of (?P<cards>.+?) (?:(?:that )?this card destroy(?:s|ed)(?: by battle)?"
    r"|destroyed by battle with (?P<victor>.+))",
    r"the effects? of (?P<cards>.+?) (?:(?:that )?this card destroys(?: by battle)?|destroyed by "
    r"(?:battle with )?(?P<victor>.+?)) (?:is|are) negated",
)
def _silences_losers(phrase: Phrase, _setting: Setting) -> Modifiers:
    loser = replace(marked(phrase.cards("cards"), Mark.DESTROYED_BY_BATTLE), ref=Ref.THEIR_BATTLER)
    return (
        Modifier(
            Lasting.NEGATE_LINKS,
            activations=Response(card=loser),
            conditions=(Exists(marked(phrase.cards_if_any("victor") or THIS_CARD, Mark.BATTLING)),),
        ),
    )


@WHOLE.rule(
    rf"negate (?:(?:its|their) effects,? (?:as well as|and) )?{_SAME_NAME}",
    rf"(?:its|their) effects are negated, as well as {_SAME_NAME}",
    rf"{_SAME_NAME},? are negated",
)
def _same_name(phrase: Phrase, _setting: Setting) -> Modifiers:
    return (Modifier(Lasting.NEGATE_SAME_NAME, phrase.scope.it),)


@WHOLE.rule(
    r"negate (?P<effects>.*effects?\b.*?)(?P<destroy>,? and (?:if you do, )?destroy "
    r"(?:that (?:(?:\w+ )?card|spell|trap|monster)|those cards|it|them))?",
    r"(?P<effects>.*effects?\b.*?) (?:is|are) (?:also )?negated(?P<reminder> \(.+\)|,? while .+ on"
    r" the field)?",
)
def _negate(phrase: Phrase, _setting: Setting) -> Modifiers:
    if phrase["reminder"]:
        need(_REMINDER.fullmatch(phrase.match["reminder"]))
    if re.fullmatch(r"(?:that|the|this) (?:activated )?effect", phrase.words("effects")):
        raise NotUnderstoodError  # That negates one link, and does not last.
    return _negated(phrase["effects"], phrase.scope)


@OF_CARDS.rule(r"(?:has|have) (?:its|their) effects?(?:\(s\))?(?: \(if any\))? negated(?: \(if any\))?")
def _has_negated(_phrase: Phrase, cards: CardFilter) -> Modifiers:
    return (Modifier(Lasting.NEGATED, cards),)


@WHOLE.rule(
    r"(?:this|that|the effect's) activation(?: and effect)? cannot be negated",
    r"the activation of this card, or its effects, cannot be negated, nor can its effects be negated",
    r"(?:this|these) effects?(?:'s activation(?: and effect)?)? cannot be negated",
    r"(?:the activation(?: and effects?| or effect)? of this (?:card|effect)|this card's "
    r"(?:activation|effects?)(?: and (?:its )?effects?)?) cannot be negated",
)
def _this_stands(_phrase: Phrase, _setting: Setting) -> Modifiers:
    return (Modifier(Lasting.CANNOT_BE_NEGATED, THIS_CARD),)


_SUMMONS = r"(?P<methods>(?:\w+(?:,? or |,? and |, |/| )){0,8}?)summons?"


@WHOLE.rule(
    rf"(?P<cards>.+?)(?:'s|') {_SUMMONS} cannot be negated",
    rf"(?:the )?{_SUMMONS} of (?P<cards>.+?) cannot be negated",
)
def _summon_stands(phrase: Phrase, _setting: Setting) -> Modifiers:
    deed = Deed(Verb.SPECIAL_SUMMON, phrase.cards("cards"), methods_named(phrase.words("methods")))
    return (Modifier(Lasting.SUMMON_CANNOT_BE_NEGATED, deed.cards, deeds=(deed,)),)


@WHOLE.rule(
    r"(?:the )?activations?(?: and (?:the )?(?:activated )?effects?)? of (?P<effects>.+?) cannot be negated",
    r"(?P<effects>.*effects?\b.*?) cannot be negated",
)
def _effects_stand(phrase: Phrase, _setting: Setting) -> Modifiers:
    effects = need(read_sources(phrase["effects"], phrase.scope))
    responses = [source.as_response() for source in effects]
    if re.match(r"(?:the )?activations? and ", phrase.text.words):
        responses = [replace(it, card_only=False) for it in responses]
    return tuple(Modifier(Lasting.CANNOT_BE_NEGATED, activations=it) for it in responses)


@WHOLE.rule(r"negate any card effect that would move (?P<cards>a card in the gy) to a different place")
def _nothing_moves(phrase: Phrase, _setting: Setting) -> Modifiers:
    moves = (
        Verb.BANISH,
        Verb.ADD_TO_HAND,
        Verb.RETURN_TO_DECK,
        Verb.SPECIAL_SUMMON,
        Verb.SET,
        Verb.EQUIP,
        Verb.ATTACH,
    )
    deeds = tuple(Deed(verb, phrase.cards("cards")) for verb in moves)
    return (Modifier(Lasting.NEGATE_LINKS, activations=Response(includes=deeds)),)


@WHOLE.rule(r"negate any card effect that changes (?:types|attributes|types or attributes) in the gy")
def _nothing_changes(_phrase: Phrase, _setting: Setting) -> Modifiers:
    return (Modifier(Lasting.OTHER),)


@WHOLE.rule(
    r"negate the activated effects of (?P<cards>monsters) that were in (?P<position>attack|defense)"
    r" position when that effect was activated"
)
def _by_position(phrase: Phrase, _setting: Setting) -> Modifiers:
    cards = CardFilter(positions=frozenset({Position(phrase.words("position"))}))
    return (_negating(Source(both(phrase.cards("cards"), cards), activated_only=True)),)
