"""Which card a noun stands for: one that was spoken of before, or a new one."""

from collections.abc import Callable, Iterable

from app.ask.grammar.lexicon import Term
from app.ask.grammar.phrases import KINDS, ZONES, Noun
from app.ask.staging.hints import activated, best_cues
from app.ask.staging.occasions import usual_summon
from app.ask.story import ASKER, OPPONENT, Attacking, Story, Summoning, Thing, Use, across
from app.cards.model import CardKind, Tag
from app.effects.terms import ON_FIELD, Position, SummonMethod, Zone
from app.engine.situation import Seat

Test = Callable[[Thing], bool]
_ALL_ZONES = (Zone.MONSTER, Zone.SPELL_TRAP)
_MONSTER_TAGS = frozenset(
    {Tag.SYNCHRO, Tag.XYZ, Tag.LINK, Tag.FUSION, Tag.PENDULUM, Tag.TUNER, Tag.RITUAL, Tag.NORMAL}
)


class NotUnderstood(Exception):
    """The clause says something that has no place in a story."""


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


def can_act(thing: Thing) -> bool:
    return thing.known is not None and bool(activated(thing.known))


class Referents:
    def __init__(self, story: Story) -> None:
        self.story = story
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
        story.is_tag |= owner in ("1B", "2A", "both2")
        return {"both2": OPPONENT, "both": None, "its": None, "": None}.get(owner, owner)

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
        if noun.thing is None:
            seat = self.seat(noun.owner) or (noun.place and self.seat(noun.place.owner)) or seat
            noun.thing = self._find(noun, tests, seat) or self.new(self._made(noun))
            noun.thing.seat = noun.thing.seat or seat
            self.describe(noun.thing, noun)
        return self.mention(noun.thing)

    def _find(self, noun: Noun, tests: tuple[Test, ...], seat: Seat | None) -> Thing | None:
        is_other = "another" in noun.dets or (noun.ordinal or 1) > 1
        if noun.card:
            same = [
                each
                for each in reversed(self.recent)
                if each.known is noun.card and each not in self.in_clause
            ]
            if is_other:
                return same[0] if len(same) > 1 and not self.story.uses_of(same[0]) else None
            if "a" in noun.dets and same and self.story.uses_of(same[0]):
                return None
            return next((each for each in same if not (seat and each.seat) or each.seat == seat), None)
        if noun.head in ("attacker", "defender", "battler"):
            return self._battler(noun, seat)
        if noun.head == "aim":
            return self._aim(seat)
        if noun.head == "itself":
            return next(iter(self.in_clause), None) or self._pronoun(tests)
        if noun.head == "it" or (not noun.head and noun.aspect):
            return self._owner_of(noun, tests, seat) if noun.aspect else self._pronoun(tests)
        if noun.head in ("one", "copy") and not noun.traits:
            return self._one(noun, tests, seat, is_other)
        is_definite = noun.owner or noun.dets & {"the", "same"} or noun.word in ("stuff",)
        if is_other or not is_definite or "a" in noun.dets or "no" in noun.dets:
            return None
        return self.last(lambda thing: self._fits(thing, noun, seat), but=self.in_clause)

    def _pronoun(self, tests: tuple[Test, ...]) -> Thing:
        if found := self.last(*tests, anything, but=self.in_clause):
            return found
        raise NotUnderstood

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
            return thing.known is not None and can_act(thing) and best_cues(thing.known, noun.hint).fits

        def is_theirs(thing: Thing) -> bool:
            return has_it(thing) and seat in (None, thing.seat)

        both = [lambda thing, test=test: test(thing) and is_theirs(thing) for test in tests]
        is_loose = noun.word in ("his", "her") or seat is None
        free = has_it if is_loose else lambda thing: has_it(thing) and thing.seat is None
        found = self.last(*both, is_theirs, free, but=self.in_clause)
        return found or (self.last(anything, but=self.in_clause) if seat is None else None)

    def _one(self, noun: Noun, tests: tuple[Test, ...], seat: Seat | None, is_other: bool) -> Thing | None:
        """ "Another one", "a second copy", "mine"."""
        used = [lambda thing: bool(self.story.uses_of(thing)) and thing.seat != across(seat or ASKER)]
        model = self.last(
            *tests[:0],
            *(used if is_other or noun.head == "copy" else ()),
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

    def _battler(self, noun: Noun, seat: Seat | None) -> Thing:
        is_defender = noun.head == "defender"
        told = {
            "im": ASKER,
            "i": ASKER,
            "hes": OPPONENT,
            "he": OPPONENT,
            "they": OPPONENT,
            "theyre": OPPONENT,
        }
        attacking = next((told[word] for word in noun.word.split() if word in told), None)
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

    def _fits(self, thing: Thing, noun: Noun, seat: Seat | None) -> bool:
        wanted = self._made(noun)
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
        elif noun.head == "some":
            is_like = thing.known is None or (not noun.is_plural and not noun.traits and not noun.owner)
        else:
            is_like = thing.card_kind is wanted.kind
        tags = thing.known.card.tags if thing.known else thing.tags
        stance = next((_POSITIONS[each.value] for each in noun.traits if each.value in _POSITIONS), None)
        is_turned_so = stance is None or (stance is Position.SET) == (thing.position is Position.SET)
        return is_like and wanted.tags <= tags and is_turned_so

    def _made(self, noun: Noun) -> Thing:
        tags = {Tag(each.value) for each in noun.traits if each.sort == "tag" and each.value != "extra"}
        kind = KINDS.get(noun.head)
        if noun.head == "token":
            tags.add(Tag.TOKEN)
        if any(each.is_("tag", "extra") for each in noun.traits):
            tags.add(Tag.SYNCHRO)
        if (
            noun.head in ("token", "handtrap")
            or (kind is None and tags & _MONSTER_TAGS)
            or noun.aspect == "summon"
        ):
            kind = CardKind.MONSTER
        elif kind is None and (Tag.QUICK_PLAY in tags or noun.head == "backrow"):
            kind = CardKind.SPELL
        if noun.card:
            return Thing(noun.card)
        is_hidden = noun.head == "backrow" and not any(each.sort == "position" for each in noun.traits)
        thing = Thing(kind=kind, tags=frozenset(tags), zone=Zone.HAND if noun.head == "handtrap" else None)
        thing.position = Position.SET if is_hidden else None
        return thing

    def describe(self, thing: Thing, noun: Noun) -> None:
        for trait in noun.traits:
            self.attribute(thing, trait, noun.method)
        for stat, figure in noun.figures.items():
            self.measure(thing, stat, figure)
        if noun.place:
            self.locate(thing, noun.place)
        if noun.count is not None and "of_several" not in noun.dets:
            thing.count = max(noun.count, 1)
        elif "many" in noun.dets or "both" in noun.dets:
            thing.count = max(thing.count, 2 if "both" in noun.dets else 3)
        if noun.aspect in ("effect", "activation"):
            thing.means_effect = True
            if noun.hint and not self.story.uses_of(thing):
                thing.hint = noun.hint

    def attribute(self, thing: Thing, trait: Term, method: str = "") -> None:
        value = trait.value
        if trait.sort in ("attribute", "type"):
            setattr(thing, trait.sort, value)
            thing.kind = CardKind.MONSTER
        elif trait.sort == "archetype":
            thing.archetype = value
        elif trait.sort == "tag":
            thing.tags |= {Tag(value)} if not thing.known and value != "extra" else set()
        elif (
            value in _POSITIONS
            and trait.sort in ("position", "verb")
            and not (trait.sort == "verb" and value == "attack")
        ):
            is_vaguer = value == "face_up" and thing.position in (Position.ATTACK, Position.DEFENSE)
            thing.position = thing.position if is_vaguer else _POSITIONS[value]
            thing.kind = CardKind.MONSTER if value in ("attack", "defense") else thing.kind
        elif value in ("up", "applying"):
            thing.on_field = True
        elif value in ("stronger", "weaker"):
            thing.is_stronger = value == "stronger"
        elif value in ("summon", "revive", "proper"):
            thing.summoned = SummonMethod(method) if method else _own_way(thing, value)
        elif value == "negate":
            thing.is_negated = thing.on_field = True
        elif value == "banish":
            thing.zone = Zone.BANISHED
        elif value == "attack":
            attack = self.attack(thing.seat)
            attack.attacker = thing if attack.attacker.known is None else attack.attacker
        elif value == "extra_zone":
            thing.in_extra_zone = thing.on_field = True
        elif value in ("same_column", "other_column"):
            for each in self.story.things:
                each.column = each.column or 3
            thing.column = 3 if value == "same_column" else 1
        elif value not in ("unused", "use", "target", "equip", "steal"):
            raise NotUnderstood

    def measure(self, thing: Thing, stat: str, figure: int) -> None:
        if stat == "rank":
            thing.tags, thing.kind = thing.tags | {Tag.XYZ}, CardKind.MONSTER
            return
        name = {"def": "defense"}.get(stat, stat)
        if stat == "def" and thing.atk is None and thing.known is None:
            thing.position = thing.position or Position.DEFENSE
        if name not in ("atk", "defense", "level", "materials"):
            raise NotUnderstood
        setattr(thing, name, figure)
        thing.kind = CardKind.MONSTER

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
        """Where it is said to be after a play is only a remark on that play."""
        return any(
            getattr(play, "card", None) is thing and not play.time.turns_ago for play in self.story.plays
        )

    def close(self, seat: Seat | None, zones: Iterable[Zone]) -> None:
        seats = [seat] if seat else [ASKER, OPPONENT]
        self.story.closed |= {(each, zone) for each in seats for zone in zones}


def zones_of(noun: Noun, place: Noun | None) -> tuple[Zone, ...]:
    """Those that a count of such cards speaks for."""
    if place and place.zone != "field":
        return (ZONES[place.zone],)
    if noun.head in ("monster", "token") or (noun.card and noun.card.card.is_monster):
        return (Zone.MONSTER,)
    return (Zone.SPELL_TRAP,) if noun.head in ("spell", "trap", "backrow") else _ALL_ZONES


_POSITIONS = {position.value: position for position in Position}


def _own_way(thing: Thing, value: str) -> SummonMethod | None:
    return SummonMethod.SPECIAL if value == "revive" else usual_summon(thing.known) if thing.known else None
