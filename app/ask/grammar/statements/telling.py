"""One statement after another, each added to the story."""

from dataclasses import replace

from app.ask.grammar import states
from app.ask.grammar.clauses import SUBORDINATE, Clause
from app.ask.grammar.fitting import can_act, is_in_play
from app.ask.grammar.lexicon import ING, PAST, THIRD, Term
from app.ask.grammar.phrases import ACTS, NotUnderstood, Noun, is_term
from app.ask.grammar.plays import attacking, verbs
from app.ask.grammar.plays.reader import Plays, does
from app.ask.grammar.referents import Referents
from app.ask.grammar.statements import being, holdings, tallies
from app.ask.grammar.statements.circumstances import read_circumstances
from app.ask.grammar.statements.fragments import read_fragment
from app.ask.grammar.statements.subjects import inherit, ungender
from app.ask.grammar.statements.timeline import Timeline
from app.ask.grammar.times import Said, time_in
from app.ask.grammar.traits import point_at
from app.ask.staging.abilities import stays_in_play, works_by_standing
from app.ask.staging.parts import cast_of
from app.ask.story import (
    ASKER,
    OPPONENT,
    Act,
    Attacking,
    Moving,
    Play,
    Summoning,
    Thing,
    Time,
    Use,
    Versus,
    across,
    is_present,
)
from app.effects.happening import Cause
from app.effects.terms import Phase, Position, Step, Window
from app.engine.situation import Seat

_MAY_BE_DENIED = frozenset({"use", "chain", "resolve", "trigger", "work", "declare", "choose", *ACTS})


