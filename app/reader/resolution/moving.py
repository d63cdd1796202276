"""Verbs that move cards or look at them: destroy, banish, send, add, return, Set, reveal, choose."""

from msgspec.structs import replace

from app.cards.model import CardKind, Tag
from app.effects.action import Action, Join, Modifier, Order
from app.effects.happening import Happening
from app.effects.lasting import Duration, Lasting
from app.effects.selection import CardFilter, Ref, Selection
from app.effects.span import Span
from app.effects.terms import BACK_ROW, DECKS, ON_FIELD, DeckPlace, Moment, Party, Position, Zone
from app.effects.trigger import Trigger
from app.effects.verb import Verb
from app.reader.grammar.values import details
from app.reader.lexicon.places import Place
from app.reader.lexicon.words import ITS
from app.reader.nouns.counts import EVERY
from app.reader.nouns.descriptions import Core
from app.reader.nouns.filters import ANY_CARD, both, either, field_zones, placed
from app.reader.nouns.lists import Nouns, pooled, selections
from app.reader.nouns.placing import in_places
from app.reader.nouns.pronouns import IT, Pointing, unbound
from app.reader.resolution.adverbials import facing, onto_field, to_side
from app.reader.resolution.manner import MANNER, Said, act, enter_act, plain_act
from app.reader.resolution.step import DOING, SINGLE, Step, Steps, bare, changed, each, forms, joined_by

_GY, _HAND, _DECK = (frozenset({zone}) for zone in (Zone.GRAVEYARD, Zone.HAND, Zone.DECK))

plain_act(forms("destroy"), Step(Verb.DESTROY), "as_material")
plain_act(forms("tribute", "offer"), Step(Verb.TRIBUTE), "as_material")
plain_act(f"{forms('excavate')} | {forms('pick')} up", Step(Verb.EXCAVATE), "stops_at")
plain_act(forms("choose", "take", "select", "pick"), Step(Verb.CHOOSE))
plain_act(forms("reveal", "show"), Step(Verb.REVEAL), "viewer undone_at")
plain_act(f"{forms('show')} [to] your opponent", Step(Verb.REVEAL))
plain_act(f"{forms('look')} at | {forms('check')} | [pick up and] see", Step(Verb.REVEAL, viewer=Party.YOU))
plain_act(forms("unequip"), Step(Verb.UNEQUIP))

MANNER.means("to each other", details(viewer=Party.BOTH))


@DOING.rule("<doing> [,] and (keep (it | them) | it will remain) revealed until <moment>")
def kept_revealed(doing: Steps, moment: Moment) -> Steps | None:
    return changed(doing, undone_at=moment) if doing[-1].verb is Verb.REVEAL else None


@act(forms("banish"), "face_up undone_at undone_with as_material")
def banish(said: Said) -> Step:
    return Step(Verb.BANISH, position=Position.SET if said.face_up is False else None)


@act(forms("remove"), "face_up undone_at undone_with as_material from_play")
def remove_from_play(said: Said) -> Step | None:
    return banish(said) if said.from_play else None


@act(forms("discard"), "goal as_material")
def discard(said: Said) -> Step | None:
    if said.goal is None:
        return Step(Verb.DISCARD)
    return _to_owners(Step(Verb.DISCARD, to=Zone.GRAVEYARD), said.goal) if said.goal.zones == _GY else None


def _to_owners(step: Step, place: Place) -> Step:
    """A card can go to no GY or Deck but its owner's, so "the" says all that is needed."""
    return step if place.party in (Party.ANY, Party.OWNER) else to_side(step, place.party)


@act(forms("send", "add"), "goal face_up order as_material")
def send(said: Said) -> Step | None:
    place = said.destination
    if place is None or (said.site and not place.deck_place):
        return None
    if place.zones <= DECKS:
        return _to_deck(said, place)
    if said.order or said.face_up is not None:
        return None
    if place.zones == _HAND:
        return to_side(Step(Verb.ADD_TO_HAND), Party.OWNER if place.party is Party.ANY else place.party)
    return _to_owners(Step(Verb.SEND), place) if place.zones == _GY else None


def _return(said: Said) -> Step | None:
    return return_to_field(said) or (None if said.positions or said.keeps_position else send(said))


RETURN = enter_act(forms("return"), _return, "goal site face_up order as_material positions keeps_position")


def _to_deck(said: Said, place: Place) -> Step:
    is_extra = place.zones == {Zone.EXTRA}
    step = Step(
        Verb.RETURN_TO_DECK,
        to=Zone.EXTRA if is_extra else None,
        deck_place=None if is_extra else place.deck_place or DeckPlace.SHUFFLED,
        position=Position.FACE_UP if place.face_up else facing(said),
    )
    return _to_owners(step, place)


