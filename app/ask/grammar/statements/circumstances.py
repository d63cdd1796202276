"""What any clause may say on the side: "under Jinzo", "with 1500 LP", "with no cards in hand"."""

from functools import partial

from app.ask.grammar import states
from app.ask.grammar.clauses import Clause
from app.ask.grammar.phrases import Noun, is_term
from app.ask.grammar.plays.reader import does
from app.ask.grammar.referents import Referents
from app.ask.grammar.traits import figures_in
from app.ask.story import ASKER, OPPONENT, Act, Thing
from app.engine.situation import Seat

_NO_PLACE = ("main_deck", "unused", "attacked")
_TAKE_A_MEANS = frozenset({"attack", "chain", "negate", "stop", "hit", "target", "destroy"})


def read_circumstances(refs: Referents, clause: Clause) -> None:
    subject = clause.subject
    seat = (refs.seat(subject.owner) if subject else None) or ASKER
    for part in (clause, *clause.details):
        _read_part(refs, part, seat)
    aside = refs.in_clause
    refs.background |= {each for each in aside if not refs.story.uses_of(each) or each.known}
    refs.recent.sort(key=lambda each: each not in aside)
    refs.in_clause = []


def _read_part(refs: Referents, part: Clause, seat: Seat) -> None:
    is_of_a_monster = part.verb is None and any(it.card and it.card.card.is_monster for it in part.subjects)
    for noun in part.nouns if is_of_a_monster else ():
        is_bare = noun.prep == "at" and noun.head == "figure" and not (noun.stat or noun.figures)
        noun.stat = "atk" if is_bare else noun.stat
    is_an_attack = is_term(part.verb, "verb", "attack")  # "He attacks with 3000" is its ATK.
    for noun in part.take_nouns("with", "at", "on", test=_is_life_points):
        if is_an_attack and noun.prep == "with" and not (noun.stat or noun.figures):
            part.rest.append(noun)
            continue
        states.read_figure(refs, noun, states.seats_of(refs, noun) or [seat])
    for noun in part.take_nouns("with", "without", test=partial(_is_a_circumstance, clause=part)):
        inner = Clause(rest=[noun], negations=int(noun.prep == "without"))
        noun.prep = ""
        is_on_either_side = noun.card is not None and not (noun.place and noun.place.zone != "field")
        holder = refs.seat(noun.owner) or (None if is_on_either_side or _is_of_a_card(part) else seat)
        states.read_having(refs, inner, holder, beside=part.subject if _is_of_a_card(part) else None)
    _read_figures(refs, part)
    for noun in part.take_nouns("during", test=lambda noun: noun.aspect == "attack"):
        refs.attack_of(noun)
    is_a_threat = part.verb is not None and part.verb.value in ("survive", "attack")
    if not is_a_threat or any(each.card for each in part.nouns):
        for noun in part.take_nouns("under"):
            refs.opposing.add(thing := refs.bind(noun))
            states.applying(refs, thing)


def _read_figures(refs: Referents, part: Clause) -> None:
    """In "can it negate an attack with no materials?" they are those of the card that acts."""
    named = [each for each in (*part.subjects, *part.nouns) if each.card or each.head == "it"]
    for noun in part.take_nouns("with", "without", test=lambda noun: bool(named) and _is_carried(noun)):
        named[0].figures |= figures_in(noun, is_denied=noun.prep == "without")


def _is_carried(noun: Noun) -> bool:
    return noun.head == "figure" and not {noun.stat, *noun.figures}.isdisjoint(("materials", "counters"))


def _is_of_a_card(clause: Clause) -> bool:
    """ "Mechaba with a monster in hand": the hand is that of its controller, whoever that is."""
    subject = clause.subject
    return subject is not None and subject.card is not None and not subject.owner and not clause.verb


def _is_life_points(noun: Noun) -> bool:
    return noun.head == "figure" and noun.stat in ("", "lp") and set(noun.figures) <= {"lp"}


def _is_a_circumstance(noun: Noun, clause: Clause) -> bool:
    if noun.head == "zone":
        return True
    if not noun.is_thing or noun.aspect or (noun.head == "one" and noun.dets == {"no"}):
        return False
    if "no" in noun.dets or noun.prep == "without":
        return True
    verb = clause.verb.value if clause.verb else ""
    is_of_a_monster = any(each.head == "monster" and not each.prep for each in clause.nouns)
    if verb == "use" and is_of_a_monster and noun.card and does(Thing(noun.card), Act.SUMMON):
        return False
    is_its_object = verb == "use" and bool(noun.owner) and not noun.card and not noun.place
    if (
        verb in ("", "use", "have")
        and not is_its_object
        and not (noun.card and clause.peek("legal", "chain"))
    ):
        return True
    stances = [each for each in noun.traits if each.sort in ("position", "state", "verb")]
    said_after = (each for each in stances if each.end == noun.end and each.value not in _NO_PLACE)
    is_described = noun.place is not None or any(said_after)
    has_an_attacker = clause.subject is not None and clause.subject.is_thing
    if verb == "attack" and noun.head == "monster" and not (has_an_attacker or noun.owner == OPPONENT):
        return is_described and noun.place is not None  # Else it is what the player attacks with.
    others = [each for each in (*clause.subjects, *clause.nouns) if each is not noun and each.card]
    is_held = noun.card is not None and noun.place is not None and noun.place.zone == "hand"
    return is_described and not (is_held and verb in _TAKE_A_MEANS and not others)
