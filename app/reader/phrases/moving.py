"""Verbs that move cards: destroy, banish, send, add, return, draw, Set, take control."""

import re

from msgspec.structs import replace

from app.cards.model import CardKind
from app.effects.action import Action
from app.effects.selection import Amount, CardFilter, Ref, Selection
from app.effects.terms import ON_FIELD, Party, Position, Zone
from app.effects.verb import Verb
from app.reader.phrases import nouns
from app.reader.phrases.nouns import GY, UNSEEN_AMOUNT, read_amount, read_place
from app.reader.phrases.phrasebook import Found, reworded, take_out
from app.reader.phrases.verbs import PLAYER, Meaning, each, objects, player_named, verb

HAND = frozenset({Zone.HAND})
DECK = frozenset({Zone.DECK})
_WHOSE = (
    r"(?:(?:its|their|the) (?:original |respective )?(?:owner's|owners'|controller's)|your opponent's"
    r"|your|their|the|his/her|its|it's owner's|that player's|each player's)(?: own)?"
)
_TO_GY = re.compile(rf"(?:^|,? )(?:to|into) {_WHOSE} {GY}")
_TO_HAND = re.compile(
    rf"(?:^|,? )(?:back )?(?:to|into) (?P<whose>{_WHOSE}) hands?(?:\(s\))?(?:(?:/| or )extra deck)?"
)
_END = r"(?:top|bottom)(?: (?:or|and/or) (?:(?:to|on) )?(?:the )?(?:top|bottom))?"
_TO_DECK = re.compile(
    r"(?:^|,? )(?:back )?(?:face-up |face-down )?(?:to|into|on|in|at) "
    rf"(?:(?:either )?(?:the )?{_END}s? of )?{_WHOSE} (?:main |face-up )?(?P<extra>extra |fusion )?"
    r"decks?(?:\(s\))?(?:(?:/| or )extra deck)?(?:,? face-(?:up|down))?"
    r"(?:,? in (?:any|the same|random) order(?: you desire)?)?"
)
_TO_BACK_ROW = re.compile(
    rf"(?:^|,? )(?:face-up )?(?:in|to|on|into) (?P<zone>(?:{_WHOSE}|an?|either|1 of your) (?:unused |other )?"
    r"(?:(?:spell & trap|pendulum|field)(?: card| spell)? zones?(?:\(s\))?|(?:side of the )?field))"
    r"(?:,? face-up)?"
)
_AS_CONTINUOUS = re.compile(
    r",? as (?:an? )?(?:face-up )?(?:continuous )?(?:spell|trap)s?(?:\(s\))?(?: cards?)?"
)
_FACE_DOWN = re.compile(r",? \(?face-(?:down|up)\)?(?=$|,| until| from| instead| so )|^\(face-(?:down|up)\)")
_FOR_A_TIME = re.compile(
    r",? \(?until (?:the |your |their )[a-z0-9' ]*?(?:phase|turn|step)"
    r"(?: of (?:the|your|this|your opponent's)(?: next)? turn| after activation)?\)?(?=$|,)"
)
_DOWN_TO_YOURS = re.compile(r" so (?:that )?they (?:control|have) the same number of cards as you(?: do)?$")
_FROM_PLAY = re.compile(r"(?:^| )from (?:play|the game)")
_SET_TO = re.compile(
    rf"(?:^| )(?:to|in|on) (?P<whose>{_WHOSE}) (?:(?:side of the )?field|(?:spell & trap|field)"
    r"(?: card)? zones?)(?:$|,(?= \d))"
)
_SET_MANNER = re.compile(
    rf" face-down(?: again)?(?: instead of sending it to the {GY})?$| after showing it to your opponent$"
)


@verb("destroy", r".+")
def _destroy(found: Found) -> Meaning:
    return each(Action(verb=Verb.DESTROY), objects(found.text, found.scope, ON_FIELD))


@verb("banish", r".+")
def _banish(found: Found) -> Meaning:
    face, text = take_out(_FACE_DOWN, found.text)
    _, text = take_out(_FOR_A_TIME, text)
    levelling, text = take_out(_DOWN_TO_YOURS, text)
    position = Position.SET if face and "down" in face[0] else None
    selections = objects(text, found.scope, ON_FIELD) or ()
    if levelling:
        selections = tuple(replace(one, every=False, size=UNSEEN_AMOUNT) for one in selections)
    return each(Action(verb=Verb.BANISH, position=position), selections)


@verb("remove", r".*from (?:play|the game).*")
def _remove_from_play(found: Found) -> Meaning:
    return _banish(Found(take_out(_FROM_PLAY, found.text)[1], found.match, found.scope))


@verb("send|return|place", r".+")
def _send(found: Found) -> Meaning:
    to, text = take_out(_TO_GY, found.text)
    if to and found.text.words.endswith(" sent", 0, to.start()):  # that is how they got there
        return None
    return to and each(Action(verb=Verb.SEND), objects(text, found.scope, ON_FIELD))


