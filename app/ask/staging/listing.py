"""The zones whose every card was told, so that no prop and no unlisted card may stand in them."""

from collections.abc import Iterator

from app.ask.staging.looking import Place
from app.ask.staging.parts import bystanders, cast_of
from app.ask.staging.scene import home_of, told_zone
from app.ask.staging.stage import is_this_card
from app.ask.story import ASKER, OPPONENT, OTHER_OPPONENT, PARTNER, Play, Story, Summoning, Thing, across
from app.cards.model import Tag
from app.effects.terms import BACK_ROW, ON_FIELD, SummonMethod, Zone

_PARTNERS = {ASKER: PARTNER, OPPONENT: OTHER_OPPONENT}
_PILES = (Zone.GRAVEYARD, Zone.BANISHED)


def said_to_be_whole(story: Story) -> set[Place]:
    rows = {seat for seat, zone in story.closed if zone is Zone.SPELL_TRAP}
    places = story.closed | {(seat, zone) for seat in rows for zone in BACK_ROW}
    if story.is_tag:  # What is said of a side is said of both its duelists.
        places |= {(_PARTNERS[seat], zone) for seat, zone in places if seat in _PARTNERS and zone in ON_FIELD}
    return places


def taken_to_be_whole(story: Story, plays: list[Play]) -> set[Place]:
    """Whoever says what a zone holds, of cards that do nothing there, has said all that counts in it."""
    if "more" in story.settled:
        return set()
    exhibits = filter(_is_an_exhibit, bystanders(story, plays))
    places = {place for thing in exhibits for place in _places_of(thing)}
    places |= {(cast_of(play)[0].seat or ASKER, Zone.MONSTER) for play in plays if _lists_its_materials(play)}
    return places - said_to_be_whole(story)


def _lists_its_materials(play: Play) -> bool:
    """As in "with one Tribute", or with as many monsters as the summon could do with."""
    if not isinstance(play, Summoning) or not play.materials:
        return False
    if play.method is SummonMethod.TRIBUTE:
        return len(play.materials) == 1 and play.materials[0].card_kind is None
    ways = play.card.known.reading.procedures if play.card.known else ()
    fewest = (sum(each.least for each in way.materials) for way in ways if way.materials)
    return any(sum(each.count for each in play.materials) >= least for least in fewest)


def _is_an_exhibit(thing: Thing) -> bool:
    if not thing.is_placed or thing.zone is Zone.DECK:
        return False
    if thing.known is None:
        return Tag.TOKEN not in thing.tags and (thing.zone is not Zone.EXTRA or thing.count > 1)
    lasting = (each for effect in thing.known.reading.effects for each in effect.modifiers)
    is_at_work = not all(is_this_card(each.cards) for each in lasting)
    return not is_at_work and thing.zone not in (Zone.EXTRA, Zone.HAND) and thing.is_monster


def _places_of(thing: Thing) -> Iterator[Place]:
    seat, zone = thing.seat or OPPONENT, told_zone(thing, thing.known) or home_of(thing, thing.known)
    if thing.card_kind is None and thing.zone is None and not thing.position:
        yield from ((seat, each) for each in ON_FIELD)
    elif zone in BACK_ROW:
        yield from ((seat, each) for each in BACK_ROW)
    else:
        yield seat, zone
    # Many effects take a card from either pile, and the asker would have told of one that fits.
    if zone in _PILES and thing.known is None and seat in (ASKER, OPPONENT):
        yield across(seat), zone
