"""Bans on activating and on responding."""

import re

from msgspec.structs import replace

from app.cards.model import tags_named
from app.effects.action import Modifier
from app.effects.condition import AnyOf, During, Exists, Unseen
from app.effects.lasting import Lasting
from app.effects.response import Deed
from app.effects.selection import THIS_CARD, CardFilter, Mark
from app.effects.terms import Party, Window, Zone
from app.effects.verb import Verb
from app.reader.lasting.clause import OF_CARDS, OF_PLAYER, WHOLE, Modifiers, Setting
from app.reader.lasting.filters import marked
from app.reader.lasting.history import methods_named
from app.reader.lasting.sources import Source, read_sources, sources
from app.reader.lasting.table import NotUnderstoodError, Phrase, joined, need
from app.reader.nouns.filters import UNSEEN

_THIS_ACTIVATION = re.compile(
    r"(?:this|that) (?:card|effect)'s (?:effect )?activations?|the activation of (?:this|these) "
    r"(?:card|effect)s?"
    r"|this (?:effect|card|activation)|this card's effects?|its activation|the activation of this"
    r" card's effects?"
)


def _answered(phrase: Phrase) -> CardFilter | None:
    """Whose activations cannot be answered; None is this effect's."""
    answered = phrase["answered"]
    if _THIS_ACTIVATION.fullmatch(answered.words):
        return THIS_CARD if answered.words.endswith("s") else None
    inner = need(
        re.fullmatch(
            r"(?:the )?(?:effect )?activations? of (.+)|(.+?)(?:'s|')? activations?|(.+)", answered.words
        )
    )
    source = need(read_sources(answered.group(inner, inner.lastindex or 0), phrase.scope))[0]
    return replace(source.cards, unseen=True) if source.targets else source.cards


def _ban(effects: tuple[Source, ...], party: Party, phrase: Phrase) -> Modifiers:
    kind, cards = (
        (Lasting.CANNOT_RESPOND, _answered(phrase)) if phrase["answered"] else (Lasting.CANNOT_ACTIVATE, None)
    )
    responses = (source.as_response(party) for source in effects)
    return tuple(Modifier(kind, cards, response.party, activations=response) for response in responses)


_IN_RESPONSE = r"(?:,? in response to (?P<answered>.+))?"


@OF_PLAYER.rule(
    r"cannot activate cards, or the effects of cards, with the same original type \(monster/spell/trap\)"
    r" as the cards? .+ to activate this (?:card|effect)" + _IN_RESPONSE
)
def _kinds_paid(phrase: Phrase, party: Party) -> Modifiers:
    return tuple(replace(it, paid_kinds_only=True) for it in _ban((Source(),), party, phrase))


@OF_PLAYER.rule(
    r"cannot (?:banish|discard|send|tribute|reveal) [^,]+ with (?:that|the) same \w+ to activate this effect"
    r'(?: of "_+")?'
)
def _no_second_such_cost(_phrase: Phrase, party: Party) -> Modifiers:
    """Which card was paid is not kept, so a second use is assumed to pay with another."""
    return (Modifier(Lasting.CANNOT_ACTIVATE, THIS_CARD, party, conditions=(Unseen(),)),)


@OF_PLAYER.rule(rf"cannot (?:activate|use) (?P<effects>.+?){_IN_RESPONSE}")
def _cannot_activate(phrase: Phrase, party: Party) -> Modifiers:
    effects = sources(phrase, "effects")
    if (
        party is Party.YOU and phrase.words("effects") == "their monster effects"
    ):  # those of some cards named before
        effects = tuple(it.narrowed(UNSEEN) for it in effects)
    return _ban(effects, party, phrase)


@OF_PLAYER.rule(
    r"cannot (?:play|(?P<sets>(?:play|activate) or set|set or (?:play|activate))) (?:any )?"
    r"(?P<cards>(?:spell|trap).* cards)"
)
def _cannot_play(phrase: Phrase, party: Party) -> Modifiers:
    """To "play" a Spell or Trap is to activate the card."""
    bans = _ban(sources(phrase, "cards"), party, phrase)
    no_setting = Modifier(Lasting.CANNOT, party=party, deeds=(Deed(Verb.SET, phrase.cards("cards")),))
    return (*bans, no_setting) if phrase["sets"] else bans


@WHOLE.rule(
    rf"(?P<effects>.+?),? cannot be activated{_IN_RESPONSE}",
    rf"no (?P<effects>.+?) can be activated{_IN_RESPONSE}",
)
def _cannot_be_activated(phrase: Phrase, _setting: Setting) -> Modifiers:
    if phrase.words("effects").startswith("no ") and "cannot" in phrase.text.words:
        raise NotUnderstoodError
    return _ban(sources(phrase, "effects"), Party.ANY, phrase)


@OF_CARDS.rule(
    r"cannot (?:activate (?:its |their |these |the following )?effects?(?:\(s\))?|be activated"
    r"|use (?:this|that|its) effects?)"
)
def _cannot_use_effects(_phrase: Phrase, cards: CardFilter) -> Modifiers:
    return (Modifier(Lasting.CANNOT_ACTIVATE, cards),)