class Teller:
    def __init__(self, refs: Referents) -> None:
        self.refs, self.story = refs, refs.story
        self.timeline = Timeline(refs.story)
        self.subject: Noun | None = None  # of the clause before
        self.outer: Noun | None = None  # of the one that this was subordinate to

    def tell(self, clause: Clause) -> None:
        if self._tells_how_it_came(clause):
            return
        is_of_the_outer = (
            self.subject and self.subject.word in ("i", "im") and clause.verb and clause.verb.form == THIRD
        )
        inherit(clause, (is_of_the_outer and self.outer) or self.subject)
        self.outer = self.subject if clause.lead in SUBORDINATE and not clause.opens_sentence else None
        self._look_back_at_the_aim(clause)
        ungender(clause, self.refs)
        said, self.timeline.pending = time_in(clause, self.refs, self.timeline.pending), None
        if not (clause.subject and clause.subject.head in tallies.TALLIES):
            self.subject = clause.subject or self.subject
        subject = self.refs.subject = clause.subject
        is_passive = clause.is_passive and is_term(clause.verb, "verb", "attack", "destroy")
        pronouns = (each for each in clause.nouns if each.head == "it" and not each.prep)
        attacked = next(pronouns, None) if is_term(clause.verb, "verb", "attack") else None
        read_circumstances(self.refs, clause)
        if tallies.is_a_tally(clause):
            tallies.read_tally(self.refs, clause, self._summoner(), said.time)
            self.timeline.move_on(said)
        elif clause.verb is None:
            read_fragment(self.refs, self.timeline, clause, said)
        elif self._read_as_a_state(clause, clause.verb, said):
            self.timeline.move_on(said)
        else:
            self._play(clause, said)
        if isinstance(self.story.query, Versus) and subject and subject.thing is self.story.query.first:
            self.subject = Noun(0, 0, head="it", thing=self.story.query.second)  # "after getting sent"
        if clause.lead != "while" or clause.opens_sentence:
            topic = subject if subject and (subject.head == "it" or is_passive) else attacked
            self.refs.topic = topic.thing if topic else None
        self.refs.just_told = set(self.refs.in_clause) or self.refs.just_told
        self.refs.background -= set(self.refs.in_clause)
        self.refs.background |= {
            each for each in self.refs.in_clause if clause.lead == "while" or self._is_history(each)
        }

    def _summoner(self) -> Seat:
        """People count their opponent's summons, unless they speak of themselves."""
        is_a_player = self.subject is not None and self.subject.head == "player"
        told = self.refs.seat(self.subject.owner) if self.subject and is_a_player else None
        return told or self.story.now.turn or OPPONENT

    def _look_back_at_the_aim(self, clause: Clause) -> None:
        """In "I Crow Maxx C after it resolved", what came first was no doing of the Crow."""
        subject, last = clause.subject, next(reversed(self.story.plays), None)
        is_its_own_play = is_term(clause.verb, "verb", "resolve", "use") and not clause.opens_sentence
        if subject and subject.head == "it" and clause.lead == "after" and is_its_own_play and last:
            aims = (each for each in cast_of(last)[1:] if can_act(each) and not isinstance(last, Attacking))
            subject.thing = subject.thing or next(aims, None)

    def _is_history(self, thing: Thing) -> bool:
        last = next(reversed(self.story.plays), None)
        if isinstance(last, Use) and last.is_chained and last.on is thing and thing.is_another:
            return True  # "on a different monster" only says that it was not on the one that matters
        times = [use.time for use in self.story.uses_of(thing)]
        return (
            not thing.is_monster and bool(times) and all(each.is_earlier or each.turns_ago for each in times)
        )

    def _play(self, clause: Clause, said: Said) -> None:
        story, at = self.story, len(self.story.plays)
        time = self.timeline.time_of(clause, said)
        if clause.lead == "before" and self._is_an_attack_to_come(clause):
            return
        if _did_not_happen(clause):
            self._denied(clause, time)
            clause.negations = 0
            return
        if clause.peek("flag", "declaring") and clause.lead == "when":
            windows = story.now.windows or (Window.DECLARATION,)
            story.now = replace(story.now, phase=Phase.BATTLE, windows=windows)
        plays = Plays(self.refs, clause, time)
        if play := verbs.read_verb(plays):
            is_chained = isinstance(play, Use) and play.is_chained
            play.is_later |= (said.is_later or clause.lead == "then") and not is_chained
            is_done = "have" in clause.helpers and is_term(clause.verb, "verb", "negate", "destroy", "banish")
            if isinstance(play, Use) and (is_done or {"was"} < set(clause.helpers)):  # "it has been Booked"
                play.is_resolved = True
            story.plays += [play, *plays.later]
        is_fought_out = isinstance(play, Moving) and play.cause is Cause.BATTLE and not clause.lead
        self.timeline.is_later |= is_fought_out and clause.stop == "." and _is_told_in_the_past(clause)
        self._sequels(clause, play)
        self.timeline.order(clause, at)

    def _is_an_attack_to_come(self, clause: Clause) -> bool:
        """What is done "before I attack" is over by the time that the attack is declared."""
        subject, story = clause.subject, self.story
        is_bare = subject is not None and subject.head == "player" and not (clause.nouns or story.attack)
        if not (
            subject
            and is_bare
            and (story.plays or (clause.opens_sentence and clause.stop))
            and is_term(clause.verb, "verb", "attack")
        ):
            return False
        clause.take("flag", "declaring")
        for play in filter(is_present, story.plays):
            play.time = Time(is_earlier=True)
        story.now = Time(self.refs.seat(subject.owner))
        return True

    def _sequels(self, clause: Clause, play: Play | None) -> None:
        """ "He summons Stratos, searching a HERO": what the verb left unread is told in its own right."""
        for detail in [
            each for each in clause.details if each.verb and each.lead in ("ing", "which", "past")
        ]:
            clause.details.remove(detail)
            detail.subjects = detail.subjects or list(filter(None, [_doer_of(detail, clause, play)]))
            self.refs.in_clause, self.timeline.pending = [], Said(play.time) if play else None
            self.tell(detail)
            clause.rest += detail.rest

    def _tells_how_it_came(self, clause: Clause) -> bool:
        """A remark such as "(Link Summoned)"."""
        verb, thing = clause.verb, self.refs.last(is_in_play)
        if verb is None or thing is None or clause.lead or clause.subjects or clause.negations:
            return False
        is_counted = any(noun.is_thing for noun in clause.nouns) or clause.peek("flag", "again")
        if verb.value != "summon" or verb.form != PAST or is_counted:
            return False
        being.read_origin(self.refs, clause, thing)
        return True

    def _read_as_a_state(self, clause: Clause, verb: Term, said: Said) -> bool:
        refs, subject = self.refs, clause.subject
        if verb.value in ("enter", "pass"):
            is_battle = verb.value == "enter"
            self.timeline.move_on(
                Said(Time(phase=Phase.BATTLE, step=Step.START if clause.lead == "when" else None))
                if is_battle
                else Said(is_next_turn=True)
            )
        elif verb.value not in ("cancel", "retarget", "choose") and clause.take("replay"):
            attacking.note_replay(refs, clause)
            self.timeline.main_at = len(self.story.plays) - 1
            return verb.value != "attack" or not (subject and subject.head == "player")
        elif verb.value in ("have", "get"):
            return self._read_as_having(clause, verb, said)
        elif subject is None or not subject.is_thing:
            return _only_moves_on(clause, verb, said)
        elif verb.value == "point" and not clause.is_negated and (other := clause.take_noun("")):
            point_at(refs.bind(subject, is_in_play), refs.bind(other, is_in_play))
        elif verb.value == "survive" and not clause.is_negated:
            refs.bind(subject, is_in_play)
        elif self._is_a_condition_it_is_in(clause, verb, subject, said):
            subject.traits.append(verb.like("position", "face_up") if verb.value == "flip" else verb)
            being.read_being(refs, clause, None)
        elif _goes_on_aiming(clause, verb, subject) and (aimed := clause.take_noun("", "on", "to")):
            holdings.tie(refs.bind(subject), refs.bind(aimed, is_in_play))
        else:
            return False
        return True

    def _is_a_condition_it_is_in(self, clause: Clause, verb: Term, subject: Noun, said: Said) -> bool:
        """ "Mezuki is banished", where nothing else has happened."""
        is_bare = clause.helpers == ["be"] and not (clause.rest or clause.negations or subject.aspect)
        is_an_event = bool(self.story.plays or said.time.windows) or clause.lead in ("if", "when")
        is_an_event |= subject.head in ("attacker", "defender")
        stays = (
            subject.card is not None and not subject.card.card.is_monster and works_by_standing(subject.card)
        )
        is_a_state = verb.value in ("banish", "negate") or (verb.value == "flip" and stays)
        return is_a_state and verb.form == PAST and is_bare and not is_an_event

    def _read_as_having(self, clause: Clause, verb: Term, said: Said) -> bool:
        refs, subject = self.refs, clause.subject
        is_had = verb.value == "have" or verb.form == PAST or any(n.head == "figure" for n in clause.nouns)
        if subject and subject.head == "zone" and is_had:
            clause.take_noun("in", "on", test=lambda noun: noun.head == "it")
            clause.rest.append(replace(subject, prep="in"))
            states.read_having(refs, clause, refs.seat(subject.owner) or ASKER)
        elif subject and subject.is_thing and (is_had or not any(n.is_thing for n in clause.nouns)):
            holdings.read_holding(refs, clause, subject, said.time)
        elif is_had:
            seat = refs.seat(subject.owner) if subject else ASKER
            states.read_having(refs, clause, seat)
            for thing in refs.in_clause:  # "I have it Set this turn"
                thing.arrived_this_turn |= said.is_this_turn and thing.position is Position.SET
            holdings.read_details(refs, clause)
        else:
            is_out = any(each.value == "up" for noun in clause.nouns for each in noun.traits)
            clause.verb = verb.like("verb", "summon" if is_out else "search", verb.form)
            return False
        return True

    def _denied(self, clause: Clause, time: Time) -> None:
        """What was not done leaves nothing behind, but the cards that it names are there."""
        refs, verb, subject = self.refs, clause.verb, clause.subject
        assert verb
        if "can" in clause.helpers or verb.value not in _MAY_BE_DENIED:
            raise NotUnderstood
        seat = refs.seat(subject.owner) if subject and subject.head == "player" else None
        for noun in [each for each in clause.subjects if each.card or (each.owner and each.is_thing)]:
            thing = refs.bind(noun)
            thing.on_field |= thing.known is None and thing.is_monster and not thing.is_placed
            seat = thing.seat
        objects = clause.take_nouns("", "to", "with")
        for noun in objects:
            is_let_through = noun.prep == "to" or (verb.value == "negate" and not noun.prep)
            if noun.card and is_let_through:
                self._let_through(
                    refs.bind(noun, seat=seat and across(seat)), subject.thing if subject else None, time
                )
            elif noun.card:
                refs.bind(noun, seat=seat)
            elif noun.aspect == "effect" and not noun.head and refs.recent:
                (subject.thing if subject and subject.thing else refs.bind(noun)).declines = True
        method = clause.take("method")
        clause.take("flag", "declaring"), clause.take("flag", "chained")
        is_of_any_card = seat and not any(noun.card or noun.head == "it" for noun in objects)
        is_of_the_asker = subject is not None and subject.head == "player" and seat == ASKER
        is_outright = not (method or is_of_the_asker or clause.is_dated or any(it.card for it in objects))
        if (
            verb.value in ("attack", "summon", "search", "draw")
            and is_outright
            and not clause.peek("flag", "directly")
        ):
            self.story.denied.add(ACTS[verb.value])
        if is_of_any_card and verb.value == "use":
            self.story.denies_an_activation = seat
        elif seat and is_of_any_card and verb.value == "summon" and (not method or method.value == "special"):
            self.story.summons.setdefault(seat, 0)

    def _let_through(self, thing: Thing, idler: Thing | None, time: Time) -> None:
        """A card that was not negated or answered was activated."""
        if idler and thing.seat:
            idler.seat = idler.seat or across(thing.seat)
        if not self.story.uses_of(thing):
            self.story.plays.append(Use(thing, on=idler if does(thing, Act.TARGET) else None, time=time))


