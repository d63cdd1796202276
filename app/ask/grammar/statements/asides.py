"""What is said of a card in passing: "which I control", "(Set last turn)", "that was Link Summoned"."""

from app.ask.grammar.clauses import Clause
from app.ask.grammar.doubts import Matter
from app.ask.grammar.lexicon import Term
from app.ask.grammar.phrases import ACTS, ZONES, Moment, Noun, Phrase
from app.ask.grammar.phrasing.splitting import clauses_of
from app.ask.grammar.plays.reader import pays_with_itself
from app.ask.grammar.referents import Referents
from app.ask.grammar.statements import being
from app.ask.grammar.statements.telling import Teller
from app.ask.grammar.times import time_in
from app.ask.story import Act, Thing, Use


def read_aside(refs: Referents, thing: Thing, phrases: list[Phrase]) -> list[Clause]:
    """It leaves the pronouns of the clause that it interrupts as they were."""
    recent, in_clause = list(refs.recent), refs.in_clause
    clauses, teller = clauses_of(_with_its_card(thing, phrases)), Teller(refs)
    teller.timeline.main_at = len(refs.story.plays)
    for clause in clauses:
        refs.in_clause = [thing] if clause.subject and clause.subject.thing is not thing else []
        if not _read_as_its_past(refs, clause, thing):
            at, is_over = len(refs.story.plays), clause.is_passive and "be" not in clause.helpers
            teller.tell(clause)
            for play in (each for each in refs.story.plays[at:] if isinstance(each, Use)):
                play.is_resolved |= is_over and play.on is thing and Act.SUMMON in play.hint.acts
    refs.recent = [each for each in refs.recent if each not in recent] + recent
    refs.in_clause = in_clause
    return clauses


def _with_its_card(thing: Thing, phrases: list[Phrase]) -> list[Phrase]:
    """As the subject; or as the object, where a player does something to it."""
    it, first = Noun(0, 0, head="it", thing=thing), phrases[0]
    if isinstance(first, Noun) and first.aspect and not first.head:
        first.thing = thing
        return phrases
    verbs = [
        at for at, each in enumerate(phrases) if isinstance(each, Term) and each.sort in ("verb", "method")
    ]
    if (
        isinstance(first, Noun)
        and (first.head in ("player", "it") or first.card)
        and not first.prep
        and verbs
    ):
        at = verbs[1] if verbs[1:2] == [verbs[0] + 1] else verbs[0]
        return [*phrases[: at + 1], it, *phrases[at + 1 :]]
    is_linked = isinstance(first, Term) and first.sort in ("aux", "verb", "can")
    return [it, *([] if is_linked else [Term("aux", "be")]), *phrases]


def _read_as_its_past(refs: Referents, clause: Clause, thing: Thing) -> bool:
    """How it was summoned, or where it is activated from, describes the card and is no play."""
    verb = clause.verb.value if clause.verb and not clause.negations else ""
    if verb == "set" and not (clause.is_passive or thing.is_monster or _is_dated(clause)):
        is_new = refs.doubts.among((False, True), Matter.SET_THIS_TURN, thing)
        clause.rest.append(Term("when", "this_turn" if is_new else "last_turn"))
    is_its_cost = verb in ACTS and pays_with_itself(thing, ACTS[verb])
    if (verb == "use" or is_its_cost) and clause.nouns and all(noun.head == "zone" for noun in clause.nouns):
        origin = clause.take_zone("from", "in", "on")
        if origin and not clause.rest:
            refs.locate(thing, origin)
            thing.hint.used_from = ZONES[origin.zone]
            return True
        clause.rest += filter(None, [origin])
    is_by_a_card = any(
        noun.is_thing and noun.thing is not thing for noun in (*clause.subjects, *clause.nouns)
    )
    if is_by_a_card and clause.is_past and not (clause.is_passive or _is_dated(clause)):
        clause.rest.append(Term("when", "earlier"))
    is_now = clause.peek("when", "just", "now") or "be" in clause.helpers
    if verb not in ("summon", "revive") or is_by_a_card or is_now or clause.peek("when", "last_turn"):
        return False
    player = clause.subject if clause.subject and clause.subject.head == "player" else None
    thing.seat = thing.seat or (refs.seat(player.owner) if player else None)
    if by := clause.take_player("by"):
        thing.seat = thing.seat or refs.seat(by.owner)
    clause.take_noun("")
    said = time_in(clause, refs)
    thing.arrived_this_turn = said.is_this_turn or said.time.is_earlier
    being.read_origin(refs, clause, thing)
    return True


def _is_dated(clause: Clause) -> bool:
    return clause.peek("when") is not None or any(isinstance(each, Moment) for each in clause.rest)