@act(forms("shuffle"), "goal face_up as_material")
def shuffle(said: Said) -> Step | None:
    if said.goal is None:
        stays = all(one.every or one.cards.ref for one in said.objects)
        return Step(Verb.SHUFFLE) if stays and not said.as_material and said.face_up is None else None
    return _to_deck(said, said.goal) if said.goal.zones <= DECKS else None


@act(forms("place", "put", "move"), "goal site face_up order as_material placed_as")
def place(said: Said) -> Step | None:
    there = said.destination
    if there is None:
        return None
    if not there.zones <= ON_FIELD:
        is_a_goal = said.goal or there.deck_place or there.zones <= {Zone.EXTRA}
        return send(replace(said, goal=there, site=None)) if is_a_goal and not said.placed_as else None
    if there.zones.isdisjoint(BACK_ROW):
        return None
    is_field_spell = Tag.FIELD in said.objects[0].cards.tags and Zone.FIELD in there.zones
    zone = min(there.zones) if len(there.zones) == 1 else Zone.FIELD if is_field_spell else Zone.SPELL_TRAP
    return onto_field(
        Step(Verb.PLACE, to=zone, position=Position.SET if said.face_up is False else None), said
    )


@act(forms("place", "put"), "to_zone face_up placed_as")
def place_in_zone(said: Said) -> Step | None:
    zone = said.to_zone
    if zone is None or not zone.zones <= BACK_ROW:
        return None
    return place(replace(said, site=Place(zone.zones, zone.party))) if zone.ties or zone.qualities else None


@act(forms("move", "place"), "to_zone")
def move(said: Said) -> Step | None:
    return Step(Verb.MOVE) if said.to_zone and said.to_zone.zones == {Zone.MONSTER} else None


@DOING.rule(f"{forms('switch')} the (locations | zones) of <group>")
def trade_places(group: Selection, span: Span) -> Steps:
    return (Step(Verb.MOVE, group, span=span),)


def return_to_field(said: Said) -> Step | None:
    if said.goal is None or said.site or Zone.MONSTER not in said.goal.zones or len(said.positions) > 1:
        return None
    return onto_field(Step(Verb.PLACE, to=Zone.MONSTER, position=min(said.positions, default=None)), said)


@act(forms("set"), "goal site to_zone face_up placed_as")
def set_card(said: Said) -> Step | None:
    there = said.destination
    if said.face_up or (there and not there.zones <= ON_FIELD):
        return None
    zone = min(there.zones) if there and len(there.zones) == 1 else None
    return onto_field(Step(Verb.SET, to=zone), said)


@act(forms("activate"))
def activate(said: Said) -> Step | None:
    """A card that an effect activates takes its place on the field, and starts no chain."""
    cards = said.objects[0].cards
    return None if cards.ref is Ref.THIS else Step(Verb.PLACE, to=zone_once_activated(cards), activates=True)


def zone_once_activated(cards: CardFilter) -> Zone:
    is_field_spell = CardKind.TRAP not in cards.kinds and Tag.CONTINUOUS not in cards.tags | cards.all_tags
    return Zone.FIELD if is_field_spell else Zone.SPELL_TRAP


# It only says that there is an effect to activate.
DOING.rule("activate this (card [from your hand] | effect [in the gy])", verb=Verb.OTHER, yields=-2)(bare)

_RETURN = forms("return", "place", "put")


@DOING.rule(
    f"{_RETURN} <selection> [back] (to {ITS} original position~ | face-down | in the same order)",
    order=Order.SAME,
    yields=1,
)
@DOING.rule(f"{_RETURN} <selection> [back] in any order", order=Order.ANY, yields=1)
def put_back(selection: Selection, order: Order, span: Span) -> Steps:
    return (Step(Verb.PUT_BACK, selection, order=order, span=span),)


@DOING.rule(f"{forms('shuffle')} (it | them) back [in]")
def shuffle_back(span: Span) -> Steps:
    return (Step(Verb.PUT_BACK, Selection(unbound(Pointing.THEY)), order=Order.RANDOM, span=span),)


@DOING.rule(f"{forms('shuffle')} <place> [afterwards]", yields=-1)
def shuffle_pile(place: Place, span: Span) -> Steps | None:
    pile = Selection(in_places((place,)), most=None, every=True)
    return (Step(Verb.SHUFFLE, pile, span=span),) if place.zones in (_HAND, _DECK) else None


_THE_CARD = (Selection(IT),)
_CONTROL = "control of"