def _only_moves_on(clause: Clause, verb: Term, said: Said) -> bool:
    """ "We move to damage calculation"."""
    is_going = verb.value in ("go", "resolve", "leave") and not (clause.nouns or clause.negations)
    if is_going and said.time.phase:
        said.time = replace(said.time, is_earlier=False)
    return is_going and said.time.phase is not None


def _is_told_in_the_past(clause: Clause) -> bool:
    return clause.is_past or (clause.verb is not None and clause.verb.word == "died")


def _did_not_happen(clause: Clause) -> bool:
    if clause.is_negated or "can" in clause.helpers or clause.take("state", "unused"):
        return True
    nouns = [noun for noun in (*clause.subjects, *clause.nouns) if not noun.prep]
    if any("no" in noun.dets or noun.count == 0 for noun in nouns):
        return True
    is_a_bound = clause.lead == "before" and not (clause.opens_sentence or clause.is_past)
    return is_a_bound and not any(isinstance(each, Noun) and each.card for each in clause.phrases())


def _goes_on_aiming(clause: Clause, verb: Term, subject: Noun) -> bool:
    """ "Fiendish Chain is targeting it"."""
    is_lasting = subject.card is not None and not subject.card.card.is_monster and stays_in_play(subject.card)
    return is_lasting and verb.value in ("target", "negate") and verb.form == ING and "be" in clause.helpers


def _doer_of(detail: Clause, clause: Clause, play: Play | None) -> Noun | None:
    assert detail.verb
    act, host = ACTS.get(detail.verb.value), detail.host
    is_done_to_it = detail.lead == "ing" and any(noun.head == "it" and not noun.prep for noun in detail.nouns)
    if is_done_to_it and isinstance(play, Moving):
        return clause.subject  # "I destroy Sangan, sending it to the GY"
    if host and host.thing and (detail.lead != "ing" or (act and does(host.thing, act))):
        return Noun(0, 0, head="it", thing=host.thing)
    if isinstance(play, Attacking):
        return Noun(0, 0, head="it", thing=play.attacker)
    if isinstance(play, Summoning) and act and does(play.card, act):
        return Noun(0, 0, head="it", thing=play.card)
    return clause.subject
