"""Clauses that tell of a play: an activation, a summon, an attack, or something done to a card."""

from dataclasses import replace

from app.ask.grammar import states
from app.ask.grammar.clauses import Clause
from app.ask.grammar.phrases import ACTS, KINDS, ZONES, Noun
from app.ask.grammar.referents import NotUnderstood, Referents, anything, can_act, is_in_play
from app.ask.staging.abilities import only_answers_links
from app.ask.staging.hints import activated, pays, performs
from app.ask.staging.stage import is_this_card
from app.ask.story import (
    ASKER,
    Act,
    Attacking,
    Hint,
    Moving,
    Play,
    Replaying,
    Summoning,
    Thing,
    Time,
    Use,
    across,
)
from app.cards.model import CardKind, Tag
from app.effects.happening import Cause
from app.effects.terms import Position, SummonMethod, Zone
from app.engine.situation import Negated, Seat

_AIMED = ("on", "against", "at", "into", "vs")
_DESTINATIONS = {"hand": Act.BOUNCE, "deck": Act.SHUFFLE, "extra": Act.SHUFFLE, "banished": Act.BANISH}
_OF_HIDDEN_CARDS = (
    Act.SEARCH,
    Act.DRAW,
    Act.SUMMON,
    Act.SET,
    Act.DAMAGE,
    Act.HEAL,
    Act.PAY,
    Act.REVEAL,
    Act.DETACH,
)
_PAYMENTS = (Act.TRIBUTE, Act.DISCARD, Act.SEND, Act.BANISH, Act.MATERIAL)


def does(thing: Thing, act: Act) -> bool:
    return thing.known is not None and any(performs(each, act) for each in activated(thing.known))


def costs(thing: Thing, act: Act) -> bool:
    return thing.known is not None and any(pays(each, act) for each in activated(thing.known))


def pays_with_itself(thing: Thing, act: Act) -> bool:
    effects = [each for each in activated(thing.known) if pays(each, act)] if thing.known else []
    return any(cost.cards and is_this_card(cost.cards.cards) for each in effects for cost in each.costs)