plain_act(f"{forms('take', 'gain')} {_CONTROL}", Step(Verb.TAKE_CONTROL), "undone_at undone_with to_zone")


@DOING.rule(
    f"{forms('give', 'shift', 'return', 'switch', 'change')} ({_CONTROL} <selections> | control) to <player>"
    r" [until <moment> | \( until <moment> \)]"
)
def give_control(
    player: Party, span: Span, selections: tuple[Selection, ...] = _THE_CARD, moment: Moment | None = None
) -> Steps:
    return each(
        Step(Verb.TAKE_CONTROL, party=player, has_subject=True, undone_at=moment, span=span), selections
    )


@DOING.rule(
    f"{forms('switch', 'exchange')} {_CONTROL} <group> [with (<group> | each other)] [until <moment>]"
)
def switch_control(group: tuple[Selection, ...], span: Span, moment: Moment | None = None) -> Steps:
    cards = pooled(group, span)
    whole = replace(cards, whole=cards.whole or len(group) > 1 or cards.cards.ref is not None)
    return (Step(Verb.SWITCH_CONTROL, whole, undone_at=moment, span=span),)


@DOING.rule("<chosen:doing> [,] [<for_you=for you>] to <purpose>")
def chosen_for(chosen: Steps, purpose: Steps, for_you: bool = False) -> Steps | None:
    if chosen[-1].verb is not Verb.CHOOSE:
        return None
    return chosen + joined_by(Join.AND, changed(purpose, has_subject=for_you))


@DOING.rule(f"{forms('tribute')} <nouns:list>", yields=-9)
def tribute_some(nouns: Nouns, span: Span) -> Steps | None:
    """With no count, "Tribute monsters" are as many as the player likes."""
    some = selections(nouns) or ()
    if len(some) != 1 or nouns[0].counted or nouns[0].is_zone or not some[0].every:
        return None
    return (Step(Verb.TRIBUTE, replace(some[0], every=False), span=span),)


@SINGLE.rule(
    "each player (chooses | selects) <selection> [,] and (switch | switches) control of"
    " (those | the selected) monsters [with each other]",
    yields=-2,
)
def swap(selection: Selection, span: Span) -> Steps:
    """One on each side, or none at all."""
    pair = replace(selection, cards=replace(selection.cards, party=Party.BOTH), whole=True)
    return (Step(Verb.SWITCH_CONTROL, pair, Party.BOTH, has_subject=True, span=span),)


@DOING.rule("add <selections> instead [[,] <exception>]", yields=2)
def add_instead(selections: tuple[Selection, ...], span: Span, exception: CardFilter = ANY_CARD) -> Steps:
    """It goes the same way as the card that it stands in for."""
    narrowed = [replace(one, cards=both(one.cards, exception)) for one in selections]
    return each(Step(Verb.ADD_TO_HAND, instead=True, span=span), narrowed)


@DOING.rule(
    "look at your opponent's hand , all <core> they control , and all cards they draw until <moment>"
    " [after this card resolves] , and destroy all (those <same:core> | cards) <qualifier>",
    yields=-1,
)
def search_and_destroy(
    core: Core, moment: Moment, qualifier: CardFilter, span: Span, same: Core | None = None
) -> Steps:
    """Destruction in the hand and on the field, which goes on for the cards drawn later."""
    held = CardFilter(party=Party.OPPONENT, zones=_HAND)
    seen = either([held, placed(core.cards, ON_FIELD, Party.OPPONENT)])
    doomed = both(core.cards, qualifier)
    drawn = Trigger(Happening.DRAWN, doomed, party=Party.OPPONENT)
    later = Action(Verb.DESTROY, Selection(CardFilter(ref=Ref.EVENT)), span=span)
    watch = Modifier(
        Lasting.RECURRING,
        triggers=(drawn,),
        steps=(later,),
        duration=Duration.UNTIL,
        moment=moment,
        span=span,
    )
    everywhere = replace(doomed, party=Party.OPPONENT, zones=_HAND | field_zones(doomed))
    steps = (
        Step(Verb.APPLY, modifiers=(watch,)),
        Step(Verb.REVEAL, replace(EVERY, cards=seen), viewer=Party.YOU, join=Join.ALSO),
        Step(Verb.DESTROY, replace(EVERY, cards=everywhere), join=Join.ALSO),
    )
    return changed(steps, span=span)


@DOING.rule(f"{forms('discard')} any <core> in their hands", yields=-2)
def discard_all_such(core: Core, span: Span) -> Steps:
    """ "Any monsters" are all that there are."""
    held = replace(core.cards, zones=_HAND, party=Party.OPPONENT)
    return (Step(Verb.DISCARD, replace(EVERY, cards=held), span=span),)
