"""The clause that asks, read as one query."""

from app.ask.grammar.clauses import Clause
from app.ask.grammar.lexicon import Term
from app.ask.grammar.phrases import ACTS, ZONES, Noun
from app.ask.grammar.plays import Plays, costs, does, pays_with_itself
from app.ask.grammar.referents import NotUnderstood, Referents, anything, can_act, is_in_play
from app.ask.grammar.states import applying
from app.ask.staging.hints import activated
from app.ask.story import (
    ASKER,
    Act,
    Allowed,
    Attacking,
    AttackQuery,
    Fate,
    Happens,
    Has,
    Hint,
    MissesTiming,
    Moving,
    Play,
    Quality,
    Query,
    Replaying,
    Resolves,
    Sense,
    Stops,
    Summoning,
    Thing,
    Time,
    Use,
    Value,
    WhatHappens,
    When,
    WhoIsMeant,
    across,
)
from app.cards.model import CardKind, Tag
from app.effects.happening import Cause
from app.effects.terms import Position, SummonMethod, Zone

_SENSES = {"negate": Sense.NEGATES, "stop": Sense.STOPS, "work": Sense.AFFECTS, "hit": Sense.AFFECTS}
_STEPS = (Act.DRAW, Act.SEARCH, Act.DAMAGE, Act.HEAL, Act.PAY)
_TAG_SEATS = {"1": "1A", "2": "2B"}


