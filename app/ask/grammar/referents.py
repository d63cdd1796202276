"""Which card a noun stands for: one that was spoken of before, or a new one."""

from collections.abc import Callable, Iterable

from app.ask.grammar.doubts import Doubts, Matter
from app.ask.grammar.persons import HOLDER, HOLDERS_OPPONENT
from app.ask.grammar.phrases import ZONES, Noun, Phrase
from app.ask.grammar.phrases import NotUnderstood as NotUnderstood
from app.ask.grammar.traits import POSITIONS, describe, made_of
from app.ask.staging.abilities import own_triggers, stays_in_play
from app.ask.staging.hints import activated, best_cues, pays, performs
from app.ask.staging.parts import cast_of
from app.ask.story import ASKER, OPPONENT, Act, Attacking, Story, Summoning, Thing, Use, across
from app.cards.model import CardKind
from app.effects.effect import KnownCard
from app.effects.terms import ON_FIELD, Position, Zone
from app.engine.situation import Seat

Test = Callable[[Thing], bool]
_ALL_ZONES = (Zone.MONSTER, Zone.SPELL_TRAP)
_MOST_SENSES = 3
_OF_MONSTERS = ("her", "him", "he", "she")
_ATTACKERS = {"im": ASKER, "i": ASKER} | dict.fromkeys(("hes", "he", "they", "theyre"), OPPONENT)


def anything(_thing: Thing) -> bool:
    return True


def is_in_play(thing: Thing) -> bool:
    """A monster that may be on the field, as against one that is only ever used from the hand."""
    if not thing.is_monster or thing.zone not in (None, Zone.MONSTER):
        return False
    effects = activated(thing.known) if thing.known and not thing.is_placed else []
    is_hand_trap = any(each.zones == {Zone.HAND} and each.spell_speed > 1 for each in effects)
    if any(each.zones == {Zone.HAND} and each.timing.windows for each in effects):
        return False
    return not (is_hand_trap and all(each.zones.isdisjoint(ON_FIELD) for each in effects))


def _is_lasting(thing: Thing) -> bool:
    return thing.known is not None and (is_in_play(thing) if thing.is_monster else stays_in_play(thing.known))


def can_act(thing: Thing) -> bool:
    return thing.known is not None and thing.tied_to is None and bool(activated(thing.known))


