"""Clauses with no verb but "be", or none at all: "CL2 Ash", "Jinzo up", "A vs B"."""

from app.ask.grammar import states
from app.ask.grammar.clauses import Clause
from app.ask.grammar.fitting import is_in_play, is_lasting
from app.ask.grammar.lexicon import Term
from app.ask.grammar.phrases import Noun
from app.ask.grammar.plays import aims, attacking, verbs, wording
from app.ask.grammar.plays.reader import Plays, replace_prep
from app.ask.grammar.referents import Referents
from app.ask.grammar.statements import being, holdings
from app.ask.grammar.statements.timeline import Timeline
from app.ask.grammar.times import Said
from app.ask.staging.abilities import stays_in_play
from app.ask.story import ASKER, OPPONENT, Thing, Use, Versus, across
from app.cards.model import CardKind


def read_fragment(refs: Referents, timeline: Timeline, clause: Clause, said: Said) -> None:
    subject = clause.subject
    if subject and subject.head in ("it", "player") and not clause.rest and said != Said():
        clause.subjects, subject = [], None  # "it is my turn", "we are in the Battle Phase"
    if subject and subject.aspect and "no" in subject.dets and not clause.rest:
        clause.negations = 0  # "and no other effect"
        return
    if subject and (not clause.helpers or clause.peek("link")) and _is_a_play(clause, subject):
        _bare_play(refs, timeline, clause, subject, said)
        return
    if subject and _is_a_bare_use(refs, clause, subject, said):
        refs.story.plays.append(Use(refs.bind(subject), time=timeline.time_of(clause, said)))
        return
    if clause.take("replay"):
        attacking.note_replay(refs, clause)
        timeline.main_at = len(refs.story.plays) - 1
    elif subject and _is_in_battle(clause, subject, said):
        refs.name_the_attacker(refs.bind(subject, is_in_play))
    elif "there" in clause.helpers:
        states.read_having(refs, clause, None)
        holdings.read_details(refs, clause)
    elif subject is None and not clause.rest and timeline.dates_the_last_play(clause, said):
        return
    elif subject is None and not clause.rest:
        is_of_the_next = said.time.turns_ago or said.time.is_earlier or said.is_later
        timeline.pending = said if is_of_the_next else None
        clause.negations *= not said.is_outside
    elif subject and (other := clause.take_noun("vs", test=lambda noun: True)):
        for noun, seat in ((subject, ASKER), (replace_prep(other, ""), OPPONENT)):
            states.read_having(refs, Clause(rest=[noun]), seat)
    else:
        is_bare = subject is not None and not (
            clause.helpers or clause.rest or subject.traits or subject.place
        )
        refs.bare |= {refs.bind(subject)} if subject and subject.card and is_bare else set()
        being.read_being(refs, clause, None)
        holdings.read_details(refs, clause)
        for thing in refs.in_clause:
            thing.arrived_this_turn &= not said.time.turns_ago
    timeline.move_on(said)


def _is_a_bare_use(refs: Referents, clause: Clause, subject: Noun, said: Said) -> bool:
    """ "Shifter was two turns ago", "I attack, Mirror Force!"."""
    is_bare = not (clause.rest or clause.negations or clause.details or subject.traits or subject.place)
    is_past = bool(said.time.turns_ago or said.time.is_earlier)
    is_an_answer = refs.story.attack in refs.story.plays[-1:] and clause.stop == "." and not clause.helpers
    return (
        is_bare
        and (is_past or is_an_answer)
        and subject.card is not None
        and not is_lasting(Thing(subject.card))
    )


def _is_in_battle(clause: Clause, subject: Noun, said: Said) -> bool:
    """ "My Shura is in the Damage Step"."""
    is_a_monster = subject.head == "monster" or (subject.card is not None and is_in_play(Thing(subject.card)))
    return is_a_monster and bool(said.time.windows and clause.helpers) and not (clause.rest or subject.place)


def _is_a_play(clause: Clause, subject: Noun) -> bool:
    """ "CL2 Ash", "Veiler on Stratos", "after Pot of Duality", "A vs B"."""
    if not (subject.is_thing or subject.figures) or clause.peek("replay"):
        return False
    is_versus = any(noun.prep == "vs" and (noun.card or noun.figures or noun.aspect) for noun in clause.nouns)
    if is_versus or clause.peek("link") or subject.aspect in ("attack", "summon"):
        return True
    if _sweeps_a_board(subject):
        return True
    is_at_rest = subject.place or any(each.sort in ("position", "state") for each in subject.traits)
    if is_at_rest or clause.peek("position") or clause.peek("state") or not (subject.card or subject.aspect):
        return False
    aims = ("on", "to", "response", "against", "into", "for", "over")
    is_aimed = any(noun.is_thing and noun.prep in aims for noun in clause.nouns)
    is_in_sequence = clause.lead in ("after", "then") or clause.peek("flag", "chained") is not None
    return bool(is_aimed or is_in_sequence or subject.aspect or clause.details)


def _sweeps_a_board(noun: Noun) -> bool:
    """ "Raigeki on his board": such a Spell does not stay there."""
    if not (noun.card and noun.place) or noun.traits or noun.place.zone != "field" or not noun.place.owner:
        return False
    return noun.card.card.kind is CardKind.SPELL and not stays_in_play(noun.card)


def _bare_play(refs: Referents, timeline: Timeline, clause: Clause, subject: Noun, said: Said) -> None:
    story, at = refs.story, len(refs.story.plays)
    plays = Plays(refs, clause, timeline.time_of(clause, said))
    if other := clause.take_noun("vs", test=lambda noun: noun.is_thing or bool(noun.figures)):
        _versus(plays, subject, other)
    elif subject.aspect == "summon" and subject.count:
        user = next((each.card.seat for each in reversed(story.plays) if isinstance(each, Use)), None)
        story.summons[refs.seat(subject.owner) or across(user or ASKER)] = subject.count
    elif subject.aspect in ("attack", "summon"):
        aims.event_of(plays, subject)
    else:
        clause.verb, clause.subjects = Term("verb", "use"), []
        if _sweeps_a_board(subject) and subject.place:
            subject.owner = subject.owner or across(refs.seat(subject.place.owner) or OPPONENT)
            subject.place = None
        clause.rest.insert(0, subject)
        if play := verbs.read_verb(Plays(refs, clause, plays.time)):
            play.is_later |= clause.lead == "then" and not (isinstance(play, Use) and play.is_chained)
            story.plays.append(play)
            refs.proposed |= {play} if isinstance(play, Use) else set()
            if isinstance(play, Use) and clause.lead == "after" and not play.on:
                play.is_resolved = True
        timeline.order(clause, at)


def _versus(plays: Plays, subject: Noun, other: Noun) -> None:
    clause, first, second = plays.clause, plays.refs.bind(subject), plays.refs.bind(other)
    if origin := clause.take_zone("from", "in"):
        plays.refs.locate(first if origin.start < other.start else second, origin)
    for detail in list(clause.details):
        wording.describe(plays, second, detail)
        clause.details.remove(detail)
        clause.rest += detail.rest
    first.seat = first.seat or across(second.seat or OPPONENT)
    second.seat = second.seat or across(first.seat)
    plays.story.query = Versus(first, second)
