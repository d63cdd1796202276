"""Continuous sentences, including those that would be a plain action in a resolution."""

import dataclasses
import re

from msgspec.structs import replace

from app.effects.action import Modifier
from app.effects.condition import Exists, Unseen
from app.effects.happening import Happening
from app.effects.lasting import Lasting
from app.effects.response import Deed
from app.effects.selection import THIS_CARD, CardFilter, Mark, Ref
from app.effects.terms import Position, Zone
from app.effects.verb import Verb
from app.reader.actions import read_resolution
from app.reader.conditions.reading import read_condition
from app.reader.hosts import wears_others
from app.reader.lasting.clause import PLAYERS, Modifiers, Setting
from app.reader.lasting.paraphrases import paraphrased, paraphrases
from app.reader.lasting.recurring import each_time
from app.reader.lasting.sources import read_sources
from app.reader.lasting.table import NotUnderstoodError, Phrase, Table, joined, need, without
from app.reader.lasting.ties import REMAINS
from app.reader.modifiers import read_modifiers
from app.reader.nouns.antecedents import antecedent
from app.reader.nouns.filters import SOME_EARLIER_CARDS
from app.reader.phrases.phrasebook import cuts
from app.reader.scope import Scope
from app.reader.text import Text

_STANDING: Table[[Setting], Modifiers] = Table()

_UPKEEP_TIME = r"(?:once per turn, )?during (?:each of )?(?:your|the|each) (?:standby|end) phases?"


@_STANDING.rule(
    rf"{_UPKEEP_TIME}, (?:you must )?(?:pay|tribute|discard|send|banish|detach) [^,]+,? or "
    r"(?:destroy this card|this card is destroyed)",
    rf"{_UPKEEP_TIME}, destroy this card unless you (?:pay|tribute|discard|send|banish|reveal) .+",
    r"(?:the controller of this card|this card's controller|you) (?:must )?pays? \d+ (?:lp|life points)"
    rf" {_UPKEEP_TIME.replace('your', 'your|their|his/her')}(?: \(this is not optional\))?",
    rf"(?:{_UPKEEP_TIME}, )?(?:you must )?pay \d+ (?:lp|life points)(?: {_UPKEEP_TIME})?",
    r"if (?:you|they) (?:cannot|do not)(?: pay)?, (?:destroy (?:it|this card)|this card is destroyed)",
    r"if this card (?:attacks|attacked), (?:it is changed|change it) to defense position at the end of"
    r" the (?:battle phase|damage step)",
    REMAINS.pattern,
    r"(?:you|your opponent|both players|each player) must (?:keep|play with) (?:your|their) hands?"
    r"(?:\(s\))? revealed",
    r"(?:you must )?(?:destroy this card|send this card to the (?:gy|graveyard)) "
    r"(?:during|at the end of) [\w' ]+ (?:phase|turn) after (?:its |this card's )?activation",
    rf"{_UPKEEP_TIME}, (?:detach 1 material from this card|[^,]+ or send this card to the (?:gy|graveyard))",
    r"if this card is attacked, change it to \w+ position at the end of the damage step",
    r"there is no limit to the hand size.*|play with your hand revealed at all times|the hand size limit .+",
    r"you are unaffected by the effects? of \"_+\"",
    r"(?:if|when) (?:it|a monster) (?:attacks|declares an attack|does so using this effect), "
    r"(?:it is changed|change it) to defense position at the end of the (?:battle phase|damage step)",
    r"if a player controls 2 or more[^,]*, they must send some to the gy so [^,]+|send all other"
    r" face-up monsters they control to the gy",
    r"you choose the attack targets for your opponent's attacks",
)
def _bookkeeping(_phrase: Phrase, _setting: Setting) -> Modifiers:
    return (Modifier(Lasting.OTHER),)


@_STANDING.rule(r"after resolving a card effect that targets this face-up card, destroy this card")
def _dies_when_targeted(_phrase: Phrase, _setting: Setting) -> Modifiers:
    targeted = Exists(replace(THIS_CARD, marks=frozenset({Mark.JUST_TARGETED})))
    return (Modifier(Lasting.SELF_DESTRUCTS, THIS_CARD, conditions=(targeted,)),)


_RESOLVES = re.compile(
    r",? (?:immediately )?(?:when|after) [\w' ]+ resolves(?:,(?= ))?| immediately\b|immediately "
    r"| \(max\. \d+\)"
)
_COMMA = re.compile(", ")