class Referents:
    def __init__(
        self, story: Story, doubts: Doubts, read_aside: Callable[[Thing, list[Phrase]], None]
    ) -> None:
        self.story, self.doubts, self.read_aside = story, doubts, read_aside
        self.is_personal = False  # the asker is one of the players
        self.background: set[Thing] = set()  # named only as a circumstance, so seldom "it"
        self.spoken: set[Thing] = set()  # as against those that a play only implies
        self.declined: set[Thing] = set()  # said not to use its effect
        self.proposed: set[Use] = set()  # told with no verb: "Crane for my Yamato"
        self.names_ahead: list[Noun] = []  # of the question, while it is yet to be read
        self.bare: set[Thing] = set()  # named, with nothing said of them
        self.is_in_one_chain = False
        self.leads: list[tuple[Seat, tuple[Zone, ...]]] = []  # who has more cards, and where
        self.described: set[Noun] = set()
        self.at_rest: set[Thing] = set()  # no statement speaks of an effect of theirs
        self.alone: list[tuple[Thing, Noun]] = []  # said to be the only one there
        self.opposing: set[Thing] = set()  # played under or against
        self.recent: list[Thing] = []  # the last spoken of comes last
        self.in_clause: list[Thing] = []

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

    def _holder(self) -> Seat:
        """Of the card that "its controller" or "its opponent" speaks of."""
        thing = self.last(lambda each: each.known is not None and each.is_placed, _is_lasting, anything)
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
        told = self.seat(noun.owner) or (noun.place and self.seat(noun.place.owner))
        if noun.thing is None:
            noun.thing = self._find(noun, tests, told or seat) or self.new(made_of(noun))
            self.spoken.add(noun.thing)
        thing = noun.thing
        if noun not in self.described:
            self.described.add(noun)
            thing.seat = thing.seat or told
            describe(self, thing, noun)
            while noun.asides:
                self.read_aside(thing, noun.asides.pop(0))
        thing.seat = thing.seat or seat
        return self.mention(noun.thing)

    def takes_part(self, thing: Thing) -> bool:
        return any(thing in cast_of(play) for play in self.story.plays)

    def seat_beside(self, card: Noun) -> Seat:
        """Whose the card is, for something that is said of its controller."""
        thing = self.bind(card)
        self.in_clause.remove(thing)
        thing.seat = thing.seat or self.doubts.among((ASKER, OPPONENT), Matter.OWNER, thing, is_even=False)
        return thing.seat

    def still_unnamed(self, noun: Noun, name: Noun) -> Thing | None:
        """The card that was only described so far, and that `name` turns out to be."""
        kind = name.card.card.kind if name.card else None
        if kind is None or not (noun.head in ("it", "aim") or noun.owner or "the" in noun.dets):
            return None

        def may_be_it(thing: Thing) -> bool:
            is_meant = noun.head in ("it", "aim") or self._fits(thing, noun, self.seat(noun.owner))
            return thing.known is None and thing.kind in (None, kind) and thing.count == 1 and is_meant

        return noun.thing if noun.thing and may_be_it(noun.thing) else self.last(may_be_it)

    def _find(self, noun: Noun, tests: tuple[Test, ...], seat: Seat | None) -> Thing | None:
        is_other = "another" in noun.dets or (noun.ordinal or 1) > 1
        if noun.card:
            return self._named(noun, seat, is_other)
        if noun.head in ("attacker", "defender", "battler"):
            return self._battler(noun, seat)
        if noun.head == "aim":
            return self._aim(seat)
        if noun.head == "itself":
            return next(iter(self.in_clause), None) or self._pronoun(noun, tests)
        if noun.head == "it" or (not noun.head and noun.aspect):
            return self._owner_of(noun, tests, seat) if noun.aspect else self._pronoun(noun, tests, seat)
        if noun.head in ("one", "copy") and not (noun.traits or noun.figures):
            return self._one(noun, tests, seat, is_other)
        is_definite = noun.owner or noun.dets & {"the", "same"} or noun.word in ("stuff",)
        if not is_definite or noun.dets & {"a", "no"} or (noun.ordinal or 1) > 1:
            return None
        return self._described(noun, seat, is_other)

    def _named(self, noun: Noun, seat: Seat | None, is_other: bool) -> Thing | None:
        same = [each for each in reversed(self.recent) if each.known is noun.card]
        same = [each for each in same if each not in self.in_clause and each in self.story.things]
        if is_other:
            return same[0] if len(same) > 1 and not self.story.uses_of(same[0]) else None
        if "a" in noun.dets and same and (self.story.uses_of(same[0]) or self._is_spent(same[0])):
            return None
        if "fresh" in noun.dets:
            same = [each for each in same if not self._is_spent(each)]
        return next((each for each in same if not (seat and each.seat) or each.seat == seat), None)

    def _is_spent(self, thing: Thing) -> bool:
        """It was used up in an earlier turn."""
        is_gone = not (thing.is_placed or is_in_play(thing))
        return is_gone and any(play.time.turns_ago and thing in cast_of(play) for play in self.story.plays)

    def _described(self, noun: Noun, seat: Seat | None, is_other: bool) -> Thing | None:
        """ "The monster", "my Set card", "the other monster"."""
        fitting = [each for each in self._pool() if self._fits(each, noun, seat)]
        if is_other:
            idle = [each for each in fitting if not self.takes_part(each)]
            unnamed = [each for each in idle if each.known is None]
            return next(iter(unnamed or idle[1:] or idle), None) if len(fitting) > 1 else None
        if noun.owner:  # "His monster" is not the card that was only named, with no word of whose it is.
            acting = [
                each
                for play in self.story.plays
                if not play.time.turns_ago and not play.time.is_earlier
                for each in cast_of(play)
            ]
            fitting = [each for each in fitting if each.seat or (each in acting and not noun.is_plural)]
        sure = [each for each in fitting if seat and each.seat == seat]
        return next(iter(sure or fitting), None)

    def _pool(self) -> list[Thing]:
        """The likeliest to be spoken of again comes first."""
        pool = [each for each in reversed(self.recent) if each not in self.in_clause and not each.is_absent]
        return sorted(pool, key=lambda each: (each in self.background, self._is_used_up(each)))

    def _named_later(self, pronoun: Noun) -> list[Thing]:
        """ "If I Set it this turn, can I activate Book of Moon?"."""
        in_clause, self.in_clause = self.in_clause, []
        later = [self.bind(noun) for noun in self.names_ahead if noun.thing is None and noun is not pronoun]
        self.in_clause = in_clause
        return sorted(later, key=lambda each: each.is_monster and not is_in_play(each))

    def _is_used_up(self, thing: Thing) -> bool:
        """It was a material, and leaving the field does nothing for it."""
        summons = (play for play in self.story.plays if isinstance(play, Summoning))
        return any(thing in each.materials for each in summons) and not (
            thing.known and own_triggers(thing.known)
        )

    def _pronoun(self, noun: Noun, tests: tuple[Test, ...], seat: Seat | None = None) -> Thing:
        pool = self._pool() or self._named_later(noun)
        if noun.word in _OF_MONSTERS:
            pool = [each for each in pool if each.is_monster] or pool
        passing = ([each for each in pool if test(each)] for test in tests)
        tested = next(filter(None, passing), None)
        if not (likely := tested or pool):
            raise NotUnderstood
        likely.sort(key=lambda each: each not in self.spoken)
        likely = [each for each in likely if seat is None or each.seat in (None, seat)] or likely
        if noun.start == noun.end:
            return likely[0]
        rivals = [each for each in likely if each not in self.background and each in self.spoken]
        rivals = [each for each in rivals if not self._is_used_up(each)]
        is_even = tested is not None and len(rivals) > 1 and rivals[0] is likely[0]
        senses = rivals if is_even else [*likely, *(each for each in pool if each not in likely)]
        return self.doubts.among(
            senses[:_MOST_SENSES], Matter.PRONOUN, (noun.start, noun.end), is_even=is_even
        )

    def _owner_of(self, noun: Noun, tests: tuple[Test, ...], seat: Seat | None) -> Thing | None:
        """ "Its effect", "his negate", "the summon", "an effect"."""
        if noun.dets & {"a", "another"} or (not noun.owner and not noun.dets and noun.is_plural):
            return None
        if noun.aspect == "summon":
            summons = (play.card for play in reversed(self.story.plays) if isinstance(play, Summoning))
            return next(summons, None) or (self.last(*tests, is_in_play) if noun.owner == "its" else None)
        if noun.owner == "its" and self.in_clause:
            return self.in_clause[0]

        def has_it(thing: Thing) -> bool:
            if thing.known is None or not can_act(thing):
                is_its_own = thing.is_monster and noun.owner == "its" and thing in self.spoken
                return (is_its_own or bool(self.story.uses_of(thing))) and not noun.hint
            is_its_deed = seat is None or all(_has_act(thing.known, act) for act in noun.hint.acts)
            return is_its_deed and best_cues(thing.known, noun.hint).fits

        def is_theirs(thing: Thing) -> bool:
            return has_it(thing) and seat in (None, thing.seat)

        both = [lambda thing, test=test: test(thing) and is_theirs(thing) for test in tests]
        is_loose = noun.word in ("his", "her") or seat is None
        free = has_it if is_loose else lambda thing: has_it(thing) and thing.seat is None
        pool = self._pool()
        if noun.is_plural and noun.owner == "its":  # "Its effects" is said of a monster.
            both.insert(0, is_in_play)
        found = next((each for test in (*both, is_theirs, free) for each in pool if test(each)), None)
        found = found or (self.last(anything, but=self.in_clause) if seat is None else None)
        if found is None and noun.word in ("that", "this") and not noun.hint:
            raise NotUnderstood
        return found

    def _one(self, noun: Noun, tests: tuple[Test, ...], seat: Seat | None, is_other: bool) -> Thing | None:
        """ "Another one", "a second copy", "mine"."""
        used = [lambda thing: bool(self.story.uses_of(thing)) and thing.seat != across(seat or ASKER)]
        model = self.last(
            *(used if is_other or noun.head == "copy" else ()),
            *(tests if is_other else ()),
            lambda thing: (
                not is_other
                and seat is not None
                and thing.seat == seat
                and thing.known is None
                and thing.is_monster
            ),
            lambda thing: thing not in self.in_clause,
        )
        if model is None:
            return None
        twin = self.last(
            lambda thing: thing.known is model.known and thing is not model and not self.story.uses_of(thing)
        )
        if model.known and twin and (is_other or noun.head == "copy"):
            return twin
        is_the_same = not is_other and noun.count is None and (seat is None or model.seat in (None, seat))
        if noun.head == "copy" and "same" not in noun.dets and self.story.uses_of(model):
            is_the_same = False
        if is_the_same and not noun.dets & {"a", "no"}:
            return model
        return self.new(
            Thing(model.known, seat or (model.seat if is_other else None), model.kind, model.tags)
        )

    def aim_at(self, target: Thing | None, card: KnownCard, seat: Seat | None) -> Thing:
        """ "Monster Reborn's target"."""
        user = self.last(lambda thing: thing.known is card) or self.new(Thing(card))
        user.seat = user.seat or seat
        if not self.story.uses_of(user):
            self.story.plays.append(Use(user, time=self.story.now))
        play = self.story.uses_of(user)[-1]
        play.on = target or play.on or user.tied_to or self.new(Thing())
        return play.on

    def _aim(self, seat: Seat | None) -> Thing:
        aims = (play.on for play in reversed(self.story.plays) if isinstance(play, Use) and play.on)
        if self.story.attack is None and (found := next(aims, None)):
            return found
        if self.story.attack is None and (
            uses := [each for each in self.story.plays if isinstance(each, Use)]
        ):
            uses[0].on = self.new(Thing())
            return uses[0].on
        return self._battler(Noun(0, 0, head="defender"), seat)

    def attack(self, seat: Seat | None = None) -> Attacking:
        """The attack that is being spoken of, which the story may not have told."""
        if self.story.attack is None:
            attacker = Thing(seat=seat, kind=CardKind.MONSTER)
            self.story.things.append(attacker)
            self.recent.insert(0, attacker)
            first = next(
                (
                    at
                    for at, play in enumerate(self.story.plays)
                    if not (play.time.is_earlier or play.time.turns_ago)
                ),
                len(self.story.plays),
            )
            self.story.plays.insert(first, Attacking(attacker))
        assert self.story.attack
        self.story.attack.attacker.seat = self.story.attack.attacker.seat or seat
        return self.story.attack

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

    def _battler(self, noun: Noun, seat: Seat | None) -> Thing:
        is_defender = noun.head == "defender"
        attacking = next((_ATTACKERS[word] for word in noun.word.split() if word in _ATTACKERS), None)
        if self.story.attack is None and attacking is None and seat:
            attacking = seat
        attack = self.attack(attacking)
        if not is_defender and (noun.head == "attacker" or seat in (None, attack.attacker.seat)):
            return attack.attacker
        if attack.target is None:
            attack.target = Thing(
                seat=attack.attacker.seat and across(attack.attacker.seat), kind=CardKind.MONSTER
            )
            self.story.things.append(attack.target)
        return attack.target

    def _cannot_be_attacking(self, thing: Thing, noun: Noun) -> bool:
        attack = self.story.attack
        is_defending = any(each.value in ("defense", "set") for each in noun.traits)
        return attack is not None and attack.attacker is thing and is_defending

    def _fits(self, thing: Thing, noun: Noun, seat: Seat | None) -> bool:
        wanted = made_of(noun)
        if self._cannot_be_attacking(thing, noun):
            return False
        if seat and thing.seat not in (None, seat):
            return False
        if wanted.kind is CardKind.MONSTER and not noun.place:
            is_summoned = any(isinstance(play, Summoning) and play.card is thing for play in self.story.plays)
            is_like = (
                is_in_play(thing)
                or is_summoned
                or (noun.aspect == "effect" and thing.is_monster and not seat)
            )
        elif noun.head == "backrow":
            is_like = not thing.is_monster and (thing.is_placed or thing.known is None)
        elif noun.head == "one":
            is_like = wanted.kind in (None, thing.card_kind) and (thing.is_monster or not noun.figures)
        elif noun.head == "some":
            is_like = thing.known is None or not (
                noun.is_plural or noun.traits or noun.owner or noun.word == "stuff"
            )
        else:
            is_like = thing.card_kind is wanted.kind
        tags = thing.known.card.tags if thing.known else thing.tags
        stance = next((POSITIONS[each.value] for each in noun.traits if each.value in POSITIONS), None)
        is_turned_so = stance is None or (stance is Position.SET) == (thing.position is Position.SET)
        return is_like and wanted.tags <= tags and is_turned_so and not _differs(thing, noun)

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
        seats = [seat] if seat else [ASKER, OPPONENT]
        self.story.closed |= {(each, zone) for each in seats for zone in zones}