class Plays:
    """Reads one clause. What it only implies is added to the story; the play itself is handed back."""

    def __init__(self, refs: Referents, clause: Clause, time: Time, *, is_asked: bool = False) -> None:
        self.refs, self.story, self.clause, self.time = refs, refs.story, clause, time
        self.is_asked = is_asked
        subject = clause.subject
        self.seat = refs.seat(subject.owner) if subject and subject.head == "player" else None
        self.is_passive = clause.is_passive
        self._starts: dict[Thing, int] = {}  # where in the text each card that is aimed at is named
        self._means: list[Noun] = []
        self.later: list[Play] = []  # plays that follow the one handed back

    def read(self) -> Play | None:
        verb = self.clause.verb
        assert verb
        for noun in [each for each in self.clause.nouns if each.card and each.place and not each.prep]:
            if (
                noun.place
                and verb.value in ("use", "chain", "resolve")
                and self.seat
                and self.refs.seat(noun.place.owner) == across(self.seat)
            ):
                noun.place = None  # "on his board" is what it is used on
        readers = {
            "use": self.use,
            "chain": self.use,
            "trigger": self.use,
            "resolve": self.resolve,
            "work": self.resolve,
            "summon": self.summon,
            "revive": self.summon,
            "return_self": self.summon,
            "attack": self.attack,
            "hit": self.hit,
            "set": self.set,
            "flip": self.flip,
            "negate": self.negate,
            "stop": self.negate,
            "declare": self.declare,
            "choose": self.choose,
            "equip": self.equip,
            "cancel": self.replay,
            "retarget": self.replay,
            "take": self.take,
        }
        if verb.value not in readers and verb.value not in ACTS:
            raise NotUnderstood
        return readers.get(verb.value, self.act)()

    def _subject(self, *tests) -> Thing | None:  # type: ignore[no-untyped-def]
        subject = self.clause.subject
        return self.refs.bind(subject, *tests) if subject and subject.is_thing else None

    def _open_use(self, thing: Thing) -> Use | None:
        """Its use that is still being spoken of."""
        uses = self.story.uses_of(thing)
        is_same_time = uses and (uses[-1].time.is_earlier, uses[-1].time.turns_ago) == (
            self.time.is_earlier,
            self.time.turns_ago,
        )
        return uses[-1] if is_same_time and not uses[-1].is_resolved and not self.is_asked else None

    def _is_last_link(self, thing: Thing) -> bool:
        last = self.story.plays[-1] if self.story.plays else None
        return isinstance(last, Use) and last.card is thing

    # Activations

    def use(self) -> Play | None:
        clause, verb = self.clause, self.clause.verb
        assert verb
        if special := self._use_of_another_kind():
            return special
        user, noun, on = self._parts_of_use()
        play = Use(user, on=on, time=self.time, is_chained=verb.value == "chain")
        play.is_set_off = verb.value == "trigger" or (
            noun is clause.subject and self.is_asked and "can" not in clause.helpers
        )
        if noun and noun.hint:
            play.hint, user.hint = noun.hint, Hint() if user.hint is noun.hint else user.hint
        if self.seat and user.seat and self.seat != user.seat and self.story.is_tag:
            play.by = self.seat
        self.complete(play)
        if told := self._open_use(user):
            if not (
                play.is_repeat or play.is_chained or (told.hint and play.hint and told.hint != play.hint)
            ):
                told.on, told.hint = told.on or play.on, told.hint or play.hint
                told.paid, told.declares = told.paid or play.paid, told.declares or play.declares
                return None
        for other in clause.take_nouns("", test=lambda noun: noun.card is not None):
            self.later.append(Use(self.refs.bind(other, seat=user.seat), time=self.time, is_later=True))
        return play

    def _use_of_another_kind(self) -> Play | None:
        """ "Perform a summon", "use it as material", "play a monster"."""
        clause = self.clause
        first = next((noun for noun in clause.nouns if not noun.prep), None)
        if (first and first.aspect == "summon" and not first.card) or (
            first
            and first.head == "monster"
            and not first.aspect
            and clause.verb
            and clause.verb.word.startswith(("play", "drop"))
        ):
            return self.summon()
        if clause.is_passive and clause.subject and clause.subject.aspect == "summon":
            self._event_of(clause.subject)
            return self.story.plays.pop()
        if first and first.aspect == "attack":
            return self.attack()
        if clause.peek("cause", "material"):
            return self._deed(Act.MATERIAL)
        is_a_cost = clause.peek("cause", "cost") or any(noun.aspect == "cost" for noun in clause.nouns)
        if is_a_cost and (first or self.is_passive):
            return self._deed(Act.DISCARD)
        summons = [
            each for each in clause.details if each.lead == "to" and each.verb and each.verb.value == "summon"
        ]
        if (
            first
            and summons
            and (
                first.head in ("monster", "token")
                or len([each for each in clause.nouns if not each.prep]) > 1
            )
        ):
            return self._deed(Act.MATERIAL)
        return None

    def _parts_of_use(self) -> tuple[Thing, Noun | None, Thing | None]:
        clause, refs, verb = self.clause, self.refs, self.clause.verb
        assert verb
        subject, on = clause.subject, None
        noun = clause.take_noun("")
        if verb.value == "chain" and not self.is_passive and (other := clause.take_noun("with", "by")):
            clause.rest += [replace_prep(noun, "to")] if noun else []
            noun = other
        seat = self.seat
        if self.is_passive and verb.word == "card":
            on = self._subject(self._is_last_link)
            seat = across(self.seat or (on and on.seat) or ASKER) if self.seat or not on or on.seat else None
            if on and subject and subject.aspect:
                on = self._event_of(subject)
        elif (
            self.is_passive
            and subject
            and subject.is_thing
            and verb.value == "chain"
            and clause.take("prep", "to")
        ):
            other = refs.bind(subject)
            user = refs.bind(noun, can_act) if (noun := clause.take_noun("with", "by")) else refs.new(Thing())
            clause.rest.append(Noun(0, 0, "to", "it", thing=other))
            return user, noun, None
        elif subject and subject.is_thing:
            owner = refs.bind(subject, *self._likely_users(subject.hint or (noun.hint if noun else Hint())))
            if noun and noun.aspect and not noun.head:
                noun.thing = owner
            elif noun and verb.value == "chain":
                clause.rest.append(replace_prep(noun, "to"))
                noun = None
            noun, seat = noun or subject, seat or owner.seat
            seat = refs.seat(by.owner) if (by := clause.take_player("by")) else seat
        if noun is None and verb.value == "chain" and (held := refs.last(self._is_held)):
            return refs.mention(held), None, None
        if noun is None:
            if verb.value != "chain" and not (found := refs.last(can_act)):
                raise NotUnderstood
            return (refs.new(Thing(seat=seat)) if verb.value == "chain" else found), None, None  # type: ignore[return-value]
        if noun.head == "it" and noun.word == "that" and not refs.recent:
            raise NotUnderstood
        is_theirs = noun.head in ("it", "") or (noun.word == "his" and noun.aspect and not noun.head)
        user = refs.bind(noun, *self._likely_users(noun.hint, seat), seat=None if is_theirs else seat)
        user.seat = user.seat or seat
        if noun.word == "his" and not noun.head and seat and not self.story.is_tag:
            user.seat = seat
        if on:
            refs.mention(on)
        return user, noun, on

    def _is_held(self, thing: Thing) -> bool:
        is_fast = thing.known is not None and any(each.spell_speed > 1 for each in activated(thing.known))
        return is_fast and not self.story.uses_of(thing) and thing.seat == (self.seat or ASKER)

    def _likely_users(self, hint: Hint, seat: Seat | None = None) -> list:  # type: ignore[type-arg]
        seat = seat or self.seat

        def is_theirs(thing: Thing) -> bool:
            return (
                can_act(thing) and seat in (None, thing.seat) and all(does(thing, act) for act in hint.acts)
            )

        def is_unused(thing: Thing) -> bool:
            return is_theirs(thing) and not self.story.uses_of(thing)

        def is_unclaimed(thing: Thing) -> bool:
            return can_act(thing) and thing.seat is None and not self.story.uses_of(thing)

        is_again = self.clause.peek("flag", "again") is not None
        return [is_theirs, can_act] if is_again else [is_unused, is_unclaimed, is_theirs, can_act]

    def complete(self, play: Use) -> None:
        """Everything else that the clause says of an activation."""
        clause, refs, user = self.clause, self.refs, play.card
        is_chain = clause.verb is not None and clause.verb.value == "chain"
        play.is_chained |= bool(clause.take("flag", "chained") or clause.take("flag", "same_chain"))
        if clause.take("flag", "again"):
            self._repeat(play)
        if (link := clause.take("link")) and link.value != "1":
            play.is_chained = True
            self._links_below(int(link.value))
        clause.take("flag", "once"), clause.take("flag", "directly")
        play.hint.is_quick |= clause.take("quality", "quick") is not None
        if answered := clause.take_noun("response", *(("to",) if is_chain else ())):
            play.answers, play.is_chained = self._event_of(answered), True
        clause.take_player("", "on", "against", "to", "at", "response")
        aimed = clause.take_nouns(*_AIMED, "to", "over", "in")
        if aimed:
            play.on = self._aimed_at(aimed[0], play)
            play.more_targets = [refs.bind(each) for each in aimed[1:]]
        if zone := clause.take_zone("on", "against", "at", "into"):
            play.on = play.on or self._all_in(zone, user)
        if origin := clause.take_zone("from", "in"):
            self._origin(play, origin)
        for extra in clause.take_nouns(
            "for", "with", test=lambda noun: noun.head in ("", "it") and bool(noun.aspect)
        ):
            play.hint = play.hint or extra.hint
        if found := clause.take_noun("for", test=lambda noun: noun.is_thing and not noun.aspect):
            self._acted_on(play, Act.SUMMON if does(user, Act.SUMMON) else Act.SEARCH, found)
        self.details(play)

    def _links_below(self, number: int) -> None:
        """A link whose number is given, with none told beneath it."""
        if number == 2 and not any(isinstance(each, Use) for each in self.story.plays):
            self.story.plays.append(
                Use(self.refs.new(Thing(kind=CardKind.TRAP)), hint=Hint(acts=[Act.DRAW]), time=self.time)
            )

    def _repeat(self, play: Use) -> None:
        play.is_repeat, play.is_later = True, not play.is_chained
        if not any(isinstance(each, Use) and each.card.known is play.card.known for each in self.story.plays):
            first = Thing(play.card.known, play.card.seat) if not is_in_play(play.card) else play.card
            self.story.things += [first] if first is not play.card else []
            self.story.plays.append(Use(first, hint=play.hint, time=Time(is_earlier=True)))

    def _all_in(self, zone: Noun, user: Thing) -> Thing | None:
        seat = self.refs.seat(zone.owner)
        if zone.traits or "no" in zone.dets:
            states.read_zone(self.refs, zone, seat or across(user.seat or ASKER))
        return None

    def _origin(self, play: Use, origin: Noun) -> None:
        zone, on = ZONES[origin.zone], play.on
        is_of_the_target = on is not None and zone is not Zone.HAND and origin.start > self._starts.get(on, 0)
        if on and is_of_the_target:
            on.hint.used_from = zone if on.means_effect else None
            self.refs.locate(on, origin)
        elif zone is Zone.DECK:
            play.hint.zones.add(zone)
        elif play.time.is_earlier or play.time.turns_ago:
            play.hint.used_from = zone
        else:
            self.refs.locate(play.card, origin)

    def _aimed_at(self, noun: Noun, play: Use) -> Thing | None:
        known = play.card.known
        if noun.aspect:
            return self._event_of(noun)
        effects = activated(known) if known else []
        wants_a_link = known is not None and (
            only_answers_links(known) or not any(each.targets or each.triggers for each in effects)
        )
        wants_gy = any(Zone.GRAVEYARD in target.cards.zones for each in effects for target in each.targets)
        kinds = {kind for each in effects for target in each.targets for kind in target.cards.kinds}
        tests = [self._is_last_link] if wants_a_link or wants_gy else []
        tests += (
            [lambda thing: not thing.is_monster] if kinds and CardKind.MONSTER not in kinds else [is_in_play]
        )
        if wants_gy and not wants_a_link:
            tests.insert(1, lambda thing: thing.zone is Zone.GRAVEYARD)
        thing = self.refs.bind(noun, *tests)
        self._starts[thing] = noun.start
        return thing

    def _event_of(self, noun: Noun) -> Thing | None:
        """What is answered: a card, or the summon or attack that the noun speaks of."""
        refs, story = self.refs, self.story
        if noun.aspect == "attack":
            attack = refs.attack(refs.seat(noun.owner))
            attack.is_direct |= noun.method == "direct"
            if noun.head:
                attack.attacker = refs.bind(noun)
            return None
        if noun.head == "chain":
            return None
        thing = refs.bind(noun, self._is_last_link)
        self._starts[thing] = noun.start
        if noun.aspect != "summon" or not thing.is_monster:
            return thing
        if not any(isinstance(play, Summoning) and play.card is thing for play in story.plays):
            story.plays.append(
                Summoning(thing, SummonMethod(noun.method) if noun.method else None, time=self.time)
            )
        self.refs.mention(thing)
        return None

    # What is said of an effect

    def details(self, play: Use) -> None:
        for detail in list(self.clause.details):
            host = detail.host.thing if detail.host else None
            is_of_the_other = (
                host is not None and host is not play.card and detail.lead in ("ing", "which", "past")
            )
            verb = detail.verb.value if detail.verb else ""
            act = ACTS.get(verb)
            if is_of_the_other and host and detail.lead == "ing" and verb in ("declare", "target", "choose"):
                is_of_the_other = False
            elif is_of_the_other and host and act and detail.lead == "ing" and host.known:
                is_of_the_other = (
                    does(host, act) or costs(host, act) or not (does(play.card, act) or costs(play.card, act))
                )
            elif is_of_the_other and host and act and detail.lead == "ing":
                is_of_the_other = host.means_effect or not host.is_monster
            if detail.lead == "on" and act and (other := play.answers or play.on):
                detail.take("method")
                if any(each.triggers for each in activated(other.known)) if other.known else False:
                    other.hint.after.append(act)
                elif act is Act.SUMMON and not any(isinstance(each, Summoning) for each in self.story.plays):
                    self.story.plays.append(Summoning(other, time=self.time))
            elif (is_of_the_other and host) or (
                host
                and detail.lead == "to"
                and host is not play.card
                and act
                and not does(play.card, act)
                and does(host, act)
            ):
                self.describe(host, detail)
            else:
                self._detail(play, detail)
            self.clause.details.remove(detail)
            self.clause.rest += detail.rest

    def describe(self, thing: Thing, detail: Clause) -> None:
        """ "Diabellstar setting a card", "a Stardust that was milled", "a Spell that searches"."""
        detail.subjects = detail.subjects or [Noun(0, 0, head="it", thing=thing)]
        if detail.verb is None:
            states.read_being(self.refs, detail, None)
            return
        if detail.verb.value == "have":
            for noun in detail.take_nouns("", test=lambda noun: noun.head == "figure"):
                self.refs.describe(thing, noun)
            return
        if (
            detail.is_passive
            or detail.subjects[0].thing is not thing
            or detail.verb.value in ("attack", "use")
        ):
            if detail.subjects[0].thing is not thing and not detail.take_noun(
                "", test=lambda noun: noun.head == "it"
            ):
                detail.rest.insert(0, Noun(0, 0, head="it", thing=thing))
            inner = Plays(self.refs, detail, self.time)
            self.story.plays += filter(None, [inner.read(), *inner.later])
            return
        play = self._open_use(thing) or Use(thing, hint=thing.hint)
        Plays(self.refs, detail, self.time)._detail(play, detail)
        thing.means_effect = True
        if play not in self.story.plays:
            thing.hint = play.hint
            if play.on or play.paid:
                play.time, play.is_implied = self.time, True
                self.story.plays.append(play)

    def _detail(self, play: Use, detail: Clause) -> None:
        verb, refs = detail.verb.value if detail.verb else "", self.refs
        if detail.lead == "on" and verb in ACTS:
            detail.take("method")
            play.hint.after.append(ACTS[verb])
        elif verb in ("declare", "choose") and (verb == "declare" or does_declare(play.card)):
            self._declared(play, detail)
        elif verb in ("target", "choose", "hit"):
            aimed = detail.take_nouns("")
            play.hint.acts += [Act.TARGET] if play.card.known is None else []
            play.on = self._aimed_at(aimed[0], play) if aimed else play.on
            play.more_targets += [refs.bind(each) for each in aimed[1:]]
        elif verb == "use":
            detail.take_noun("")
            if origin := detail.take_zone("from", "in"):
                refs.locate(play.card, origin)
        elif verb in ("dodge", "protect", "survive", "chain") and not does(
            play.card, ACTS.get(verb, Act.NEGATE)
        ):
            for noun in detail.take_nouns("", "from", "to"):
                thing = refs.bind(noun, is_in_play)
                play.on = play.on or (thing if verb == "protect" and thing.is_monster else None)
        elif verb in (*ACTS, "get", "have"):
            self.effect_that(play, self._act_of(detail, play.card), detail)
        else:
            raise NotUnderstood

    def _act_of(self, clause: Clause, agent: Thing | None = None) -> Act:
        assert clause.verb
        verb = clause.verb.value
        if verb in ("get", "have"):
            return (
                Act.SUMMON
                if agent and does(agent, Act.SUMMON) and not does(agent, Act.SEARCH)
                else Act.SEARCH
            )
        act = ACTS[verb]
        if act in (Act.SEND, Act.BOUNCE, Act.SHUFFLE, Act.REMOVE):
            to = next(
                (noun for noun in clause.nouns if noun.head == "zone" and noun.prep in ("to", "into")), None
            )
            act = (
                {"graveyard": Act.SEND, "field": Act.SUMMON, **_DESTINATIONS}.get(to.zone, act) if to else act
            )
        if act is Act.HEAL and any(noun.stat == "atk" or "atk" in noun.figures for noun in clause.nouns):
            return Act.BOOST
        return act

    def effect_that(self, play: Use, act: Act, clause: Clause, patients: list[Noun] | None = None) -> None:
        """The effect does this, or has it as its cost."""
        hint, user = play.hint, play.card
        hint.acts += [act] if act not in hint.acts else []
        hint.words += [(clause.verb.start, clause.verb.end)] if clause.verb else []
        (
            clause.take("method"),
            clause.take("position"),
            clause.take("prep", "to", "in"),
            clause.take("state", "up"),
        )
        is_cost = clause.take("cause", "cost") is not None or (costs(user, act) and not does(user, act))
        is_cost |= clause.lead == "by" and costs(user, act)
        clause.take("cause", "effect"), clause.take("cause", "material"), clause.take("method")
        origin = clause.take_zone("from", "in", "on")
        clause.take_zone("to", "into"), clause.take_player("", "to", "on", "for")
        for noun in clause.take_nouns(
            "", "for", "by", "to", test=lambda noun: noun.head in ("figure", "zone")
        ):
            hint.count = noun.count if noun.count and noun.count < 10 else hint.count
        if clause.take_noun("on", test=lambda noun: noun.aspect == "summon"):
            hint.after.append(Act.SUMMON)
        for noun in (
            patients
            if patients is not None
            else clause.take_nouns("", *(("with", "into") if act is Act.SUMMON else ()))
        ):
            is_itself = (
                noun.head == "itself"
                or noun.thing is user
                or (noun.card is not None and noun.card is user.known and not noun.dets)
            )
            is_itself |= noun.head == "it" and (
                pays_with_itself(user, act) or self._acts_on_itself(user, act, noun)
            )
            noun.place = noun.place or (origin if not is_itself else None)
            if is_itself:
                hint.on_itself = True
                if origin:
                    hint.used_from = ZONES[origin.zone]
                    user.zone = user.zone or (
                        ZONES[origin.zone]
                        if origin.zone != "field" and not self.story.uses_of(user)
                        else None
                    )
            elif is_cost and act in _PAYMENTS and (noun.head not in ("some", "one") or noun.owner):
                play.paid.append((act, self.refs.bind(noun, is_in_play, seat=user.seat)))
            elif not is_cost:
                self._acted_on(play, act, noun)
        hint.zones |= {ZONES[origin.zone]} if origin else set()

    def _acts_on_itself(self, user: Thing, act: Act, noun: Noun) -> bool:
        return act is Act.SUMMON and user.is_monster and self.refs.last(anything, but=[user]) is None

    def _acted_on(self, play: Use, act: Act, noun: Noun) -> None:
        """A card that is only described is staged where it could matter which it is."""
        play.hint.kinds |= {KINDS[noun.head]} if noun.head in KINDS else set()
        play.hint.kinds |= {CardKind.SPELL, CardKind.TRAP} if noun.head == "backrow" else set()
        play.hint.count = noun.count or play.hint.count
        if noun.place:
            play.hint.zones.add(ZONES[noun.place.zone])
        is_hidden = act in _OF_HIDDEN_CARDS or (
            noun.place is not None and noun.place.zone in ("deck", "extra")
        )
        is_vague = not (
            noun.card
            or noun.owner
            or noun.head in ("it", "attacker", "defender", "aim")
            or noun.traits
            or noun.figures
            or "the" in noun.dets
        )
        is_vague |= noun.head == "backrow" and not noun.traits
        if noun.aspect and act is Act.NEGATE:
            play.answers = play.answers or self._event_of(noun)
        elif not is_vague and not (is_hidden and not noun.card and noun.head != "it") and not noun.aspect:
            thing = self._aimed_at(noun, play)
            if play.on is None:
                play.on = thing
            elif thing and thing is not play.on and thing is not play.answers:
                play.answers, play.on = (
                    (play.on, thing) if self.story.uses_of(play.on) else (play.answers, play.on)
                )
                play.more_targets += [thing] if play.on is not thing else []

    def _declared(self, play: Use, clause: Clause) -> None:
        noun = clause.take_noun("")
        if noun is None:
            raise NotUnderstood
        trait = next((each.value for each in noun.traits if each.sort in ("tag", "type", "attribute")), None)
        known = noun.card or (self.refs.bind(noun).known if noun.head == "it" else None)
        play.declares = known.card.name if known else trait or (noun.head if noun.head in KINDS else None)
        if play.declares is None:
            raise NotUnderstood

    def declare(self) -> Play | None:
        user = self._subject(does_declare) or self.refs.last(does_declare)
        if user is None:
            raise NotUnderstood
        told = self.story.uses_of(user)
        play = told[-1] if told else Use(user, time=self.time)
        self._declared(play, self.clause)
        self.clause.take_noun("with", "for")
        return None if told else play

    def choose(self) -> Play | None:
        if self.story.attack and any(isinstance(each, Replaying) for each in self.story.plays):
            return self.replay()
        return self.declare() if self.refs.last(does_declare) else self._deed(Act.TARGET)

    def resolve(self) -> Play | None:
        clause = self.clause
        if clause.subject and clause.subject.head == "chain":
            for play in self.story.plays[-1:]:
                if isinstance(play, Use):
                    play.is_resolved = True
            return None
        noun = clause.take_noun("") or clause.subject
        if noun is None or not noun.is_thing:
            raise NotUnderstood
        if noun.aspect in ("attack", "summon"):
            self._event_of(noun)
            return None
        thing = self.refs.bind(noun, lambda thing: bool(self.story.uses_of(thing)), seat=self.seat)
        told = self.story.uses_of(thing)
        if told and not self.is_asked:
            last = next(play for play in reversed(self.story.plays) if isinstance(play, Use))
            last.is_resolved = True
            return None
        play = Use(thing, hint=noun.hint, time=self.time, is_resolved=not self.is_asked)
        self.complete(play)
        if not self.story.plays and not self.is_asked and not play.on and (clause.is_past or self.is_passive):
            play.time = replace(play.time, is_earlier=not play.time.turns_ago)
        return play

    def negate(self) -> Play | None:
        clause, refs = self.clause, self.refs
        noun = (
            clause.subject
            if self.is_passive
            else next((each for each in clause.nouns if not each.prep and each.is_thing), None)
        )
        has_agent = any(each.prep in ("with", "by") and each.is_thing for each in clause.nouns)
        has_agent |= not self.is_passive and clause.subject is not None and clause.subject.is_thing
        if not has_agent and not self.is_passive and self._agent_of_player(Act.NEGATE):
            has_agent = True
        if has_agent or noun is None:
            return self.act()
        clause.take_noun(""), clause.take_player("by"), clause.take("cause", "effect")
        if noun.aspect == "attack":
            raise NotUnderstood
        thing = refs.bind(noun, self._is_last_link)
        told = self.story.uses_of(thing)
        if thing.is_monster and not told and noun.aspect != "activation":
            thing.is_negated = thing.on_field = True
            return None
        if noun.aspect not in ("activation", "effect"):
            raise NotUnderstood
        play = told[-1] if told else Use(thing, time=replace(self.time, is_earlier=True))
        play.negated = Negated(noun.aspect)
        return None if told else play

    def flip(self) -> Play | None:
        clause = self.clause
        noun = (
            clause.subject
            if clause.subject
            and clause.subject.is_thing
            and not any(each.is_thing and not each.prep for each in clause.nouns)
            else next((each for each in clause.nouns if not each.prep), None)
        )
        is_back_row = noun is not None and (
            noun.head in ("spell", "trap", "backrow") or bool(noun.card and not noun.card.card.is_monster)
        )
        if noun and noun.head == "it":
            last = self.refs.last(lambda thing: thing.position is Position.SET, anything)
            is_back_row = last is not None and not last.is_monster
        is_turned_down = clause.peek("position", "set") or (
            noun
            and noun is not clause.subject
            and noun.traits[-1:]
            and noun.traits[-1].value == "set"
            and noun.traits[-1].start > noun.start + 3
            and noun.traits[-1].end == noun.end
        )
        if is_back_row and not is_turned_down:
            clause.take("position", "face_up")
            return self.use()
        if is_turned_down and noun:
            noun.traits = [each for each in noun.traits if each.value != "set"]
            clause.take("position", "set")
            return self._deed(Act.SET)
        return self._deed(Act.FLIP)

    def set(self) -> Play | None:
        clause, refs = self.clause, self.refs
        subject = clause.subject
        has_agent = any(each.prep in ("by", "with") and each.card for each in clause.nouns)
        if has_agent or (subject and subject.is_thing and not self.is_passive):
            return self.act()
        nouns = clause.subjects if self.is_passive else clause.take_nouns("")
        clause.take("position"), clause.take("prep", "in"), clause.take_zone("on", "in", "from")
        is_this_turn = self.time.is_earlier or (
            not self.time.turns_ago and not self.is_passive and not clause.is_past
        )
        things = []
        for noun in nouns:
            if noun.head == "one" and "both" in noun.dets:
                things += [each for each in refs.recent if not each.is_monster]
            else:
                things.append(refs.bind(noun, lambda thing: not thing.is_monster, seat=self.seat))
        if self.is_asked:
            if len(things) != 1 or not things[0].is_monster:
                raise NotUnderstood
            return Summoning(things[0], SummonMethod.NORMAL, position=Position.SET, time=self.time)
        if not things:
            raise NotUnderstood
        for thing in things:
            thing.zone, thing.position, thing.arrived_this_turn = None, Position.SET, is_this_turn
            for use in self.story.uses_of(thing):
                use.hint.used_from = Zone.SPELL_TRAP if use.time.turns_ago or use.time.is_earlier else None
                thing.arrived_this_turn &= not use.hint.used_from
        return None

    def equip(self) -> Play | None:
        clause = self.clause
        nouns = [each for each in clause.subjects if each.is_thing] + clause.take_nouns(
            "", "to", "with", "on", "by"
        )
        things = [self.refs.bind(noun, is_in_play) for noun in nouns]
        if len(things) != 2:
            raise NotUnderstood
        equip, monster = sorted(things, key=lambda thing: thing.is_monster)
        equip.seat = equip.seat or self.seat or monster.seat
        if self.is_asked:
            return Use(equip, on=monster, time=self.time)
        equip.tied_to, equip.position = monster, Position.FACE_UP
        return None

    # Summons and attacks

    def summon(self) -> Play | None:
        clause, refs, verb = self.clause, self.refs, self.clause.verb
        assert verb
        subject = clause.subject
        is_arrival = self.is_passive or verb.value == "return_self"
        is_by_a_card = not is_arrival and subject is not None and subject.is_thing
        agents = [each for each in clause.nouns if each.prep in ("with", "by", "from") and each.is_thing]
        is_by_a_card |= any(
            each.card and does(Thing(each.card), Act.SUMMON) and (len(agents) == 1) for each in agents
        )
        if is_by_a_card or (
            not is_arrival
            and (clause.lead in ("and", "then") or not subject or verb.value == "revive")
            and not clause.peek("method", "normal")
            and self._agent_of_player(Act.SUMMON)
        ):
            return self._deed(Act.SUMMON)
        noun = (
            (subject if subject and subject.is_thing else None)
            if is_arrival
            else clause.take_noun("", "to", "into", "at")
        )
        named = clause.take("method")
        method = named.value if named else noun.method if noun and noun.aspect == "summon" else ""
        if noun is None and is_arrival:
            noun = Noun(0, 0, head="it")
        if noun is None or (noun.aspect == "summon" and not noun.head):
            thing = refs.new(Thing(seat=self.seat, kind=CardKind.MONSTER))
        else:
            thing = refs.bind(noun, lambda thing: thing.is_monster, seat=self.seat)
            thing.kind = CardKind.MONSTER
        tags = [
            each
            for each in SummonMethod
            if not thing.known and each.value in thing.tags and each is not SummonMethod.NORMAL
        ]
        how = SummonMethod(method) if method else next(iter(tags), None)
        if (
            noun
            and is_arrival
            and not noun.card
            and "the" in noun.dets
            and self._is_result(Act.SUMMON, anywhere=True)
            and not self.is_asked
        ):
            self.story.things = [each for each in self.story.things if each is not thing or each.known]
            return None
        if how and not thing.known and how.value in ("synchro", "xyz", "link", "fusion", "ritual"):
            thing.tags |= {Tag(how.value)}
        play = Summoning(thing, how, time=self.time)
        if verb.value == "revive" or (verb.value == "return_self" and "back" in verb.word):
            play.method, thing.zone = SummonMethod.SPECIAL, thing.zone or Zone.GRAVEYARD
        self._more_of_summon(play, noun)
        return play

    def _more_of_summon(self, play: Summoning, noun: Noun | None) -> None:
        clause, refs, thing = self.clause, self.refs, play.card
        clause.take("rel", "ago")
        if origin := clause.take_zone("from"):
            thing.zone, play.method = (
                ZONES[origin.zone],
                play.method or (SummonMethod.SPECIAL if origin.zone != "hand" else None),
            )
        (
            clause.take_zone("to", "on", "into"),
            clause.take("prep", "in"),
            clause.take("quality", "quick"),
            clause.take("flag", "once"),
        )
        if by := clause.take_player("by"):
            thing.seat = thing.seat or refs.seat(by.owner)
        if stance := clause.take("position"):
            thing.position = Position(stance.value)
        play.position, thing.position = (
            thing.position if thing.position is not Position.FACE_UP else None,
            None,
        )
        thing.on_field = False
        if play.method is SummonMethod.FLIP:
            play.position = None
        play.by_effect = clause.take("cause", "effect") is not None
        play.link = int(link.value) if (link := clause.take("link")) else None
        for other in clause.take_nouns("with", "by", "from", "over", "on"):
            if other.aspect or other.head in ("spell", "trap"):
                play.by_effect = other.owner != "its"
            else:
                play.materials.append(refs.bind(other, is_in_play))
        for detail in [
            each for each in clause.details if each.verb and ACTS.get(each.verb.value) in _PAYMENTS
        ]:
            clause.details.remove(detail)
            place = detail.take_zone("from")
            for other in detail.take_nouns(""):
                other.place = other.place or place
                play.materials.append(refs.bind(other, is_in_play))
            clause.rest += detail.rest
        told = (
            noun.ordinal
            if noun and noun.aspect == "summon" and noun.ordinal
            else 2
            if noun and noun.aspect and "another" in noun.dets
            else 1
        ) - 1
        if clause.take("flag", "again"):
            told, thing.count = (1, thing.count) if self.is_asked else (0, 2)
        is_second_of_its_kind = (
            noun is not None and not (noun.card or noun.aspect or noun.traits) and (noun.ordinal or 1) > 1
        )
        told = (noun.ordinal or 1) - 1 if noun and is_second_of_its_kind else told
        if noun and noun.ordinal == 1:
            self.story.summons[thing.seat or ASKER] = 0
        if told and not any(isinstance(each, Summoning) for each in self.story.plays):
            before = refs.new(Thing(seat=thing.seat, kind=CardKind.MONSTER, count=min(told, 4)))
            self.story.plays.insert(
                0, Summoning(before, play.method or SummonMethod.SPECIAL, time=Time(is_earlier=True))
            )
        times = clause.take_noun("", test=lambda noun: noun.head == "one" and noun.count is not None)
        count = (times.count if times else thing.count) or 1
        if count > 2 and not self.is_asked and not thing.known:
            self.story.summons[thing.seat or ASKER] = count - (not self.time.is_earlier)
            thing.count = 1

    def attack(self) -> Play | None:
        clause, refs, verb = self.clause, self.refs, self.clause.verb
        assert verb
        subject = clause.subject if clause.subject and clause.subject.is_thing else None
        is_direct = clause.take("flag", "directly") is not None
        is_over = clause.take("flag", "over") is not None
        clause.take("flag", "declaring"), clause.take("cause", "battle"), clause.take("flag", "once")
        own = clause.take_noun("", test=lambda noun: noun.aspect == "attack")
        is_direct |= bool(own and own.method == "direct") or bool(subject and subject.method == "direct")
        seat = self.seat or (refs.seat(own.owner) if own and own.owner != "its" else None)
        if subject and subject.aspect == "attack":
            seat, subject = refs.seat(subject.owner), None
        if self.is_passive:
            by, victim = clause.take_noun("by", "with"), subject
            is_direct |= victim is None and seat is not None
            seat = (
                across(seat)
                if seat
                else (refs.seat(who.owner) if (who := clause.take_player("by")) else None)
            )
        else:
            by, victim = (
                subject or clause.take_noun("with"),
                clause.take_noun("", *_AIMED, "to", "over", *(("with",) if subject else ())),
            )
            if by is None and victim and not victim.prep and (into := clause.take_noun("into", "at")):
                by, victim = victim, into
            if player := clause.take_player("", "on", "at", "to", "into"):
                is_direct, seat = (
                    is_direct or victim is None,
                    seat or across(refs.seat(player.owner) or ASKER),
                )
        clause.take_noun("for", test=lambda noun: noun.head == "figure")
        is_again = clause.take("flag", "again") is not None
        told = self.story.attack
        attacker = refs.bind(by, is_in_play, seat=seat) if by else None
        if attacker is None and told and not is_again and not self.is_asked and not told.time.is_earlier:
            attacker = told.attacker
        attacker = attacker or self._any_attacker(seat, victim)
        attacker.seat = attacker.seat or seat
        target = (
            refs.bind(victim, is_in_play, seat=attacker.seat and across(attacker.seat)) if victim else None
        )
        if target:
            target.kind = CardKind.MONSTER
            attacker.seat = attacker.seat or (target.seat and across(target.seat))
            self._one_of_several(target, victim)
        for bystander in clause.take_nouns("past", "under"):
            refs.bind(bystander, seat=attacker.seat and across(attacker.seat)).on_field = True
        attacker.kind = CardKind.MONSTER
        attacker.is_stronger = True if is_over else attacker.is_stronger
        attacker.has_attacked |= is_again and not told
        if (
            told
            and not self.is_asked
            and not is_again
            and not told.time.is_earlier
            and (told.attacker is attacker or told.attacker.known is None)
        ):
            told.attacker, told.target, told.is_direct = (
                attacker,
                target or told.target,
                is_direct or told.is_direct,
            )
            return None
        return Attacking(attacker, target, is_direct, time=self.time)

    def _one_of_several(self, thing: Thing, noun: Noun | None) -> None:
        if noun and "of_several" in noun.dets and thing.known is None:
            self.story.things.append(Thing(seat=thing.seat, kind=thing.kind, on_field=True))

    def _any_attacker(self, seat: Seat | None, victim: Noun | None) -> Thing:
        seat = seat or (across(owner) if victim and (owner := self.refs.seat(victim.owner)) else None)
        told = self.story.attack
        if told and self.is_asked and told.attacker.seat in (None, seat):
            return told.attacker
        own = self.refs.last(
            lambda thing: (
                is_in_play(thing)
                and thing.seat == seat
                and thing.position in (None, Position.ATTACK, Position.FACE_UP)
            )
        )
        if own and seat and (victim is None or victim.head != "it"):
            return own
        attacker = Thing(seat=seat, kind=CardKind.MONSTER)
        self.story.things.append(attacker)
        self.refs.recent.insert(0, attacker)
        return attacker

    def hit(self, *, is_a_card: bool = False) -> Play | None:
        """With a card, it is used on the other; with a monster or nothing, it is an attack."""
        clause = self.clause
        means = next((noun for noun in clause.nouns if noun.prep in ("with", "by") and noun.card), None)
        subject = clause.subject
        if means is None and subject and subject.card and not self.is_passive:
            means = subject
        is_a_blow = (
            means is None
            or clause.peek("flag", "directly")
            or (means.card and means.card.card.is_monster and is_in_play(Thing(means.card)))
        )
        if (is_a_blow and not is_a_card) or means is None:
            return self.attack()
        clause.rest = [each for each in clause.rest if each is not means]
        user = self.refs.bind(
            means, seat=(across(self.seat) if self.is_passive else self.seat) if self.seat else None
        )
        play = Use(user, time=self.time)
        if victim := (subject if self.is_passive and subject and subject.is_thing else clause.take_noun("")):
            play.on = self._aimed_at(victim, play)
        clause.take_player("")
        self.complete(play)
        return play

    def replay(self) -> Play | None:
        clause, verb = self.clause, self.clause.verb
        assert verb
        self.refs.attack(self.seat)
        clause.take_noun(
            "", test=lambda noun: noun.aspect == "attack" or (noun.head == "it" and verb.value == "cancel")
        )
        clause.take_noun("on", "in", "with", test=lambda noun: noun.aspect == "attack")
        clause.take("replay"), clause.take("prep", "on", "in", "during"), clause.take("det", "a", "the")
        told = next((each for each in self.story.plays if isinstance(each, Replaying)), None)
        play = told or Replaying(time=replace(self.time, windows=()))
        play.cancels, play.chooses = verb.value == "cancel", verb.value != "cancel"
        if target := clause.take_noun("", "to", "on", "into"):
            play.target = self.refs.bind(target, is_in_play)
        if told and self.is_asked:
            raise NotUnderstood
        return None if told else play

    def take(self) -> Play | None:
        """ "I take battle damage"."""
        clause = self.clause
        damage = clause.take_noun("", test=lambda noun: noun.stat == "damage")
        if damage is None or self.seat is None or damage.cause == "effect":
            raise NotUnderstood
        clause.take("cause", "battle")
        attack = self.refs.attack(across(self.seat))
        attack.attacker.is_stronger = attack.attacker.seat != self.seat
        if source := clause.take_noun("from", "by", test=lambda noun: noun.aspect == "attack"):
            attack.is_direct |= source.method == "direct"
        return None

    # Things that are done to cards

    def act(self) -> Play | None:
        return self._deed(self._act_of(self.clause))

    def _agent_of_player(self, act: Act) -> Thing | None:
        """ "He activates it and revives a monster": the player does it by the card just played."""
        for play in reversed(self.story.plays):
            card = getattr(play, "card", None)
            if (
                isinstance(play, Use | Summoning)
                and card
                and (self.seat is None or card.seat in (None, self.seat))
            ):
                is_current = (play.time.is_earlier, play.time.turns_ago) == (
                    self.time.is_earlier,
                    self.time.turns_ago,
                )
                is_fresh = isinstance(play, Summoning) or act not in play.hint.acts
                is_able = does(card, act) or (costs(card, act) and isinstance(play, Use))
                is_own_summon = (
                    isinstance(play, Summoning) and act is Act.SUMMON and self.clause.subject is not None
                )
                return card if is_able and is_current and is_fresh and not is_own_summon else None
        return None

    def parts_of_deed(self, act: Act) -> tuple[Thing | None, list[Noun]]:
        clause, refs, verb = self.clause, self.refs, self.clause.verb
        subject = clause.subject if clause.subject and clause.subject.is_thing else None
        is_suffered = self.is_passive or (
            verb is not None and verb.value in ("die", "leave", "go", "return_self")
        )
        is_suffered |= (
            act is Act.FLIP
            and subject is not None
            and not any(each.is_thing and not each.prep for each in clause.nouns)
        )
        if is_suffered:
            patients = list(clause.subjects) if subject else [Noun(0, 0, head="it")]
            tests = [is_in_play] if act is not Act.NEGATE else [self._is_last_link]
            for patient in patients:
                if patient.aspect not in ("attack", "summon"):
                    refs.bind(patient, *(tests if act not in (Act.SEARCH, Act.DISCARD, Act.DRAW) else ()))
            means = clause.take_noun(
                "by", "with", *(("to", "from") if verb and verb.value in ("die", "flip") else ())
            )
            return (self._agent(means, act) if means else None), patients
        agent = self._agent(subject, act) if subject else None
        patients = clause.take_nouns(
            "", *(("over",) if clause.take("flag", "over") else ()), *(("of",) if act is Act.STEAL else ())
        )
        if means := clause.take_noun(
            "with", "by", test=lambda noun: noun.is_thing and (agent is None or bool(noun.aspect))
        ):
            agent = agent or self._agent(means, act)
        return agent, patients

    def _agent(self, noun: Noun, act: Act) -> Thing:
        self._means.append(noun)
        if noun.aspect == "attack" and not noun.card:
            noun.thing = self.refs.new(Thing())
        return self.refs.bind(
            noun,
            lambda thing: does(thing, act),
            lambda thing: costs(thing, act),
            seat=None if self.is_passive else self.seat,
        )

    def _deed(self, act: Act) -> Play | None:
        clause = self.clause
        agent, patients = self.parts_of_deed(act)
        by = clause.take_player("by")
        if (
            agent
            and not agent.known
            and any(each.aspect == "attack" and each.thing is agent for each in self._means)
        ):
            self.story.things.remove(agent)
            return self._by_battle(act, None, patients)
        if clause.peek("cause", "battle") or (
            agent
            and agent.is_monster
            and act is Act.DESTROY
            and not does(agent, act)
            and not agent.means_effect
        ):
            return self._by_battle(act, agent, patients)
        if summoning := self._for_a_summon(act, agent, patients):
            return summoning
        agent = (
            agent
            or self._payee(act, patients)
            or (None if self.is_passive and not self._is_result(act) else self._agent_of_player(act))
        )
        if agent is None:
            return self._by_nothing_named(act, patients, self.refs.seat(by.owner) if by else self.seat)
        told = self._open_use(agent)
        if (
            told
            and told.hint.acts
            and agent.known
            and not any(
                all(performs(each, one) or pays(each, one) for one in (*told.hint.acts, act))
                for each in activated(agent.known)
            )
        ):
            told = None
        play = told or Use(
            agent, hint=agent.hint if agent.hint and not self.story.uses_of(agent) else Hint(), time=self.time
        )
        agent.seat = agent.seat or (self.seat if not self.is_passive else None)
        is_about_a_link = act is Act.NEGATE
        if agent.known is None or does(agent, act) or costs(agent, act) or act is not Act.TARGET:
            self.effect_that(play, act, clause, [] if is_about_a_link else patients)
        if act is Act.TARGET and agent.known:
            play.hint.acts = [each for each in play.hint.acts if each is not Act.TARGET]
            play.on = play.on or (self._aimed_at(patients[0], play) if patients else None)
        if is_about_a_link and patients:
            play.on = self._event_of(patients[0])
        if agent.position is Position.FACE_UP and not agent.is_monster and act is Act.TARGET:
            agent.tied_to = play.on
            return None
        self.complete(play)
        return None if told else play

    def _is_result(self, act: Act, *, anywhere: bool = False) -> bool:
        if anywhere:
            return any(isinstance(each, Use) and does(each.card, act) for each in self.story.plays)
        last = self.story.plays[-1] if self.story.plays else None
        return isinstance(last, Use) and does(last.card, act) and not self.clause.peek("cause")

    def _by_battle(self, act: Act, agent: Thing | None, patients: list[Noun]) -> Play:
        self.clause.take("cause", "battle")
        if not patients or act not in (Act.DESTROY, Act.FLIP, Act.SEND):
            raise NotUnderstood
        victim = self.refs.bind(patients[0], is_in_play)
        victim.kind = CardKind.MONSTER
        if (agent or self.seat) and not self.story.attack:
            attacker = agent or self._any_attacker(self.seat, patients[0])
            self.story.plays.append(Attacking(attacker, victim, time=replace(self.time, windows=())))
        return Moving(victim, Act.FLIP if act is Act.FLIP else Act.DESTROY, Cause.BATTLE, time=self.time)

    def _for_a_summon(self, act: Act, agent: Thing | None, patients: list[Noun]) -> Play | None:
        """ "I Tribute it for Jinzo", "Gameciel Tributes over it", "banish two to summon it"."""
        clause, refs = self.clause, self.refs
        if act not in _PAYMENTS:
            return None
        purpose = next(
            (
                each
                for each in clause.details
                if each.verb and each.verb.value == "summon" and each.lead == "to"
            ),
            None,
        )
        noun = next(
            (each for each in (purpose.nouns if purpose else ()) if not each.prep and each.is_thing), None
        )
        noun = noun or next(
            (
                each
                for each in clause.nouns
                if each.prep in ("for", "into")
                and (
                    each.aspect == "summon"
                    or each.head in ("monster", "one")
                    or (each.card and each.card.card.is_monster and not each.aspect)
                )
            ),
            None,
        )
        has_own_way = (
            agent is not None
            and agent.known is not None
            and act is Act.TRIBUTE
            and not (does(agent, act) or costs(agent, act))
            and agent.is_monster
        )
        is_its_effect = any(
            each.card and pays_with_itself(Thing(each.card), act) and does(Thing(each.card), Act.SUMMON)
            for each in patients
        )
        if (
            (noun is None and not has_own_way and not (purpose and act in (Act.TRIBUTE, Act.MATERIAL)))
            or (agent and not has_own_way)
            or (is_its_effect and purpose)
        ):
            return None
        if (
            noun
            and noun.card
            and act is not Act.MATERIAL
            and costs(Thing(noun.card), act)
            and not purpose
            and not noun.card.reading.procedures
            and (noun.card.card.level or 0) < 5
        ):
            return None
        place = clause.take_zone("from", "in")
        materials = []
        for each in patients:
            each.place = each.place or place
            materials.append(refs.bind(each, is_in_play))
        clause.rest = [each for each in clause.rest if each is not noun]
        clause.take("cause", "material"), clause.take_zone("to")
        method = clause.take("method") or (purpose.take("method") if purpose else None)
        if purpose:
            clause.details.remove(purpose)
            purpose.take_zone("from", "to", "on")
            clause.rest += [each for each in purpose.rest if each is not noun]
        thing = agent or (
            refs.bind(noun, seat=self.seat)
            if noun
            else refs.new(Thing(seat=self.seat, kind=CardKind.MONSTER))
        )
        how = (
            SummonMethod(method.value)
            if method
            else SummonMethod(noun.method)
            if noun and noun.method
            else None
        )
        is_tribute = act is Act.TRIBUTE and not (
            thing.known and (thing.known.reading.procedures or thing.known.card.lives_in_extra_deck)
        )
        for each in materials:
            refs.mention(each)
        return Summoning(
            thing, how or (SummonMethod.TRIBUTE if is_tribute else None), materials, time=self.time
        )

    def _payee(self, act: Act, patients: list[Noun]) -> Thing | None:
        """The card whose cost it is: "I discard it for Raigeki Break", "he pitches Kuriboh"."""
        clause, refs = self.clause, self.refs
        if act not in (*_PAYMENTS, Act.PAY, Act.DETACH, Act.REVEAL):
            return None
        things = [
            refs.bind(each, lambda thing: pays_with_itself(thing, act), is_in_play)
            for each in patients
            if each.card or each.head == "it"
        ]
        if noun := clause.take_noun(
            "for", "of", "to", test=lambda noun: noun.is_thing and bool(noun.card or noun.aspect)
        ):
            if noun.aspect == "cost":
                clause.rest.append(clause.verb.like("cause", "cost") if clause.verb else noun)
            if not noun.head and things:
                return things[0]
            return refs.bind(noun, seat=self.seat or (things[0].seat if things else None))
        for detail in [
            each for each in clause.details if each.lead == "to" and each.verb and each.verb.value == "use"
        ]:
            if noun := detail.take_noun(""):
                clause.details.remove(detail)
                clause.rest += detail.rest
                return things[0] if not noun.head and things else refs.bind(noun, seat=self.seat)
        is_own_cost = (
            len(things) == 1 and pays_with_itself(things[0], act) and not clause.peek("cause", "material")
        )
        return things[0] if is_own_cost and (not self.is_passive or clause.details) else None

    def _by_nothing_named(self, act: Act, patients: list[Noun], seat: Seat | None) -> Play | None:
        clause, refs = self.clause, self.refs
        origin = clause.take_zone("from", "in", "on")
        clause.take_zone("to", "into"), clause.take("prep", "to", "in"), clause.take("flag", "manually")
        cause, method, link, stance = (clause.take(sort) for sort in ("cause", "method", "link", "position"))
        if act in (Act.SEARCH, Act.DRAW) and all(not each.card and each.head != "it" for each in patients):
            thing = refs.new(Thing(seat=seat, kind=CardKind.SPELL))
            return Use(
                thing, hint=Hint(acts=[act]), time=self.time, is_resolved=not self.is_asked and clause.is_past
            )
        if (
            act is Act.DRAW
            and patients[0].card
            and not self.story.plays
            and not any(each.triggers for each in activated(patients[0].card))
        ):
            refs.bind(patients[0], seat=seat).zone = Zone.HAND
            return None
        if not patients or act in (
            Act.NEGATE,
            Act.DAMAGE,
            Act.HEAL,
            Act.BOOST,
            Act.PAY,
            Act.REVEAL,
            Act.PROTECT,
            Act.ATTACH,
        ):
            raise NotUnderstood
        if act is Act.MATERIAL and self.is_asked and any(each.traits for each in patients):
            raise NotUnderstood
        if act is Act.TARGET:
            user = refs.new(Thing(seat=seat))
            return Use(user, refs.bind(patients[0], is_in_play), hint=Hint(acts=[act]), time=self.time)
        moves = []
        for noun in patients:
            is_own = act in (
                Act.TRIBUTE,
                Act.DISCARD,
                Act.MATERIAL,
                Act.DRAW,
                Act.SEARCH,
                Act.DETACH,
                Act.FLIP,
                Act.SWITCH,
            )
            thing = refs.bind(noun, is_in_play, seat=seat if is_own and not noun.owner else None)
            self._one_of_several(thing, noun)
            if origin and act is not Act.DETACH:
                refs.locate(thing, origin)
            elif clause.verb and clause.verb.word.startswith("mill"):
                thing.zone = Zone.DECK
            why = Cause(cause.value) if cause else Cause.MATERIAL if act is Act.TRIBUTE else None
            play = Moving(thing, act, why, seat, int(link.value) if link else None, time=self.time)
            play.position = Position(stance.value) if stance else None
            play.method = SummonMethod(method.value) if method else None
            moves.append(play)
        self.later += moves[1:]
        last = self.story.plays[-1] if self.story.plays else None
        if (
            isinstance(last, Attacking)
            and last.target is moves[0].card
            and act in (Act.FLIP, Act.DESTROY)
            and not cause
            and not seat
            and not self.time.windows
        ):
            moves[0].cause = Cause.BATTLE
        is_echo = (
            isinstance(last, Moving | Use)
            and act is Act.SEND
            and not cause
            and moves[0].card in (last.card, getattr(last, "on", None))
        )
        return None if is_echo and not self.is_asked else moves[0]


def does_declare(thing: Thing) -> bool:
    effects = activated(thing.known) if thing.known else []
    return any(step.verb == "declare" for each in effects for step in (*each.costs, *each.actions))


def replace_prep(noun: Noun, prep: str) -> Noun:
    noun.prep = prep
    return noun