@WHOLE.rule(
    r"(?:when|if) (?:this card is )?(?:\w+ or )?(?:\w+ )?summoned(?: successfully)?, "
    r"(?P<ban>.+ (?:can(?:not)? be activated|cannot activate .+))"
)
def _no_answer_to_summon(phrase: Phrase, setting: Setting) -> Modifiers:
    ban = phrase["ban"]
    theirs = re.match("your opponent ", ban.words)
    bans = OF_PLAYER.read(ban.cut(theirs.end()), phrase.scope, Party.OPPONENT) if theirs else None
    bans = bans or need(WHOLE.read(ban, phrase.scope, setting))
    return tuple(replace(it, kind=Lasting.CANNOT_ANSWER_SUMMON, cards=THIS_CARD) for it in bans)


@OF_PLAYER.rule(
    r"cannot activate (?P<effects>.+?) when (?:you (?P<ways>[\w ,/]*?)summon (?P<cards>.+)"
    r"|(?P<summoned>.+?) is (?P<how>[\w ,/]*?)summoned(?P<way> this way)?)"
)
def _no_answer_to_summons(phrase: Phrase, party: Party) -> Modifiers:
    cards = phrase.cards_if_any("summoned") or replace(phrase.cards("cards"), party=Party.YOU)
    methods = methods_named(phrase.words("ways") or phrase.words("how"))
    cards = replace(cards, summoned=methods, unseen=cards.unseen or bool(phrase["way"]))
    bans = _ban(sources(phrase, "effects"), party, phrase)
    return tuple(replace(it, kind=Lasting.CANNOT_ANSWER_SUMMON, cards=cards) for it in bans)


@WHOLE.rule(
    r"when (?P<summoned>an? [^,]+?) is (?P<how>[\w /]*?)summoned(?P<way> by [^,]+)?,"
    r" (?P<player>your opponent) cannot activate (?P<effects>.+)",
    r"(?P<effects>[^,]+) cannot be activated when (?P<summoned>[^,]+?) is (?P<how>[\w ,/]*?)summoned"
    r"(?P<way> this way)?(?P<spared>, except .+)?",
)
def _no_answer_in_other_words(phrase: Phrase, _setting: Setting) -> Modifiers:
    said = joined(
        "cannot activate",
        phrase["effects"],
        phrase["spared"],
        "when",
        phrase["summoned"],
        "is",
        phrase["how"],
        "Summoned",
        "this way" if phrase["way"] else "",
    )
    return need(OF_PLAYER.read(said, phrase.scope, Party.OPPONENT if phrase["player"] else Party.ANY))


@OF_PLAYER.rule(r"must pay (?P<lp>\d+) (?:lp|life points) to activate (?P<effects>.+)")
def _toll(phrase: Phrase, party: Party) -> Modifiers:
    bans = _ban(sources(phrase, "effects"), party, phrase)
    return tuple(replace(it, kind=Lasting.ACTIVATION_COST, amount=phrase.amount("lp")) for it in bans)


@OF_PLAYER.rule(
    r"must set (?P<cards>spell(?:/trap)? cards) before activating them"
    r"(?P<wait>, and cannot activate them until their next turn after setting them)?"
)
def _must_set_first(phrase: Phrase, party: Party) -> Modifiers:
    from_hand = CardFilter(zones=frozenset({Zone.HAND}))
    places = (
        (from_hand, CardFilter(marks=frozenset({Mark.SET_THIS_TURN}))) if phrase["wait"] else (from_hand,)
    )
    barred = tuple(it.narrowed(place) for it in sources(phrase, "cards") for place in places)
    return _ban(barred, party, phrase)


@WHOLE.rule(
    r"when (?P<cards>this card|the equipped monster) declares an attack, your opponent "
    r"(?P<ban>cannot activate .+)"
)
def _no_answer_to_attack(phrase: Phrase, _setting: Setting) -> Modifiers:
    declaring = (
        Exists(marked(phrase.cards("cards"), Mark.ATTACKING)),
        During(windows=frozenset({Window.DECLARATION})),
    )
    return tuple(
        replace(it, conditions=declaring)
        for it in need(OF_PLAYER.read(phrase["ban"], phrase.scope, Party.OPPONENT))
    )


@OF_PLAYER.rule(r"can only activate (?P<times>\d) (?P<effects>.+?)(?: (?:per|each) turn)?")
def _rationed(phrase: Phrase, party: Party) -> Modifiers:
    bans = _ban(sources(phrase, "effects"), party, phrase)
    return tuple(replace(it, conditions=(Unseen(),)) for it in bans)


@OF_PLAYER.rule(
    r"cannot activate (?P<effects>.+?) unless the number of .+ previously activated that turn is less than"
    r" the number of monster card types currently on the field \((?P<types>[\w ,]+)\)"
)
def _rationed_by_types(phrase: Phrase, party: Party) -> Modifiers:
    none_allowed = Exists(
        CardFilter(
            tags=tags_named(re.findall(r"\w+", phrase.words("types"))), zones=frozenset({Zone.MONSTER})
        ),
        0,
        0,
    )
    bans = _ban(sources(phrase, "effects"), party, phrase)
    return tuple(replace(it, conditions=(AnyOf((none_allowed, Unseen())),)) for it in bans)