def _deeds(text: Text, scope: Scope) -> tuple[Deed, ...] | None:
    done = read_resolution(text, scope)
    deeds = tuple(Deed(action.verb, action.cards.cards if action.cards else None) for action in done.actions)
    return None if done.unread else deeds or None


_EACH_TIME = r"(?:each time|every time|whenever|when(?= [^,]+ declares an attack, [^,]+ gains \d+ atk$)) "


def _repeats(event: Text, deed: Text, scope: Scope) -> Modifiers:
    actions = read_resolution(without(deed, _RESOLVES).strip(), scope).actions
    return tuple(each_time(event.cut(need(re.match(r"\w+(?: time)? ", event.words)).end()), actions, scope))


def _is_on_declaration(modifier: Modifier) -> bool:
    return all(trigger.happening is Happening.ATTACK_DECLARED for trigger in modifier.triggers)


@_STANDING.rule(rf"{_EACH_TIME}.+, .+")
def _recurring(phrase: Phrase, _setting: Setting) -> Modifiers:
    """Not a lasting change that a battle sets off, unless it is known well enough to be applied."""
    for event, _, deed in cuts(phrase.text, _COMMA):
        deeds = _deeds(without(deed, _RESOLVES).strip(), phrase.scope) or ()
        lasts = any(deed.verb is Verb.APPLY for deed in deeds)
        repeats = _repeats(event, deed, phrase.scope) if deeds else ()
        if repeats and _is_on_declaration(repeats[0]):
            return repeats
        if deeds and not (lasts and re.search("attack|battle", event.words)):
            return (Modifier(Lasting.RECURRING, deeds=deeds), *repeats)
    raise NotUnderstoodError


@_STANDING.rule(r"(?P<deed>(?:gain|inflict|place|draw) .+?),? (?P<event>(?:each|every) time .+)")
def _recurring_in_old_words(phrase: Phrase, setting: Setting) -> Modifiers:
    return need(_STANDING.read(joined(f"{phrase['event'].raw},", phrase["deed"]), phrase.scope, setting))


@_STANDING.rule(r"if this card's effect destroys (?P<cards>[^,]+), (?P<deed>this card gains .+)")
def _on_destroying(phrase: Phrase, _setting: Setting) -> Modifiers:
    event = joined("each time", phrase["cards"], "is destroyed by this card's effect")
    return need(
        _repeats(event, phrase["deed"], dataclasses.replace(phrase.scope, that=CardFilter(ref=Ref.EVENT)))
        or None
    )


_POSITION = r"to (?:face-up )?(?P<position>attack|defense) position"


@_STANDING.rule(rf"change (?P<cards>all .+?) {_POSITION}", rf"(?P<cards>.+?) are changed {_POSITION}")
def _turned(phrase: Phrase, _setting: Setting) -> Modifiers:
    position = CardFilter(positions=frozenset({Position(phrase.words("position"))}))
    return (Modifier(Lasting.FORCED_POSITION, phrase.cards("cards"), traits=position),)


@_STANDING.rule(r"take control of (?P<cards>(?:the|that) (?:equipped )?monster|it)")
def _holds_control(phrase: Phrase, _setting: Setting) -> Modifiers:
    """The board lists the monster under whoever controls it now."""
    return (Modifier(Lasting.OTHER, phrase.cards("cards")),)


@_STANDING.rule(
    r"(?:if|when) this (?:face-up )?card (?:leaves|is removed from) the field, (?P<deed>.+)",
    r"(?:once per turn, )?during (?:each of )?(?:your|the|each|each player's)(?: \d\w\w)? "
    r"(?:standby|end) phases?(?: after activation)?, (?P<deed>.+)",
    r"(?P<deed>(?:place|put) \d .+ on this card) during each (?:of your|player's) standby phases?",
    r"at the end of the battle phase, (?:if this card battled, )?(?P<deed>.+)",
)
def _in_due_course(phrase: Phrase, _setting: Setting) -> Modifiers:
    deeds = need(_deeds(phrase["deed"], phrase.scope))
    if re.search(r"\b(?:atk|def)\b", phrase.words("deed")):
        raise NotUnderstoodError
    return (Modifier(Lasting.RECURRING, deeds=deeds),)


@_STANDING.rule(
    r"any effect that would (?:inflict damage to|make) (?P<player>you|your opponent) [^,]+, instead"
)
def _turns_effect_damage(phrase: Phrase, _setting: Setting) -> Modifiers:
    return (Modifier(Lasting.EFFECT_DAMAGE, party=PLAYERS[phrase.words("player")]),)


