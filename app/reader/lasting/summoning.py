"""Effects that make a summon easier or rarer than the rules have it."""

from app.effects.action import Modifier
from app.effects.condition import Unseen
from app.effects.lasting import Lasting
from app.effects.response import Deed
from app.effects.selection import THIS_CARD, Amount, CardFilter, Likeness, Trait
from app.effects.terms import Party, SummonMethod, Zone
from app.effects.verb import Verb
from app.reader.lasting.clause import OF_CARDS, OF_PLAYER, WHOLE, Modifiers, Setting
from app.reader.lasting.history import methods_named
from app.reader.lasting.table import Phrase, need
from app.reader.phrases.nouns import read_description

_METHOD = r"(?:fusion|synchro|xyz|link|ritual|pendulum|tribute)"


@OF_PLAYER.rule(
    r"can (?:also )?(?:normal|tribute) summon(?:/set| or set)? (?P<cards>.+?)(?: during your main phase)?"
    r"(?: this turn)?,? in addition to your normal summon(?:/set| or set)?",
    r"can normal summon(?:/set)? 1 (?:additional|extra) time(?: per turn| each turn| this turn)?",
    r"can conduct (?:up to )?\d+ (?:additional )?normal summons?(?:/sets?| or sets?)?"
    r"(?: this turn| per turn| each turn)?(?:, not just 1)?",
)
def _extra_summon(phrase: Phrase, party: Party) -> Modifiers:
    return (Modifier(Lasting.EXTRA_NORMAL_SUMMON, phrase.cards_if_any("cards"), party),)


@OF_PLAYER.rule(
    r"can (?:normal|tribute) summon(?:/set)? (?P<cards>.+?) (?:(?:for|with) 1 less tribute"
    r"|(?P<none>without tributing))"
)
def _fewer_tributes(phrase: Phrase, party: Party) -> Modifiers:
    spared = Amount(2 if phrase["none"] else 1)
    return (Modifier(Lasting.FEWER_TRIBUTES, phrase.cards("cards"), party, amount=spared),)


@WHOLE.rule(r"each turn, (?P<cards>.+?) you normal summon can be summoned without tributing")
def _one_free(phrase: Phrase, _setting: Setting) -> Modifiers:
    return (
        Modifier(Lasting.FEWER_TRIBUTES, phrase.cards("cards"), Party.YOU, amount=Amount(2), limited=True),
    )


@OF_CARDS.rule(
    r"can be (?:treated|used) as (?:\d or )?(?P<worth>\d) tributes for "
    r"(?:the tribute summon of (?P<made>.+)|a tribute summon)"
)
def _worth_more(phrase: Phrase, cards: CardFilter) -> Modifiers:
    worth = Amount(phrase.number("worth"))
    return (Modifier(Lasting.COUNTS_AS_TRIBUTES, cards, against=phrase.cards_if_any("made"), amount=worth),)


@WHOLE.rule(
    r"(?:if|when) you tribute summon (?P<made>.+?), (?:you can treat this (?:1 )?(?:monster|card) as|"
    r"this (?:card|monster) can be treated as) (?P<worth>\d) tributes(?: for that tribute summon)?"
)
def _worth_more_in_old_words(phrase: Phrase, _setting: Setting) -> Modifiers:
    return _worth_more(phrase, THIS_CARD)


_USED = r"(?:is|would be) used (?:as|for)"


@WHOLE.rule(
    rf"(?:if|when) [^,]+ {_USED} [^.]+, (?:you can (?:also )?(?:treat|use) .+|.+ can (?:also )?be "
    r"(?:used|treated) as .+)",
    rf"(?:if|when) you (?:would )?(?:{_METHOD} summon|use|tribute) [^.]+,"
    r" (?:you can (?:also )?(?:treat|use|banish|send|detach|tribute) .+ as .+|.+ can (?:also )?be used"
    r" as .+|treat it as .+)",
    rf"for (?:this card's|an?|the) {_METHOD} summon(?: of [^,]+)?, you can (?:also )?"
    r"(?:treat|use|substitute) .+",
    r"[^,]+ can (?:also )?be (?:treated|used) as (?!\d (?:or \d )?tributes).+ (?:for|if used as"
    rf"|when used for) .*{_METHOD} (?:summon|material).*",
    r"to tribute summon this card face-up, you can tribute .+, (?:as well as monsters|instead of a monster)",
    r"(?:this card )?can be treated as \d materials for the xyz summon of .+",
    rf"you can also use .+ as material to {_METHOD} summon this card",
    r"this card(?: in [\w ,]+| on the field)? can be used as a substitute for any 1 fusion material.*",
    r"you can substitute this card for (?:any )?1 fusion[ -]material.*",
    r"if you can pendulum summon level \d+, you can pendulum summon this face-up card (?:from|in) your"
    r" extra deck",
)
def _eases_summon(phrase: Phrase, _setting: Setting) -> Modifiers:
    methods = need(methods_named(phrase.text.words) - {SummonMethod.NORMAL, SummonMethod.SPECIAL} or None)
    return (Modifier(Lasting.EASES_SUMMON, deeds=(Deed(Verb.SPECIAL_SUMMON, methods=methods),)),)


@WHOLE.rule(r"(?:there can only be|(?P<yours>you) can only control) 1 (?P<cards>.+)")
def _unique(phrase: Phrase, _setting: Setting) -> Modifiers:
    return (Modifier(Lasting.UNIQUE, phrase.cards("cards"), Party.YOU if phrase["yours"] else Party.ANY),)


@WHOLE.rule(
    r"(?:it|(?:that|those|its|the) [\w ]*zones?(?: they were in)?|\d of your [\w &]+ zones) cannot be used",
    r"(?:neither player can|you cannot) use [\w' &]+ zones?(?: in this card's column)?",
    r"you cannot summon/set monsters to [\w ]+ zone(?:\(s\))? this card points to",
)
def _blocked_zones(_phrase: Phrase, _setting: Setting) -> Modifiers:
    return (Modifier(Lasting.BLOCKS_ZONES),)


@OF_PLAYER.rule(
    r"can only control 1 (?:(?P<trait>type|attribute) of monster|monster of each (?P<each>type|attribute))"
)
def _one_trait(phrase: Phrase, party: Party) -> Modifiers:
    """No monster may join yours unless it shares that trait with them, or under "each", unless it differs."""
    own = CardFilter(party=Party.YOU, zones=frozenset({Zone.MONSTER}), face_up=True)
    clash = Likeness(Trait(phrase.words("trait") or phrase.words("each")), own, same=bool(phrase["each"]))
    return (Modifier(Lasting.TRAIT_LIMIT, party=party, traits=CardFilter(likenesses=(clash,))),)


@WHOLE.rule(
    r"if this card is used as (?P<method>\w+) material, all other (?:\w+ )?materials must be (?P<others>.+)",
    r"(?:and )?all other (?:(?P<method>\w+) )?materials must be (?P<others>.+)",
    r"the other (?P<method>\w+) material(?: monster)?(?:s|\(s\)) (?:are|must be) (?P<others>.+)",
)
def _picky_material(phrase: Phrase, _setting: Setting) -> Modifiers:
    """Whether the bar applies turns on the other materials, which are not yet chosen."""
    need(read_description(phrase["others"], phrase.scope))
    deed = Deed(Verb.SPECIAL_SUMMON, methods=methods_named(phrase.words("method")))
    return (Modifier(Lasting.CANNOT_BE_MATERIAL, THIS_CARD, deeds=(deed,), conditions=(Unseen(),)),)