def _has_act(known: KnownCard, act: Act) -> bool:
    return any(performs(each, act) or pays(each, act) for each in activated(known))


def _differs(thing: Thing, noun: Noun) -> bool:
    """Whether the noun gives it a figure, a Type, an Attribute or a place that it is known not to have."""
    card = thing.known.card if thing.known else None
    had: dict[str, object] = {
        "atk": thing.atk,
        "def": thing.defense,
        "level": thing.level or (card and card.level),
        "type": thing.type or (card and card.monster_type),
        "attribute": thing.attribute or (card and card.attribute),
    }
    said = [*noun.figures.items(), *((each.sort, each.value) for each in noun.traits)]
    if any(had.get(name) not in (None, value) for name, value in said):
        return True
    zone = ZONES[noun.place.zone] if noun.place else None
    if zone is None or zone in ON_FIELD:
        return zone is not None and thing.zone not in (None, *ON_FIELD)
    return thing.zone is not zone and (thing.is_placed or "only" in noun.dets)


def zones_of(noun: Noun, place: Noun | None) -> tuple[Zone, ...]:
    """Those that a count of such cards speaks for."""
    if place and place.zone != "field":
        return (ZONES[place.zone],)
    if noun.head in ("monster", "token") or (noun.card and noun.card.card.is_monster):
        return (Zone.MONSTER,)
    return (Zone.SPELL_TRAP,) if noun.head in ("spell", "trap", "backrow") else _ALL_ZONES
