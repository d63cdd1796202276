"""The cards that have been spoken of so far, and how each was spoken of."""

from collections.abc import Callable, Iterable

from app.ask.grammar.antecedents import antecedent_of
from app.ask.grammar.doubts import Doubts, Matter
from app.ask.grammar.fitting import Test, anything, fits, is_in_play, is_lasting
from app.ask.grammar.persons import HOLDER, HOLDERS_OPPONENT
from app.ask.grammar.phrases import ZONES, NotUnderstood, Noun, Phrase
from app.ask.grammar.traits import describe, made_of
from app.ask.staging.abilities import can_target
from app.ask.staging.parts import cast_of
from app.ask.story import (
    ASKER,
    OPPONENT,
    OTHER_OPPONENT,
    PARTNER,
    Act,
    Attacking,
    Play,
    Story,
    Thing,
    Use,
    across,
    is_present,
)
from app.cards.model import CardKind
from app.effects.effect import KnownCard
from app.effects.terms import ON_FIELD, Phase, Step, Zone
from app.engine.situation import Seat

_ALL_ZONES = (Zone.MONSTER, Zone.SPELL_TRAP)


class Referents:
    def __init__(
        self, story: Story, doubts: Doubts, read_aside: Callable[[Thing, list[Phrase]], None]
    ) -> None:
        self.story, self.doubts, self.read_aside = story, doubts, read_aside
        self.is_personal = False  # the asker is one of the players
        self.background: set[Thing] = set()  # named only as a circumstance, so seldom "it"
        self.spoken: set[Thing] = set()  # as against those that a play only implies
        self.proposed: set[Use] = set()  # told with no verb: "Crane for my Yamato"
        self.names_ahead: list[Noun] = []  # of the question, while it is yet to be read
        self.yet_to_come: set[Thing] = set()  # it is asked whether they can be summoned
        self.makers: dict[Thing, KnownCard] = {}  # of Tokens
        self.products: list[tuple[Use, Act, Noun]] = []  # what an effect was only said to bring out
        self.just_set: set[Thing] = set()  # told as it happens, with no word of the turn
        self.bare: set[Thing] = set()  # named, with nothing said of them
        self.is_in_one_chain = False
        self.leads: list[tuple[Seat, tuple[Zone, ...]]] = []  # who has more cards, and where
        self.described: set[Noun] = set()
        self.at_rest: set[Thing] = set()  # no statement speaks of an effect of theirs
        self.alone: list[tuple[Thing, Noun]] = []  # said to be the only one there
        self.opposing: set[Thing] = set()  # played under or against
        self.just_told: set[Thing] = set()  # of the last statement
        self.topic: Thing | None = None  # what the last statement was plainly about
        self.subject: Noun | None = None  # of the clause that is being read
        self.counted: Noun | None = None  # what "he has two" would be two of
        self.recent: list[Thing] = []  # the last spoken of comes last
        self.in_clause: list[Thing] = []

    @property
    def is_asking(self) -> bool:
        """Whether the statements have all been read."""
        return bool(self.at_rest)

    def seat(self, owner: str) -> Seat | None:
        story = self.story
        attack = story.attack
        if owner in ("attacker", "defender", "turn"):
            seat = (attack and attack.attacker.seat) or story.now.turn or ASKER
            if attack:
                attack.attacker.seat = seat
            return across(seat) if owner == "defender" else seat
        if owner in (HOLDER, HOLDERS_OPPONENT):
            seat = self._holder()
            return seat if owner == HOLDER else across(seat)
        story.is_tag |= owner in ("1B", "2A", "both2")
        return {"both2": OPPONENT, "both": None, "its": None, "": None}.get(owner, owner)

    @property
    def all_seats(self) -> list[Seat]:
        return [ASKER, OPPONENT, *([PARTNER, OTHER_OPPONENT] if self.story.is_tag else [])]

    def seat_of(self, noun: Noun) -> Seat | None:
        """Whose the noun says that it is, or its place."""
        return self.seat(noun.owner) or (self.seat(noun.place.owner) if noun.place else None)

    def _holder(self) -> Seat:
        """Of the card that "its controller" or "its opponent" speaks of."""
        thing = self.last(lambda each: each.known is not None and each.is_placed, is_lasting, anything)
        if thing is None:
            raise NotUnderstood
        thing.seat = thing.seat or (OPPONENT if self.is_personal else ASKER)
        return thing.seat

    def new(self, thing: Thing) -> Thing:
        self.story.things.append(thing)
        return self.mention(thing)

    def mention(self, thing: Thing) -> Thing:
        self.recent = [each for each in self.recent if each is not thing] + [thing]
        self.in_clause.append(thing)
        return thing

    def last(self, *tests: Test, but: Iterable[Thing] = ()) -> Thing | None:
        """The latest that passes the first test that any passes."""
        spared = list(but)
        pool = [each for each in reversed(self.recent) if each not in spared and not each.is_absent]
        return next((each for test in tests for each in pool if test(each)), None)

    def bind(self, noun: Noun, *tests: Test, seat: Seat | None = None) -> Thing:
        """`tests` say what a pronoun is likeliest to stand for; `seat` is whose it is by default."""
        if noun.aimer and noun.thing is None:
            noun.thing, noun.owner = self.aim_at(None, noun.aimer, self.seat(noun.owner)), ""
        told = self.seat_of(noun)
        if noun.thing is None:
            noun.thing = antecedent_of(self, noun, tests, told or seat) or self.new(made_of(noun))
            self.spoken.add(noun.thing)
        thing = noun.thing
        if noun not in self.described:
            self.described.add(noun)
            thing.seat = thing.seat or told
            describe(self, thing, noun)
            while noun.asides and not (noun.aspect == "attack" and not noun.head):
                self.read_aside(thing, noun.asides.pop(0))
        thing.seat = thing.seat or (None if self.was_taken(thing) else seat)
        return self.mention(noun.thing)

    def product(self, *tests: Test) -> Thing | None:
        """In "I summoned a Fusion with it. Can it attack?", the monster has a part only now."""
        for play, _, noun in self.products[-1:]:
            if play.on is None and any(test(made_of(noun)) for test in tests):
                self.products.pop()
                noun.dets, noun.owner, noun.place, noun.thing = {"a"}, "", None, None
                play.on = self.bind(noun, seat=play.card.seat)
                play.on.ally = play.card
                return play.on
        return None

    def was_taken(self, thing: Thing) -> bool:
        """Then whoever has it now is not the one who had it at the start."""
        uses = (play for play in self.story.plays if isinstance(play, Use) and play.on is thing)
        return any(Act.STEAL in each.hint.acts for each in uses)

    def takes_part(self, thing: Thing) -> bool:
        return any(thing in cast_of(play) for play in self.story.plays)

    def seat_beside(self, card: Noun) -> Seat:
        """Whose the card is, for something that is said of its controller."""
        thing = self.bind(card)
        self.in_clause.remove(thing)
        is_a_rival = self.is_personal and any(
            it.card is not thing.known and not it.prep for it in self.names_ahead
        )
        seats = (OPPONENT, ASKER) if is_a_rival else (ASKER, OPPONENT)
        thing.seat = thing.seat or self.doubts.among(seats, Matter.OWNER, thing, is_even=False)
        return thing.seat

    def still_unnamed(self, noun: Noun, name: Noun) -> Thing | None:
        """The card that was only described so far, and that `name` turns out to be."""
        kind = name.card.card.kind if name.card else None
        if kind is None or not (noun.head in ("it", "aim") or noun.owner or "the" in noun.dets):
            return None

        def may_be_it(thing: Thing) -> bool:
            is_meant = noun.head in ("it", "aim") or fits(self.story, thing, noun, self.seat(noun.owner))
            return thing.known is None and thing.kind in (None, kind) and thing.count == 1 and is_meant

        return noun.thing if noun.thing and may_be_it(noun.thing) else self.last(may_be_it)

    def tell_of_the_first_link(self) -> None:
        """One that was only told of as answered, and whose target is about to be spoken of."""
        story = self.story
        answer = next((each for each in story.plays if isinstance(each, Use)), None)
        if answer is None or story.attack or (first := answer.answers or answer.on) is None:
            return
        is_spent = first.known is not None and not (is_lasting(first) or first.is_placed)
        if (
            (answer.answers or is_spent)
            and first.known
            and can_target(first.known)
            and not story.uses_of(first)
        ):
            story.plays.insert(story.plays.index(answer), Use(first, time=answer.time))

    def aim_at(self, target: Thing | None, card: KnownCard, seat: Seat | None) -> Thing:
        """ "Monster Reborn's target"."""
        user = self.last(lambda thing: thing.known is card) or self.new(Thing(card))
        user.seat = user.seat or seat
        if not self.story.uses_of(user):
            self.story.plays.append(Use(user, time=self.story.now))
        play = self.story.uses_of(user)[-1]
        play.on = target or play.on or user.tied_to or self.new(Thing())
        return play.on

    def attack(self, seat: Seat | None = None) -> Attacking:
        """The attack that is being spoken of, which the story may not have told."""
        if self.story.attack is None:
            attacker = Thing(seat=seat, kind=CardKind.MONSTER)
            self.story.things.append(attacker)
            self.recent.insert(0, attacker)
            plays = self.story.plays
            first = next((at for at, play in enumerate(plays) if not _precedes_attacks(play)), len(plays))
            self.story.plays.insert(first, Attacking(attacker))
        assert self.story.attack
        self.story.attack.attacker.seat = self.story.attack.attacker.seat or seat
        return self.story.attack

    def attack_of(self, noun: Noun) -> Attacking:
        """ "My direct attack", "an attack on his monster", "Sangan's attack"."""
        if (noun.count or 1) > 1:
            raise NotUnderstood
        told, is_a_further_one = self.story.attack, (noun.ordinal or 1) > 1 or "another" in noun.dets
        if told and is_a_further_one and not noun.head and self.story.plays[-1] is not told:
            attacker = self.new(Thing(seat=told.attacker.seat, kind=CardKind.MONSTER))
            self.story.plays.append(Attacking(attacker, is_later=True))
        attack = self.attack(self.seat(noun.owner))
        attack.is_direct |= noun.method == "direct"
        noun.head = noun.head or ("monster" if noun.traits else "")  # "my Xyz's attack"
        if noun.head:
            self.name_the_attacker(self.bind(noun, is_in_play))
        elif target := target_of(noun):
            seat = attack.attacker.seat
            attack.target = self.bind(target, is_in_play, seat=seat and across(seat))
        return attack

    def name_the_attacker(self, thing: Thing) -> None:
        attack = self.attack(thing.seat)
        stand_in = attack.attacker
        if stand_in.known is None and stand_in is not thing:
            attack.attacker, thing.seat = thing, thing.seat or stand_in.seat
            self.forget(stand_in)

    def forget(self, thing: Thing) -> None:
        """One that only stood in for a card that has since been named."""
        if not thing.is_placed and not self.takes_part(thing):
            self.story.things = [each for each in self.story.things if each is not thing]
            self.recent = [each for each in self.recent if each is not thing]

    def stand_aside(self, thing: Thing) -> None:
        """It is on the field, and takes no part in the battle."""
        thing.on_field, attack = True, self.attack()
        if attack.attacker is thing:
            attack.attacker = Thing(seat=thing.seat, kind=CardKind.MONSTER)
            self.story.things.append(attack.attacker)

    def locate(self, thing: Thing, place: Noun) -> None:
        thing.seat = self.seat(place.owner) or thing.seat
        if (
            any(
                thing in (getattr(play, "card", None), getattr(play, "on", None)) for play in self.story.plays
            )
            and thing.known
        ):
            is_a_remark = (
                bool(self.story.uses_of(thing)) or thing.is_placed or ZONES[place.zone] not in ON_FIELD
            )
            if is_a_remark and self._has_moved(thing):
                return
        if place.zone == "field":
            thing.on_field = True
        else:
            thing.zone = ZONES[place.zone]

    def _has_moved(self, thing: Thing) -> bool:
        """Where it is said to be after a play is only a remark, unless that play is yet to be made."""
        plays = [each for each in self.story.plays if getattr(each, "card", None) is thing]
        plays = [each for each in plays if not each.time.turns_ago]
        last = self.story.plays[-1]
        is_proposed = plays == [last] and isinstance(last, Use) and last in self.proposed
        return bool(plays) and not is_proposed

    def close(self, seat: Seat | None, zones: Iterable[Zone]) -> None:
        seats = [seat] if seat else self.all_seats
        self.story.closed |= {(each, zone) for each in seats for zone in zones}


def target_of(noun: Noun) -> Noun | None:
    """ "An attack on my monster"."""
    target = noun.asides.pop()[0] if noun.aspect == "attack" and not noun.head and noun.asides else None
    return target if isinstance(target, Noun) else None


def _precedes_attacks(play: Play) -> bool:
    return not is_present(play) or play.time.step is Step.START or play.time.phase is Phase.MAIN1


def zones_of(noun: Noun, place: Noun | None) -> tuple[Zone, ...]:
    """Those that a count of such cards speaks for."""
    if place and place.zone != "field":
        return (ZONES[place.zone],)
    if noun.head in ("monster", "token") or (noun.card and noun.card.card.is_monster):
        return (Zone.MONSTER,)
    return (Zone.SPELL_TRAP,) if noun.head in ("spell", "trap", "backrow") else _ALL_ZONES