@verb("discard", r".+")
def _discard(found: Found) -> Meaning:
    to, text = take_out(_TO_GY, found.text)
    selections = objects(text, found.scope, HAND, Party.YOU) or ()
    held = [
        replace(one, cards=replace(one.cards, zones=HAND)) if one.cards.ref is Ref.THIS else one
        for one in selections
    ]
    return each(Action(verb=Verb.DISCARD, to=Zone.GRAVEYARD if to else None), held)


@verb("tribute", r".+")
@verb("offer", r"(?P<cards>.+) as (?:a )?tributes?")
def _tribute(found: Found) -> Meaning:
    text = found.part("cards") if found["cards"] else found.text
    selections = objects(text, found.scope, frozenset({Zone.MONSTER})) or ()
    if not re.search(r"\b(?:all|as many|each|every|entire)\b", text.words):  # a bare plural is a choice
        selections = tuple(replace(one, every=False) for one in selections)
    if not re.search("either|on the field|both", text.words):
        selections = tuple(replace(one, cards=_yours(one.cards)) for one in selections)
    return each(Action(verb=Verb.TRIBUTE), selections)


def _yours(cards: CardFilter) -> CardFilter:
    unowned = cards.ref is None and all(
        c.party is Party.ANY and c.ref is None for c in (cards, *cards.any_of)
    )
    return replace(cards, party=Party.YOU) if unowned else cards


@verb("add|return|send|place|put", r".+")
def _to_hand(found: Found) -> Meaning:
    to, text = take_out(_TO_HAND, found.text)
    return to and each(Action(verb=Verb.ADD_TO_HAND), objects(text, found.scope, ON_FIELD))


@verb("shuffle", r"cards from your hand into the deck so (?:that )?the number in your hand equals [^,]+")
def _hand_down_to(found: Found) -> Meaning:
    hand = CardFilter(party=Party.YOU, zones=frozenset({Zone.HAND}), unseen=True)
    return Action(verb=Verb.RETURN_TO_DECK, cards=Selection(cards=hand, most=None))


@verb("shuffle|return|place|add|put|send", r".+")
def _to_deck(found: Found) -> Meaning:
    to, text = take_out(_TO_DECK, found.text)
    if to is None or _TO_BACK_ROW.search(found.text.words, to.end()):
        return None
    action = Action(verb=Verb.RETURN_TO_DECK, to=Zone.EXTRA if to["extra"] else None)
    return each(action, objects(text, found.scope, ON_FIELD))


@verb(
    "draw",
    r"(?:up to )?(?P<n>\d+|a|one|two)(?: (?:to|or) \d)? (?:more |additional |new )?cards?"
    r"(?: from (?:your|their) deck)?"
    r"(?: each)?(?P<per> for (?:each|every)(?: .+)?)?",
)
def _draw(found: Found) -> Meaning:
    amount = read_amount(reworded(found.part("per"), 0, 0, "1"), found.scope) if found["per"] else Amount()
    size = int(found["n"]) if found["n"].isdigit() else 2 if found["n"] == "two" else 1
    return Action(verb=Verb.DRAW, amount=replace(amount, value=size)) if amount else None


@verb(
    "draw",
    r"(?:a number of )?cards(?: from your deck)?,? (?:equal|up) to (?P<amount>.+)",
    r"the same number of cards (?:as|that) (?P<amount>the number .+)",
)
def _draw_counted(found: Found) -> Meaning:
    amount = read_amount(found.part("amount"), found.scope)
    return Action(verb=Verb.DRAW, amount=amount) if amount else None


@verb(
    "draw",
    r"(?:th(?:e|at) same number of|that many|an equal number of) cards"
    r"(?: (?:as |that )?(?:you |they |were )?(?:discarded|sent|shuffled|returned|placed|banished|added"
    r"|tributed|destroyed)(?: (?:(?:in)?to|under) (?:the|your) \w+)?(?: by this effect)?)?(?: ?[+-] ?\d)?",
    r"(?:cards )?(?:until|so that) (?:(?:you|they) have|(?:your|their) hand has) \d+(?: cards)?"
    r"(?: in (?:your|their) hands?)?",
)
def _draw_unseen(found: Found) -> Meaning:
    return Action(verb=Verb.DRAW, amount=UNSEEN_AMOUNT)


@verb("excavate", r"(?P<cards>.+?)(?: until (?:you|they) (?:excavate|have excavated) (?P<last>.+))?")
@verb("pick up", r"(?:and see )?(?P<cards>.+)")
def _excavate(found: Found) -> Meaning:
    if found["last"] and not nouns.read_selections(found.part("last"), found.scope):
        return None
    return each(Action(verb=Verb.EXCAVATE), objects(found.part("cards"), found.scope, DECK, Party.YOU))


@verb(
    "reveal|show|look at|check|see",
    r"(?:(?:to )?your opponent )?(?P<cards>.+?)(?: to (?:your opponent|you|each other|both players))?"
    r"(?: until the end of this turn|,? and (?:keep (?:it|them)|it will remain) revealed [\w' ]+)?",
)
def _reveal(found: Found) -> Meaning:
    return each(Action(verb=Verb.REVEAL), objects(found.part("cards"), found.scope, HAND))


