"""From where, and from whom, does an effect take its materials?"""

from app.ask.grammar.phrases import ZONES, Noun
from app.ask.grammar.queries.asker import Asking
from app.ask.matching import doers_among
from app.ask.story import ASKER, Has, Quality, Query, Thing
from app.effects.terms import Zone


def ask_material(asking: Asking) -> Query | None:
    """ "Can Super Poly use his monster?", "can I Poly using a monster in my GY?"."""
    clause = asking.clause
    nouns = [each for each in (*clause.subjects, *clause.nouns) if each.is_thing or each.stat == "materials"]
    if asking.verb != "use" or not asking.can or asking.story.things or len(nouns) != 2 or clause.details:
        return None
    user, material = sorted(nouns, key=lambda noun: noun.card is None)
    origin = next((each for each in clause.nouns if each.head == "zone"), material.place)
    if not (_takes_materials(user) and _is_any_monster(material) and (origin or material.owner)):
        return None
    is_used_for_it = material.prep == "with" or user.prep == "for" or user is clause.subject
    if not is_used_for_it:
        return None
    clause.rest = [each for each in clause.rest if each not in (user, material, origin)]
    clause.take("cause", "material"), clause.take("method")
    thing = asking.refs.bind(user, seat=asking.seat or ASKER)
    seat = asking.refs.seat(material.owner or (origin.owner if origin else "")) or thing.seat
    return Has(
        thing, Quality.TAKES_MATERIAL, Thing(seat=seat, zone=ZONES[origin.zone] if origin else Zone.MONSTER)
    )


def _takes_materials(noun: Noun) -> bool:
    steps = doers_among([Thing(noun.card)], lambda step: step.materials is not None)
    return noun.card is not None and not noun.card.card.is_monster and any(True for _ in steps)


def _is_any_monster(noun: Noun) -> bool:
    is_plain = not (noun.card or noun.traits or noun.figures or noun.asides or noun.aspect or noun.count)
    return is_plain and (noun.head == "monster" or noun.stat == "materials")