class Asking:
    def __init__(self, refs: Referents, clause: Clause, time: Time) -> None:
        self.refs, self.story, self.clause, self.time = refs, refs.story, clause, time
        self.plays = Plays(refs, clause, time, is_asked=True)
        self.can = "can" in clause.helpers
        self.seat = self.plays.seat

    def reverse(self) -> None:
        self.story.is_reversed = not self.story.is_reversed

    def read(self) -> Query:
        clause = self.clause
        clause.take("flag", "whether"), clause.take("flag", "inverted")
        if clause.take("wh", "why"):
            self.story.expects_no = True
        if clause.take("wh", "happens"):
            return self._what_happens()
        legal = clause.take("legal")
        if legal and legal.value in ("no", "dead") and not self.story.expects_no:
            self.reverse()
        self.can |= legal is not None
        self._gendered_subject()
        for special in (self._when, self._tag, self._figure, self._replay, self._quality):
            if query := special():
                return query
        if clause.verb is None or clause.verb.value == "do":
            return self._elliptical(legal.value if legal else "")
        if (
            legal
            and clause.subject
            and clause.subject.head == "it"
            and clause.subject.thing is None
            and not clause.is_passive
            and legal.value != "live"
        ):
            clause.subjects = []
        return self._by_verb(clause.verb.value)

    def _gendered_subject(self) -> None:
        """ "Does he still get banished?" is about a monster."""
        clause, subject, verb = self.clause, self.clause.subject, self.clause.verb
        if (
            subject is None
            or subject.head != "player"
            or subject.word not in ("he", "she", "hes", "shes")
            or verb is None
        ):
            return
        is_of_a_card = verb.value in (
            "survive",
            "die",
            "trigger",
            "miss",
            "immune",
            "return_self",
            "leave",
            "go",
        )
        is_of_a_card |= clause.is_passive and verb.value not in ("attack", "hit") and verb.word != "card"
        is_of_a_card |= (
            subject.word == "she"
            and self.refs.last(is_in_play) is not None
            and not any(noun.card for noun in clause.nouns if not noun.prep)
        )
        monster, act = self.refs.last(is_in_play), ACTS.get(verb.value)
        if monster and act and not any(noun.card or noun.prep == "with" for noun in clause.nouns):
            is_held_down = (
                act is Act.ATTACK
                and not clause.nouns
                and self._is_under_fire(monster)
                and not self.story.attack
            )
            is_of_a_card |= is_held_down or (
                act not in _STEPS and act is not Act.SUMMON and does(monster, act)
            )
        if is_of_a_card and self.refs.last(lambda thing: thing.is_monster):
            subject.head, subject.owner, self.seat, self.plays.seat = "it", "", None, None

    def _by_verb(self, verb: str) -> Query:
        clause = self.clause
        if verb in ("resolve", "fizzle") or (verb == "work" and not self._other()):
            return self._resolves(verb)
        if verb == "hit" and self.can and not clause.peek("flag", "directly"):
            return self._allowed(self.plays.hit(is_a_card=True))
        if verb in _SENSES and not (verb == "hit" and clause.peek("flag", "directly")):
            return self._stops(_SENSES[verb])
        readers = {
            "survive": self._survives,
            "immune": self._survives,
            "dodge": self._survives,
            "protect": self._protects,
            "miss": self._misses,
            "take": self._takes,
            "get": self._gets,
            "have": self._gets,
            "occur": self._occurs,
            "target": self._targets,
            "attack": self._attacks,
            "hit": self._attacks,
            "retarget": self._retargets,
            "cancel": self._retargets,
            "count": self._is_a,
        }
        if verb in readers:
            return readers[verb]()
        if verb in ("use", "chain", "trigger", "equip") or (self.can and self._is_a_play(verb)):
            return self._allowed(self.plays.read())
        if verb not in ACTS:
            raise NotUnderstood
        return self._deed(self.plays._act_of(clause))

    def _other(self) -> bool:
        return any(
            noun.is_thing and noun.prep in ("", "on", "against", "to", "vs", "by")
            for noun in self.clause.nouns
        )

    def _is_a_play(self, verb: str) -> bool:
        """As against a step of an effect that is already being used."""
        clause, subject = self.clause, self.clause.subject
        if verb == "return_self":
            return True
        if verb not in ("summon", "revive", "set", "flip", "switch"):
            return False
        is_by_a_card = (subject and subject.is_thing and not clause.is_passive and verb != "switch") or any(
            noun.card and noun.prep in ("with", "by") for noun in clause.nouns
        )
        if verb in ("summon", "revive"):
            is_pending = any(
                isinstance(play, Use)
                and does(play.card, Act.SUMMON)
                and play.card.seat in (None, self.seat)
                and self._was_answered(play)
                for play in self.story.plays
            )
            return not (is_pending and not any(noun.card for noun in clause.nouns))
        return not is_by_a_card

    def _was_answered(self, play: Use) -> bool:
        later = self.story.plays[self.story.plays.index(play) + 1 :]
        return any(
            isinstance(each, Use) and (each.is_chained or play.card in (each.on, each.answers))
            for each in later
        )

    def _allowed(self, play: Play | None) -> Query:
        if play is None or self.plays.later:
            raise NotUnderstood
        if (
            isinstance(play, Moving)
            and play.act is Act.FLIP
            and play.card.is_monster
            and play.position is not Position.SET
        ):
            return Allowed(Summoning(play.card, SummonMethod.FLIP, time=play.time))
        if isinstance(play, Moving) and play.act not in (Act.SWITCH, Act.SET):
            if play.method and play.act in (Act.MATERIAL, Act.TRIBUTE):
                made = self.refs.new(Thing(seat=self.seat, kind=CardKind.MONSTER))
                return Allowed(Summoning(made, play.method, [play.card], time=play.time))
            raise NotUnderstood
        last = self.story.plays[-1] if self.story.plays else None
        is_the_same = (
            isinstance(play, Use) and isinstance(last, Use) and last.card is play.card and not play.is_repeat
        )
        if (
            is_the_same
            and isinstance(play, Use)
            and isinstance(last, Use)
            and not (
                last.time.is_earlier
                or last.time.turns_ago
                or last.is_resolved
                or play.hint.acts
                or play.is_set_off
            )
        ):
            self.story.plays.pop()
            play.on, play.answers, play.hint = (
                play.on or last.on,
                play.answers or last.answers,
                play.hint or last.hint,
            )
            play.paid, play.is_chained = last.paid, play.is_chained or last.is_chained
        if isinstance(play, Use) and not (
            play.card.known
            or play.card.kind
            or play.card.tags
            or play.card.means_effect
            or play.card.position
        ):
            raise NotUnderstood
        if isinstance(play, Use) and play.card.count > 1 and not self.story.uses_of(play.card):
            play.card.count = 1
            first = Thing(play.card.known, play.card.seat, play.card.kind, play.card.tags)
            self.story.things.append(first)
            self.story.plays.append(Use(first, hint=play.hint, time=play.time))
            play.is_repeat, play.is_later = True, not play.is_chained
        if isinstance(play, Summoning) and play.method is SummonMethod.FUSION and not play.card.known:
            self.story.things.remove(play.card)
            hint = Hint(acts=[Act.SUMMON], zones={Zone.EXTRA})
            return Allowed(
                Use(self.refs.new(Thing(seat=play.card.seat, kind=CardKind.SPELL)), hint=hint, time=play.time)
            )
        return Allowed(play)

    def _elliptical(self, legal: str) -> Query:
        """ "Is that legal?", "is it live?", "can I?"."""
        clause, story, subject = self.clause, self.story, self.clause.subject
        if not self.can:
            return self._state()
        if legal == "dead" and subject is None:
            raise NotUnderstood
        clause.take("det", "a")
        is_the_play = (
            subject is None
            or subject.head == "player"
            or (subject.head == "it" and legal in ("", "yes", "no"))
        )
        is_the_play |= (
            subject is not None and not subject.head and subject.aspect in ("activation", "attack", "summon")
        )
        present = [each for each in story.plays if not (each.time.is_earlier or each.time.turns_ago)]
        if legal == "target":
            victim = self.refs.bind(subject or Noun(0, 0, head="it"), is_in_play)
            noun = clause.take_noun("for", "of", "by", "with")
            user = (
                self.refs.bind(noun)
                if noun
                else self.refs.last(lambda thing: does(thing, Act.TARGET), but=[victim])
            )
            return self._can_target(user, victim)
        if is_the_play and present:
            clause.subjects = []
            story.plays.remove(present[-1])
            if clause.nouns and isinstance(present[-1], Use):
                self.plays.complete(present[-1])
            return self._allowed(present[-1])
        if subject and subject.aspect == "summon" and not subject.head:
            clause.rest.insert(0, subject)
            clause.subjects, clause.verb = [], _verb("summon")
            return self._allowed(self.plays.read())
        if is_the_play and story.plays and legal != "live" and "was" in clause.helpers:
            raise NotUnderstood
        if subject is None or not subject.is_thing:
            clause.subjects = (
                [Noun(0, 0, head="it")]
                if not any(noun.is_thing and not noun.prep for noun in clause.nouns)
                else []
            )
        clause.verb = _verb("chain" if legal == "chain" else "use")
        for noun in clause.nouns:
            noun.prep = "to" if noun.prep == "with" and legal == "chain" else noun.prep
        return self._allowed(self.plays.read())

    def _state(self) -> Query:
        """ "Is it still on the field?", "is it a Tuner?"."""
        clause, subject = self.clause, self.clause.subject
        if subject is None or not subject.is_thing:
            raise NotUnderstood
        place, subject.place = clause.take_zone("on", "in") or subject.place, None
        if place and self.story.plays:
            thing = self.refs.bind(subject, is_in_play)
            if place.zone == "field":
                self.reverse()
            return Fate(
                thing,
                {"graveyard": Act.SEND, "hand": Act.BOUNCE, "banished": Act.BANISH}.get(
                    place.zone, Act.REMOVE
                ),
            )
        if clause.take("state", "applying") or clause.take("position", "face_up"):
            return Resolves(self.refs.bind(subject))
        return self._is_a()

    def _is_a(self) -> Query:
        clause, subject = self.clause, self.clause.subject
        noun = clause.take_noun("", "as")
        if subject is None or noun is None or not subject.is_thing:
            raise NotUnderstood
        thing = self.refs.bind(subject)
        if noun.aspect == "cost" and not noun.head:
            return Has(thing, Quality.COST, act=next(iter(thing.hint.acts), None))
        if noun.aspect == "effect" and not noun.head:
            if noun.hint.is_quick:
                return Has(thing, Quality.QUICK)
            quality = next((each for each in Quality if each.value == noun.word), None)
            if quality is None:
                raise NotUnderstood
            return Has(thing, quality)
        if noun.card or noun.aspect or self.story.plays:
            raise NotUnderstood
        like = self.refs.bind(
            Noun(0, 0, head=noun.head, traits=noun.traits, figures=noun.figures, dets={"a"})
        )
        self.story.things.remove(like)
        return Has(thing, Quality.PRINTED, like)

    def _quality(self) -> Query | None:
        clause, subject = self.clause, self.clause.subject
        verb = clause.verb.value if clause.verb else ""
        if (
            subject
            and verb in ACTS
            and (clause.peek("cause", "cost") or any(noun.aspect == "cost" for noun in clause.nouns))
            and not self.can
        ):
            return self._is_a_cost(ACTS[verb])
        if (
            subject is None
            and verb in ACTS
            and any(noun.aspect == "cost" and not noun.head for noun in clause.nouns)
        ):
            return self._is_a_cost(ACTS[verb])
        quality = clause.peek("quality")
        if "must" in clause.helpers and verb in ("use", "trigger", "search", "draw", "resolve"):
            noun = clause.take_noun("", "with") or (
                subject if subject and subject.is_thing else Noun(0, 0, head="it")
            )
            return Has(self.refs.bind(noun, can_act), Quality.MANDATORY)
        if "must" in clause.helpers and verb not in ("pay", "discard", "retarget", "attack"):
            raise NotUnderstood
        if quality is None or (
            verb not in ("", "have", "count", "cause", "use")
            or (verb == "use" and quality.value == "quick" and self.seat)
        ):
            return None
        clause.take("quality"), clause.take("det", "a"), clause.take("prep", "as"), clause.take("wh")
        clause.take_noun(
            "",
            test=lambda noun: (
                noun.aspect == "effect" and not noun.head and not noun.owner and noun is not subject
            ),
        )
        noun = subject if subject and subject.is_thing else clause.take_noun("", "of")
        if noun is None:
            raise NotUnderstood
        thing = self.refs.bind(noun, can_act)
        self._describe(thing)
        for play in self.story.plays:
            if isinstance(play, Summoning | Moving) and play.card is thing:
                thing.hint.after.append(play.act if isinstance(play, Moving) else Act.SUMMON)
        speed = clause.take_noun("", test=lambda noun: noun.head == "one" and noun.count is not None)
        return Has(thing, Quality(quality.value), speed=speed.count if speed else None)

    def _is_a_cost(self, act: Act) -> Query:
        clause, subject = self.clause, self.clause.subject
        clause.take("cause", "cost")
        nouns = [*clause.subjects, *clause.take_nouns("", "for", "of", "with", "on")]
        named = next((noun for noun in nouns if noun.card), None) or (
            subject if subject and subject.is_thing else Noun(0, 0, head="it")
        )
        return Has(self.refs.bind(named), Quality.COST, act=act)

    def _describe(self, thing: Thing) -> None:
        for detail in list(self.clause.details):
            if detail.lead == "on" and detail.verb and detail.verb.value in ACTS:
                thing.hint.after.append(ACTS[detail.verb.value])
            else:
                self.plays.describe(thing, detail)
            self.clause.details.remove(detail)
            self.clause.rest += detail.rest

    def _when(self) -> Query | None:
        clause = self.clause
        edge = clause.take("edge", "last", "first")
        if edge is None and not (clause.lead == "when" and clause.is_inverted and clause.opens_sentence):
            return None
        clause.take("wh"), clause.take("det", "the")
        noun = clause.take_noun("", "for") or (
            clause.subject if clause.subject and clause.subject.is_thing else None
        )
        if noun is None or (
            clause.verb and clause.verb.value not in ("use", "chain", "trigger", "discard", "flip")
        ):
            raise NotUnderstood
        return When(self.refs.bind(noun), edge.value if edge else None)

    def _tag(self) -> Query | None:
        """Whom a card's words stand for."""
        clause, refs = self.clause, self.refs
        verb = clause.verb.value if clause.verb else ""
        asked = [
            noun for noun in (*clause.subjects, *clause.nouns) if noun.owner in ("1B", "both2", "2A", "both")
        ]
        is_who = clause.peek("wh", "who") is not None
        if not (self.story.is_tag or any(noun.owner != "both" for noun in asked)) or not (is_who or asked):
            return None
        if verb in ("use", "chain", "summon", "attack", "stop", "negate", "tribute") or (
            self.can and not is_who
        ):
            return None
        named = next((noun for noun in (*clause.subjects, *clause.nouns) if noun.card), None)
        thing = refs.bind(named) if named else refs.last(lambda thing: thing.known is not None)
        if thing is None or (len(self.story.things) > 1 and not is_who) or any(noun.card for noun in asked):
            return None
        clause.take("wh", "who")
        clause.take_nouns(
            "",
            "from",
            "for",
            "with",
            "on",
            "of",
            "to",
            "by",
            test=lambda noun: noun.card is None or noun is named,
        )
        seats = {"1B": ("1B",), "2A": ("2A",), "both2": ("2A", "2B"), "both": ("1A", "1B", "2A", "2B")}
        self.story.is_tag = True
        seat = thing.seat or ASKER
        return WhoIsMeant(thing, _TAG_SEATS.get(seat, seat), () if is_who else seats[asked[0].owner])

    def _figure(self) -> Query | None:
        clause = self.clause
        nouns = [*clause.subjects, *clause.nouns]
        noun = next((each for each in nouns if each.stat in ("atk", "def", "level")), None)
        if clause.peek("wh", "much", "who") and any(each.stat == "damage" for each in nouns):
            clause.take("wh"), clause.take_nouns("", test=lambda noun: not noun.is_thing)
            return self._what_happens()
        if noun is None or not (clause.take("wh", "what", "much") or noun is clause.subject):
            return None
        clause.rest = [each for each in clause.rest if each is not noun]
        owner = (
            noun
            if noun.is_thing
            else clause.take_noun("", "of")
            or next((each for each in clause.subjects if each.is_thing), Noun(0, 0, head="it"))
        )
        claim = clause.take_noun("", "at", "to", test=lambda noun: noun.head in ("figure", "one"))
        return Value(self.refs.bind(owner, is_in_play), noun.stat, claim.count if claim else None)

    def _what_happens(self) -> Query:
        clause = self.clause
        if noun := clause.take_noun("to", "with"):
            self.refs.bind(noun)
        things = [
            self.refs.bind(each) for each in (*clause.subjects, *clause.take_nouns("", "to")) if each.is_thing
        ]
        if len(things) == 2 and not self.story.plays and all(each.is_monster for each in things):
            self.story.plays.append(Attacking(*things))
        return WhatHappens()

    def _replay(self) -> Query | None:
        clause, subject = self.clause, self.clause.subject
        verb = clause.verb.value if clause.verb else ""
        if clause.peek("replay") is None or (
            verb in ("use", "chain", "switch", "attack", "cancel", "retarget")
            and not clause.peek("prep", "without", "with")
        ):
            return None
        clause.take("replay")
        is_without = bool(
            clause.take("prep", "without")
            or clause.take("det", "no")
            or clause.take_noun("with", "", test=lambda noun: noun.dets == {"no"})
        )
        clause.take("det", "a", "the"), clause.take("prep", "with", "as")
        clause.take_nouns(
            "", "for", "of", "on", test=lambda noun: noun.aspect == "attack" or noun.head == "player"
        )
        if subject and subject.card:
            self.refs.attack()
            if not self.story.uses_of(thing := self.refs.bind(subject)):
                play = Use(thing, time=self.time)
                self.plays.complete(play)
                self.story.plays.append(play)
        self.refs.attack(self.seat if verb in ("get", "have") else None)
        if is_without and verb == "resolve":
            return AttackQuery.GOES_ON_UNCHANGED
        if is_without:
            self.reverse()
        return AttackQuery.REPLAY

    def _retargets(self) -> Query:
        clause = self.clause
        clause.take_nouns("", "to", "on", "with", test=lambda noun: noun.is_thing and not noun.card)
        clause.take("flag", "again"), clause.take("flag", "instead")
        attack = self.refs.attack(self.seat)
        if self.seat and attack.attacker.seat != self.seat:
            raise NotUnderstood
        self.story.plays = [
            each for each in self.story.plays if not isinstance(each, Replaying)
        ] or self.story.plays
        return AttackQuery.REPLAY

    def _attacks(self) -> Query:
        told = self.story.attack
        is_under_way = told is not None and not (told.time.is_earlier or told.time.turns_ago)
        replay = next((each for each in self.story.plays if isinstance(each, Replaying)), None)
        is_again = self.clause.peek("flag", "again") is not None
        play = self.plays.attack()
        assert isinstance(play, Attacking)
        if (
            told is None
            or not is_under_way
            or play.attacker is not told.attacker
            or (replay and replay.cancels)
        ):
            return Allowed(play)
        is_disturbed = self.story.plays[-1] is not told
        is_elsewhere = (play.target and play.target is not told.target) or (
            play.is_direct and not told.is_direct
        )
        if is_disturbed and (is_elsewhere or replay or (is_again and not play.target)):
            if not (play.target or play.is_direct):
                return AttackQuery.REPLAY
            return Allowed(Replaying(chooses=True, target=play.target, is_direct=play.is_direct))
        if is_again:
            return Allowed(play)
        return AttackQuery.GOES_ON_UNCHANGED if play.target or play.is_direct else AttackQuery.GOES_ON

    def _first_link(self, thing: Thing) -> bool:
        """The play that the others answer."""
        uses = [
            each
            for each in self.story.plays
            if isinstance(each, Use) and not (each.time.is_earlier or each.time.turns_ago)
        ]
        answered = [
            each.answers or each.on
            for each in uses
            if each.answers or (each.on and can_act(each.on) and does(each.card, Act.NEGATE))
        ]
        roots = [
            each
            for each in answered
            if not any(use.card is each and (use.answers or use.on) in answered for use in uses)
        ]
        starts = [
            each.card for each in uses if not each.is_chained and not each.answers and each.on not in answered
        ]
        return thing is (
            starts[-1]
            if starts and not (roots and not self.story.uses_of(roots[0]))
            else roots[0]
            if roots
            else None
        )

    def _resolves(self, verb: str) -> Query:
        clause, subject = self.clause, self.clause.subject
        if verb == "fizzle":
            self.reverse()
        noun = (
            (subject if subject and subject.is_thing else None)
            or clause.take_noun("")
            or Noun(0, 0, head="it")
        )
        if noun.aspect == "attack" or (
            own := clause.take_noun("", "with", test=lambda noun: noun.aspect == "attack")
        ):
            attack = self.refs.attack(self.refs.seat(noun.owner) if noun.aspect else None)
            if noun.aspect != "attack" and noun.head != "it" and attack.attacker.known is None and own:
                attack.attacker = self.refs.bind(noun) if noun.card else attack.attacker
            is_direct = noun.method == "direct" or clause.take("flag", "directly")
            attack.is_direct |= bool(is_direct)
            return AttackQuery.GOES_ON_UNCHANGED if is_direct else AttackQuery.GOES_ON
        last = self.story.plays[-1] if self.story.plays else None
        if verb == "work" and noun.head == "it" and isinstance(last, Use):
            noun.thing = last.card
        thing = self.refs.bind(noun, self._first_link, lambda thing: bool(self.story.uses_of(thing)), can_act)
        self._describe(thing)
        if noun.aspect == "summon" and thing.is_monster and not self.story.uses_of(thing):
            return Fate(thing, Act.SUMMON)
        if noun.aspect == "summon":
            return Happens(Act.SUMMON, source=thing)
        if noun.hint.acts and noun.hint.acts[0] in _STEPS:
            return Happens(noun.hint.acts[0], source=thing)
        uses = self.story.uses_of(thing)
        if verb == "work" and uses and (victim := uses[-1].answers or uses[-1].on):
            return Stops(thing, victim, Sense.AFFECTS)
        is_about_its_moment = self.time.windows or not (self.story.plays or len(self.story.things) > 1)
        if verb == "work" and not uses and is_about_its_moment:
            play = Use(thing, hint=noun.hint, time=self.time)
            self.plays.complete(play)
            return Allowed(play)
        if origin := clause.take_zone("from", "in"):
            self.refs.locate(thing, origin)
        return Resolves(thing)

    def _stops(self, sense: Sense) -> Query:
        clause, refs, subject = self.clause, self.refs, self.clause.subject
        subject = subject if subject and subject.is_thing else None
        is_again = clause.peek("flag", "again") is not None
        if clause.is_passive:
            doer_noun, noun = clause.take_noun("by", "with"), subject or Noun(0, 0, head="it")
            if doer_noun is None and not self.can:
                return self._is_stopped(noun, sense)
        else:
            doer_noun = subject or clause.take_noun("with", "by")
            noun = clause.take_noun("", "on", "against", "to", "vs")
            if noun is None and (
                him := clause.take_noun(
                    "", "on", test=lambda noun: noun.word == "him" and sense is Sense.AFFECTS
                )
            ):
                noun = Noun(him.start, him.end, head="it", thing=refs.last(is_in_play))
            clause.take_noun("with", test=lambda noun: not noun.head)
        if doer_noun is None:
            doer = refs.last(
                lambda thing: (
                    does(thing, Act.NEGATE)
                    and not self.story.uses_of(thing)
                    and thing.seat in (None, self.seat)
                ),
                lambda thing: does(thing, Act.NEGATE) and thing.seat == self.seat,
            )
        else:
            last = self.story.plays[-1] if self.story.plays else None
            tests = [
                lambda thing: (
                    isinstance(last, Use)
                    and thing is last.card
                    and (sense is not Sense.NEGATES or does(thing, Act.NEGATE))
                ),
                lambda thing: does(thing, Act.NEGATE),
            ]
            doer = refs.bind(doer_noun, *tests, seat=self.seat)
        if doer is None:
            raise NotUnderstood
        refs.in_clause.append(doer)
        if hindered := self._stops_from(doer, noun):
            return hindered
        if noun is None and not self.can and not self.story.plays and sense is Sense.NEGATES:
            return Has(doer, Quality.DOES, act=Act.NEGATE)
        is_spent = (
            any(use.time.is_earlier or use.time.turns_ago for use in self.story.uses_of(doer))
            and doer.is_monster
            and is_in_play(doer)
        )
        if is_again or (self.can and (noun is None or is_spent)):
            play = Use(doer, hint=Hint(acts=[Act.NEGATE]), time=self.time, is_repeat=is_spent)
            play.on = self.plays._event_of(noun) if noun else None
            self.plays.complete(play)
            return Allowed(play)
        if noun and noun.aspect == "attack":
            self.plays._event_of(noun)
            if self.can and not self.story.uses_of(doer) and does(doer, Act.NEGATE):
                return Allowed(Use(doer, hint=Hint(acts=[Act.NEGATE]), time=self.time))
            if not self.story.uses_of(doer):
                self.story.plays.append(Use(doer, time=self.time, is_implied=True))
            self.reverse()
            return AttackQuery.GOES_ON
        if noun and noun.aspect == "summon":
            self.plays._event_of(noun)
            if noun.thing and not noun.card and noun.method in ("synchro", "xyz", "link"):
                noun.thing.tags |= {Tag(noun.method)}
        uses = self.story.uses_of(doer)
        if noun is None:
            victim = (uses[-1].answers or uses[-1].on) if uses else None
            victim = victim or refs.last(lambda thing: bool(self.story.uses_of(thing)), anything, but=[doer])
        else:
            is_linked = lambda thing: bool(self.story.uses_of(thing)) and thing.seat != doer.seat  # noqa: E731
            aimed = lambda thing: bool(uses) and thing in (uses[-1].on, uses[-1].answers)  # noqa: E731
            victim = refs.bind(noun, aimed, is_linked, lambda thing: bool(self.story.uses_of(thing)))
        if victim is None:
            raise NotUnderstood
        if origin := clause.take_zone("from", "in"):
            refs.locate(doer if origin.zone == "hand" and not victim.means_effect else victim, origin)
        self._describe(victim)
        clause.take("flag", "chained")
        if doer.known is None:
            raise NotUnderstood
        return Stops(doer, victim, sense)

    def _stops_from(self, doer: Thing, noun: Noun | None) -> Query | None:
        """ "Does it stop me from summoning?" is "can I summon?" with the card in force, reversed."""
        clause = self.clause
        player = clause.take_player("")
        detail = next((each for each in clause.details if each.lead == "ing" and each.verb), None)
        is_damage = any(each.stat == "damage" for each in clause.nouns)
        is_a_kind = (
            noun is not None
            and noun.aspect in ("summon", "attack")
            and not noun.head
            and not self.story.plays
        )
        if not (
            is_damage
            or is_a_kind
            or (
                detail
                and (
                    player
                    or (
                        detail.verb
                        and detail.verb.value in ("attack", "use", "summon", "die", "destroy", "trigger")
                        and noun
                        and not (
                            noun.card and does(Thing(noun.card), ACTS.get(detail.verb.value, Act.ATTACK))
                        )
                    )
                )
            )
        ):
            clause.rest += [player] if player else []
            return None
        if is_a_kind and noun and doer.known and any(each.triggers for each in activated(doer.known)):
            return None
        if not self.story.uses_of(doer):
            is_timed = doer.known is not None and any(
                each.triggers or each.timing.windows for each in activated(doer.known)
            )
            if is_damage and is_timed:
                self.refs.attack(across(doer.seat or ASKER)).attacker.is_stronger = True
                self.story.plays.append(Use(doer, time=self.time))
            else:
                applying(self.refs, doer)
        self.reverse()
        if is_damage:
            doer.seat = doer.seat or ASKER
            damage = clause.take_noun("", test=lambda noun: noun.stat == "damage")
            return Happens(
                Act.DAMAGE, doer.seat, cause=Cause(damage.cause) if damage and damage.cause else None
            )
        if detail is None:
            assert noun
            detail = Clause(verb=_verb(noun.aspect), rest=[noun])
            detail.subjects = [Noun(0, 0, head="player", owner=noun.owner)] if noun.owner else []
        else:
            clause.details.remove(detail)
            detail.subjects = [each for each in (player, noun) if each][:1]
        detail.lead, detail.details, clause.details = "", clause.details, []
        detail.helpers += [] if detail.is_passive or (detail.verb and detail.verb.value == "die") else ["can"]
        self.refs.in_clause = [] if not noun else self.refs.in_clause
        query = Asking(self.refs, detail, self.time).read()
        clause.rest += detail.rest
        return query

    def _is_stopped(self, noun: Noun, sense: Sense) -> Query:
        self.reverse()
        if noun.aspect == "attack":
            return AttackQuery.GOES_ON
        is_aimed_at = lambda thing: any(
            isinstance(each, Use) and each.on is thing and does(each.card, Act.NEGATE)
            for each in self.story.plays
        )  # noqa: E731
        thing = self.refs.bind(noun, is_aimed_at, self._first_link)
        self._describe(thing)
        if noun.aspect == "summon" and thing.is_monster and not self.story.uses_of(thing):
            return Fate(thing, Act.SUMMON)
        if sense is Sense.AFFECTS and (
            use := next(
                (
                    each
                    for each in reversed(self.story.plays)
                    if isinstance(each, Use) and each.card is not thing
                ),
                None,
            )
        ):
            self.reverse()
            return Stops(use.card, thing, sense)
        return Resolves(thing, only_negation=sense is Sense.NEGATES)

    def _survives(self) -> Query:
        clause, subject, verb = self.clause, self.clause.subject, self.clause.verb
        assert verb
        if subject is None or not subject.is_thing:
            raise NotUnderstood
        thing = self.refs.bind(subject, self._is_under_fire, is_in_play)
        cause = clause.take("cause")
        threat = clause.take_noun("", "to", "from", "by", "against", "under")
        self.reverse()
        if threat and threat.aspect == "attack":
            self.plays._event_of(threat)
            threat = None
        by = self.refs.bind(threat) if threat else None
        if by and verb.value != "survive":
            return Stops(by, thing, Sense.AFFECTS)
        if by and by.is_monster and not does(by, Act.REMOVE) and not self.story.attack:
            self.story.plays.append(Attacking(by, thing))
            by = None
        return Fate(thing, Act.REMOVE, by, Cause(cause.value) if cause else None)

    def _is_under_fire(self, thing: Thing) -> bool:
        return thing.is_monster and any(
            isinstance(each, Use) and each.on is thing for each in self.story.plays
        )

    def _protects(self) -> Query:
        """ "Does Lance save it from Bottomless?"."""
        clause, refs, subject = self.clause, self.refs, self.clause.subject
        means = subject if subject and subject.is_thing else clause.take_noun("with", "by")
        if means is None:
            raise NotUnderstood
        saver = refs.bind(means, can_act)
        noun = clause.take_noun("")
        thing = (
            refs.bind(noun, is_in_play, seat=saver.seat or ASKER)
            if noun
            else refs.new(Thing(seat=ASKER, kind=CardKind.MONSTER))
        )
        saver.seat = saver.seat or thing.seat
        cause = clause.take("cause")
        if threat := clause.take_noun("from", "against"):
            if not self.story.uses_of(by := refs.bind(threat)):
                self.story.plays.append(Use(by, on=thing, time=self.time))
        elif not self.story.plays:
            self.story.plays.append(
                Attacking(refs.new(Thing(kind=CardKind.MONSTER, is_stronger=True)), thing)
            )
        if (
            not self.story.uses_of(saver) and saver is not thing and not saver.is_placed
        ) or saver.position is Position.SET:
            self.story.plays.append(Use(saver, on=thing if does(saver, Act.TARGET) else None, time=self.time))
        self.reverse()
        return Fate(thing, Act.REMOVE, cause=Cause(cause.value) if cause else None)

    def _misses(self) -> Query:
        subject = self.clause.subject
        noun = (
            subject
            if subject and subject.is_thing
            else self.clause.take_noun("with", "on", "for", "") or Noun(0, 0, head="it")
        )
        thing = self.refs.bind(noun, _waits_for_something)
        return MissesTiming(thing) if self.story.plays else Has(thing, Quality.CAN_MISS_TIMING)

    def _takes(self) -> Query:
        clause, subject = self.clause, self.clause.subject
        if (
            subject
            and subject.is_thing
            and any(noun.stat == "atk" or "atk" in noun.figures for noun in clause.nouns)
        ):
            clause.take_nouns("", test=lambda noun: noun.head == "figure")
            return Happens(Act.BOOST)
        if (
            subject
            and subject.is_thing
            and (effect := clause.take_noun("", test=lambda noun: noun.aspect == "effect"))
        ):
            effect.thing = self.refs.bind(subject, is_in_play)
            self.reverse()
            return Resolves(effect.thing, only_negation=True)
        if (
            clause.verb
            and not clause.verb.word.startswith("los")
            and any(noun.is_thing and not noun.prep for noun in clause.nouns)
        ):
            raise NotUnderstood
        if lost := clause.take_noun("", test=lambda noun: noun.is_thing and not noun.aspect):
            return Fate(self.refs.bind(lost, is_in_play), Act.REMOVE)
        damage = clause.take_noun("", test=lambda noun: noun.head == "figure") or (
            subject if subject and subject.head == "figure" else None
        )
        if damage is None or (damage.count and not any(does(each, Act.DAMAGE) for each in self.story.things)):
            raise NotUnderstood
        if "no" in damage.dets or damage.count == 0:
            self.reverse()
        cause = told.value if (told := clause.take("cause")) else damage.cause
        noun = clause.take_noun("from", "by", "with")
        source = self.refs.bind(noun) if noun and noun.aspect != "attack" else None
        if damage.count:
            source = source or next(each for each in self.story.things if does(each, Act.DAMAGE))
        return Happens(
            Act.DAMAGE,
            self.seat,
            source if source and does(source, Act.DAMAGE) else None,
            Cause(cause) if cause else None,
        )

    def _gets(self) -> Query:
        """ "Do I get the search?", "does it get its effect?", "does it have a cost?"."""
        clause, refs, subject = self.clause, self.refs, self.clause.subject
        owner = refs.bind(subject, _waits_for_something, can_act) if subject and subject.is_thing else None
        noun = clause.take_noun("", test=lambda noun: noun.head != "player")
        if noun is None:
            raise NotUnderstood
        if (
            clause.take("rel", "ago")
            and (self.story.plays or noun.aspect == "cost")
            and (noun.aspect or noun.stat == "lp")
        ):
            self.reverse()
            return Has(
                refs.last(
                    lambda thing: any(costs(thing, act) for act in Act) and thing.seat in (None, self.seat)
                )
                or refs.bind(Noun(0, 0, head="it")),
                Quality.STAYS_PAID,
            )
        if noun.aspect == "cost" and owner:
            return Has(owner, Quality.COST)
        if source := clause.take_noun("from", "with", "for", "by", "of"):
            owner = owner or refs.bind(source)
        if noun.head == "figure":
            return Happens(
                Act.HEAL if noun.stat == "lp" else Act.DAMAGE if noun.stat == "damage" else Act.BOOST,
                self.seat,
                owner,
            )
        if noun.aspect == "summon" or noun.head == "token":
            return Happens(Act.SUMMON, self.seat, owner or (refs.bind(noun) if noun.card else None))
        if noun.aspect == "effect":
            if noun.word == "his" and not noun.head:
                noun.owner = ""
            noun.thing = owner if not noun.head else None
            thing = refs.bind(noun, _waits_for_something)
            if noun.hint.acts and noun.hint.acts[0] in _STEPS:
                return Happens(noun.hint.acts[0], self.seat, thing)
            thing.hint = noun.hint or thing.hint
            return Resolves(thing)
        able = refs.last(
            lambda thing: (
                (does(thing, Act.SEARCH) or does(thing, Act.SUMMON) or does(thing, Act.DRAW))
                and thing.seat in (None, self.seat or thing.seat)
            )
        )
        if (owner := owner or able) is None:
            raise NotUnderstood
        clause.take("rel", "ago"), clause.take_zone("from", "to")
        return Happens(
            next(
                act
                for act in (Act.SEARCH, Act.SUMMON, Act.DRAW, Act.SEARCH)
                if does(owner, act) or act is Act.DRAW
            ),
            self.seat,
            owner,
        )

    def _occurs(self) -> Query:
        subject = self.clause.subject
        if subject and subject.stat == "damage":
            return Happens(Act.DAMAGE)
        return self._resolves("resolve")

    def _can_target(self, user: Thing | None, victim: Thing) -> Query:
        if user is None:
            raise NotUnderstood
        if user.known and not does(user, Act.TARGET):
            return Has(user, Quality.TARGETS)
        play = Use(user, on=victim, hint=Hint(acts=[Act.TARGET]), time=self.time)
        victim.on_field = victim.on_field or (
            not victim.is_placed and not self.story.uses_of(victim) and not _aims_off_the_field(user)
        )
        self.plays.complete(play)
        return Allowed(play)

    def _targets(self) -> Query:
        clause = self.clause
        if clause.take_noun("for", "with", test=lambda noun: noun.aspect == "attack"):
            return self._attacks()
        own = clause.take_noun("with", test=lambda noun: not noun.head)
        agent, patients = self.plays.parts_of_deed(Act.TARGET)
        if agent and own:
            agent.hint = own.hint
        if (
            agent
            and not self.can
            and all(not noun.card and noun.head != "it" and not noun.owner for noun in patients)
        ):
            self._describe(agent)
            return Has(agent, Quality.TARGETS)
        if not patients:
            raise NotUnderstood
        if agent is None and clause.take("cause", "effect"):
            agent = self.refs.new(Thing(seat=self.seat))
        agent = agent or self.refs.last(lambda thing: does(thing, Act.TARGET), but=self.refs.in_clause)
        return self._can_target(agent, self.refs.bind(patients[0], is_in_play))

    def _deed(self, act: Act) -> Query:
        clause, refs, plays = self.clause, self.refs, self.plays
        is_payment = act in (Act.TRIBUTE, Act.DISCARD, Act.MATERIAL, Act.PAY, Act.DETACH) or any(
            each.lead == "to" for each in clause.details
        )
        is_payment |= any(
            noun.card and not noun.prep and pays_with_itself(Thing(noun.card), act) for noun in clause.nouns
        )
        has_agent = any(noun.card and noun.prep in ("with", "by") for noun in clause.nouns)
        is_kaiju = clause.peek("flag", "over") is not None
        if self.can and (
            is_kaiju
            or (
                is_payment
                and not has_agent
                and not (clause.subject and clause.subject.card and not clause.is_passive)
            )
        ):
            if act is Act.PAY and (
                noun := clause.take_noun("", "for") or (clause.subject if clause.is_passive else None)
            ):
                return Allowed(Use(refs.bind(noun, seat=self.seat), time=self.time))
            return self._allowed(plays.read())
        agent, patients = plays.parts_of_deed(act)
        cause = clause.take("cause")
        (
            clause.take_zone("to", "into"),
            clause.take("method"),
            clause.take("position"),
            clause.take("prep", "to", "in"),
        )
        origin = clause.take_zone("from", "in", "on")
        clause.take_nouns("", test=lambda noun: noun.head == "figure"), clause.take("flag", "instead")
        victim = clause.take_player("", "to", "on")
        if reason := clause.take_noun("for", "from", "of"):
            if reason.card and does(Thing(reason.card), act):
                agent = agent or refs.bind(reason)
        definite = [
            noun
            for noun in patients
            if noun.card
            or noun.thing
            or noun.owner
            or noun.traits
            or noun.figures
            or noun.head in ("it", "itself", "attacker", "defender", "token", "aim")
            or noun.dets & {"the", "another"}
        ]
        is_new_card = act in (Act.SEARCH, Act.DRAW, Act.SUMMON, Act.SET) and not any(
            noun.thing
            or noun.head in ("it", "itself")
            or (noun.card and any(each.known is noun.card for each in refs.recent))
            for noun in definite
        )
        if (
            definite
            and not (is_new_card and (not agent or not definite[0].card))
            and act not in (Act.DAMAGE, Act.HEAL, Act.BOOST)
        ):
            return self._fate(act, agent, definite[0], Cause(cause.value) if cause else None, origin)
        is_alone = not self.story.plays and len(self.story.things) == 1 and self.time == Time()
        is_in_use = agent is not None and any(
            not (use.time.is_earlier or use.time.turns_ago) for use in self.story.uses_of(agent)
        )
        if (
            agent
            and self.can
            and does(agent, act)
            and not is_in_use
            and not (is_alone and not agent.materials and not agent.is_placed)
        ):
            play = Use(
                agent,
                hint=Hint(acts=[act]),
                time=self.time,
                is_set_off=_waits_for_something(agent)
                and any(isinstance(each, Moving | Summoning) for each in self.story.plays),
            )
            if agent.materials is not None:
                clause.take("flag", "again")
            plays.complete(play)
            return Allowed(play)
        if agent and is_alone and not agent.is_placed:
            self._describe(agent)
            agent.hint.zones |= {ZONES[origin.zone]} if origin else set()
            return Has(agent, Quality.DOES, act=act)
        is_known = agent or any(
            thing.known and (does(thing, act) or costs(thing, act)) for thing in self.story.things
        )
        if self.can and not is_known and act in (Act.SEARCH, Act.DRAW, Act.BANISH, Act.SEND, Act.DESTROY):
            hint = Hint(acts=[act], zones={ZONES[origin.zone]} if origin else set())
            return Resolves(refs.new(Thing(seat=self.seat or ASKER, kind=CardKind.SPELL, hint=hint)))
        seat = self.seat
        if act is Act.DAMAGE:
            dealer = seat or (agent and agent.seat)
            seat = refs.seat(victim.owner) if victim else across(dealer) if dealer else None
            agent = agent if agent and does(agent, act) else None
        if agent:
            self._describe(agent)
        return Happens(act, seat, agent, Cause(cause.value) if cause else None)

    def _fate(
        self, act: Act, agent: Thing | None, noun: Noun, cause: Cause | None, origin: Noun | None
    ) -> Query:
        tests = (
            (self._is_under_fire, is_in_play) if act is not Act.SUMMON else (lambda thing: thing.is_monster,)
        )
        if agent is None and self.seat and self.can:
            agent = self.refs.last(lambda thing: does(thing, act) and thing.seat in (None, self.seat))
        thing = self.refs.bind(noun, *tests)
        if origin:
            self.refs.locate(thing, origin)
        if act is Act.SHUFFLE and not agent and not any(does(each, act) for each in self.story.things):
            raise NotUnderstood
        if (
            agent
            and agent.is_monster
            and act is Act.DESTROY
            and (cause is Cause.BATTLE or not does(agent, act))
        ):
            if not self.story.attack:
                self.story.plays.append(Attacking(agent, thing))
            return Fate(thing, act, cause=cause)
        if agent:
            self._describe(agent)
            agent.hint.acts += [act] if does(agent, act) and act not in agent.hint.acts else []
        return Fate(thing, act, agent, cause)


def _verb(value: str) -> Term:
    return Term("verb", value)


def _waits_for_something(thing: Thing) -> bool:
    effects = activated(thing.known) if thing.known else []
    return any(trigger.is_about_itself for each in effects for trigger in each.triggers)


def _aims_off_the_field(user: Thing) -> bool:
    effects = activated(user.known) if user.known else []
    return any(
        "graveyard" in target.cards.zones or "banished" in target.cards.zones
        for each in effects
        for target in each.targets
    )