@_STANDING.rule(r"(?:when|if) .+, (?:you win|your opponent wins) the duel")
def _wins(_phrase: Phrase, _setting: Setting) -> Modifiers:
    return (Modifier(Lasting.RECURRING, deeds=(Deed(Verb.WIN),)),)


@_STANDING.rule(
    r"(?:when|if) (?:the last of these|any of the selected|both of those) monsters"
    r" (?:leaves|are removed from|have been removed from) the field, destroy this card",
    r"(?:when|if) the last \w+ counter(?:\(s\))? is removed from this card, destroy it",
    r"(?:if )?this card is (?:normal or )?(?:special )?summoned to a zone that is not the center main"
    r" monster zone,"
    r" destroy (?:it|this card)",
)
def _may_self_destruct(_phrase: Phrase, _setting: Setting) -> Modifiers:
    return (Modifier(Lasting.SELF_DESTRUCTS, THIS_CARD, conditions=(Unseen(),)),)


_AND_AFTER = r"(?:,? (?:and if you do|then),? destroy (?:that|this) card)?"


@_STANDING.rule(
    r"when (?P<effects>.+?) resolves, (?:(?P<state>if .+), )?you can negate that (?:activated )?effect"
    + _AND_AFTER,
    r"when (?P<effects>[^,]+?) resolves, (?:they must [^,]+ or the effect is negated \(their choice\)"
    r"|(?:you can [^,]+, and if you do, )?negate that effect(?:, then [^,]+)?)",
    r"you can negate (?P<effects>an activated .+?|an? [\w/ ]+ effect activated .+?)" + _AND_AFTER,
    r"when resolving (?P<effects>.+?), roll a six-sided die and negate that effect if you roll a [\d, or]+"
    + _AND_AFTER,
    r"negate (?:the effect of )?(?P<whose>your opponent's) first (?P<effects>.+?) that resolves each"
    r" turn(?: (?P<state>while [^,]+))?" + _AND_AFTER,
)
def _may_negate(phrase: Phrase, _setting: Setting) -> Modifiers:
    """It turns on a choice, a die, or what has resolved already, so it only ever may apply."""
    state = (need(read_condition(phrase["state"], phrase.scope)),) if phrase["state"] else ()
    effects = need(read_sources(joined(phrase["whose"], phrase["effects"]), phrase.scope))
    return tuple(
        Modifier(Lasting.NEGATE_LINKS, activations=it.as_response(), conditions=(*state, Unseen()))
        for it in effects
    )


_WORN = paraphrases(
    (
        r"(atk/def|atk|def)( equal to )that equipped monster's(?: atk)?$",
        r"\1\2the \1 of that equipped monster",
    ),
    (
        r"that equipped monster|the monster(?:\(s\))? equipped by this effect",
        "the card equipped to this card",
    ),
)
_PICKS = re.compile(
    r"(?i)(?<!cannot )(?<!only )\b(?:target(?:ing|ed)?|select(?:ing|ed)?|choose|equip|summon)\b"
)
_AS_MATERIAL = re.compile(r"^an? [^,]{0,60} (?:using|used) this card\b|^if this card is used as")


def _has_no_target(scope: Scope) -> bool:
    """On a Continuous card "that monster" means its target, but only if it has one."""
    picks = scope.targets or _PICKS.search(scope.card.texts.get("en", ""))
    return scope.that is None and antecedent(scope).ref is Ref.TARGET and not picks


def read_continuous(text: Text, scope: Scope) -> Modifiers | None:
    if _has_no_target(scope):
        scope = dataclasses.replace(scope, that=SOME_EARLIER_CARDS)
    wears = scope.card.is_monster and wears_others(scope.card)
    modifiers = read_modifiers(paraphrased(text, _WORN) if wears else text, scope, _STANDING)
    if modifiers is None:
        return None
    if _AS_MATERIAL.search(text.words):
        modifiers = tuple(map(_once_spent, modifiers))
    return tuple(replace(it, span=text.strip().span) for it in modifiers) if wears else modifiers


def _once_spent(modifier: Modifier) -> Modifier:
    """What a material gives the monster that it made does not apply while it is still on the field."""
    if modifier.cards is None or modifier.cards.ref is Ref.THIS:
        return modifier
    gone = Exists(replace(THIS_CARD, zones=frozenset({Zone.MONSTER})), 0, 0, span=modifier.span)
    return replace(modifier, conditions=(*modifier.conditions, gone))