@verb("choose|take|select|pick", r".+")
def _choose(found: Found) -> Meaning:
    return each(Action(verb=Verb.CHOOSE), objects(found.text, found.scope, ON_FIELD))


@verb("set", r".+")
def _set(found: Found) -> Meaning:
    _, text = take_out(_AS_CONTINUOUS, found.text)
    to, text = take_out(_SET_TO, text)
    _, text = take_out(_SET_MANNER, text)
    side = Party.OPPONENT if to and "opponent" in to["whose"] else Party.YOU
    return each(Action(verb=Verb.SET, side=side), objects(text, found.scope, HAND, Party.YOU))


@verb("place|put|move", r".+")
def _place(found: Found) -> Meaning:
    _, text = take_out(_AS_CONTINUOUS, found.text)
    matches = list(_TO_BACK_ROW.finditer(text.words))
    if not matches:
        return None
    to = matches[-1]
    place = read_place(re.sub(r"unused |^1 of ", "", to["zone"]))
    _, text = take_out(re.compile(re.escape(to[0]) + f"(?!.*{re.escape(to[0])})"), text)
    if place is None:
        return None
    zone = next(iter(place.zones)) if len(place.zones) == 1 else Zone.SPELL_TRAP
    side = place.party if place.party in (Party.OPPONENT, Party.OWNER) else Party.YOU
    return each(Action(verb=Verb.PLACE, to=zone, side=side), objects(text, found.scope, ON_FIELD))


@verb(
    "activate",
    r"(?P<cards>(?:1|it|that) .*?|it)(?:,? (?:even during your opponent's turn"
    r"|from your hand or deck instead))?",
)
def _activate_card(found: Found) -> Meaning:
    selections = objects(found.part("cards"), found.scope, HAND, Party.YOU)
    if not selections:
        return None
    cards = selections[0].cards
    is_trap = CardKind.TRAP in cards.kinds or "continuous" in found["cards"]
    return each(Action(verb=Verb.PLACE, to=Zone.SPELL_TRAP if is_trap else Zone.FIELD), selections)


@verb("take|gain", r"control of (?P<cards>.+)")
def _take_control(found: Found) -> Meaning:
    _, text = take_out(_FOR_A_TIME, found.part("cards"))
    _, text = take_out(
        re.compile(
            r",? (?:while|as long as) this card (?:is|remains) (?:face-up )?(?:on the field|equipped to it)$"
        ),
        text,
    )
    return each(Action(verb=Verb.TAKE_CONTROL), objects(text, found.scope, frozenset({Zone.MONSTER})))


@verb(
    "give|shift|return|switch|change",
    rf"control of (?P<cards>.+) to (?P<who>{PLAYER})"
    r"(?: \(?until the end (?:phase(?: of this turn)?|of this turn)\)?)?",
)
def _give_control(found: Found) -> Meaning:
    action = Action(verb=Verb.TAKE_CONTROL, party=player_named(found["who"]))
    return each(action, objects(found.part("cards"), found.scope, frozenset({Zone.MONSTER})))


@verb("switch", r"the locations of (?P<cards>.+)")
def _switch_zones(found: Found) -> Meaning:
    cards = nouns.read_group(found.part("cards"), found.scope)
    return Action(verb=Verb.OTHER, cards=cards) if cards else None


@verb("switch|exchange", r"control of (?P<first>.+?) with (?P<second>(?:this|that|the) .+)")
def _swap_two(found: Found) -> Meaning:
    pair = reworded(found.text, found.match.end("first"), found.match.start("second"), " and ")
    cards = nouns.read_group(pair.cut(len("control of ")), found.scope)
    return Action(verb=Verb.SWITCH_CONTROL, cards=replace(cards, whole=True)) if cards else None


@verb("switch|exchange", r"control of (?P<cards>.+?)(?: until the end (?:phase|of this turn))?")
def _switch_control(found: Found) -> Meaning:
    cards = nouns.read_group(found.part("cards"), found.scope)
    return (
        Action(verb=Verb.SWITCH_CONTROL, cards=replace(cards, whole=cards.cards.ref is Ref.TARGET))
        if cards
        else None
    )


@verb("place", r"(?P<cards>.+?) in a zone (?:this card|it) points to")
@verb(
    "move",
    r"(?P<cards>.+?) to (?:an?(?:other)?|the|1 of|your|that|its|their) (?:[\w'()-]+ ){0,5}zones?"
    r"(?: (?:on|in|it|this|that|adjacent) [\w' ]+)?",
)
def _move(found: Found) -> Meaning:
    return each(Action(verb=Verb.OTHER), objects(found.part("cards"), found.scope, ON_FIELD))


@verb(
    "return",
    r"(?P<cards>.+?) to (?:the|your|(?:the|your) opponent's) (?:side of the )?field"
    r"(?: in (?:face-up )?(?:attack|defense|the same battle) position)?",
)
def _return_to_field(found: Found) -> Meaning:
    selections = objects(found.part("cards"), found.scope)
    return each(Action(verb=Verb.PLACE, to=Zone.MONSTER), selections)
