"""A scene, judged, and whether the story really happened in it."""

from dataclasses import dataclass
from functools import cached_property

from msgspec import structs

from app.ask.staging.scene import Scene
from app.ask.story import ASKER, OPPONENT, OTHER_OPPONENT, PARTNER, Attacking, Play, Thing, Use
from app.effects.terms import Phase, Zone
from app.engine.judge import judge
from app.engine.ruling import BoardCard, Change, LinkRuling, Objection, Reason, Ruling, Verdict
from app.engine.seating import TAG
from app.engine.situation import (
    Activate,
    DeclareAttack,
    EnterPhase,
    Event,
    Format,
    ImpossibleSituation,
    Move,
    Seat,
    Situation,
    Summon,
)
from app.wording.cards import Names, names_in

# An implied play may be refused for these only because the props fall short of what the card needs.
_SHORTFALLS = frozenset(
    {"trigger_unmet", "condition_unmet", "target_unmet", "action_unmet", "does_not_fit", "procedure_unmet"}
)
# A summon that is told of happened somehow, though the story does not say by what.
_AS_TOLD = frozenset({"jumped", "no_way", "procedure_unmet", "tributes_unmet"})


@dataclass
class Trial:
    scene: Scene
    situation: Situation
    ruling: Ruling

    @cached_property
    def names(self) -> Names:
        return names_in(self.situation)

    @cached_property
    def _events(self) -> dict[int | None, Event]:
        timeline = self.scene.stage.timeline()
        indexes = ([None] if self.situation.attack else []) + list(range(len(self.situation.events)))
        return dict(zip(indexes, timeline, strict=True))

    def seat(self, seat: Seat) -> Seat:
        return tag_seats(self.scene)[seat] if self.scene.story.is_tag else seat

    def on(self, play: Play) -> tuple[Verdict, list[Reason]] | None:
        """The engine's verdict on one play."""
        event, ruling = self.scene.event_of(play), self.ruling
        judged = (
            (Verdict.NO, ruling.illegal),
            (Verdict.DEPENDS, ruling.doubtful),
            (Verdict.YES, ruling.allowed),
        )
        for verdict, objections in judged:
            if found := next((each for each in objections if self._events[each.event] is event), None):
                return verdict, found.reasons
        return None

    def faults(self, *, but: Play | None = None) -> list[Objection]:
        """The plays that the rules refuse, apart from the one in question and props' own."""
        if "made" in self.scene.story.settled:
            return []
        spared = self.scene.event_of(but) if but else None
        events = [(each, self._events[each.event]) for each in self.ruling.illegal]
        return [
            each
            for each, event in events
            if event is not spared
            and each.reasons[0].values.get("why") not in _AS_TOLD
            and not self._is_a_prop(event)
        ]

    def _is_a_prop(self, event: Event) -> bool:
        if isinstance(event, Summon):
            return self.scene.stage.cards[event.card].known is None
        return isinstance(event, Activate) and self.scene.stage.cards[event.card].known is None

    def never_comes(self, play: Play, fault: Objection) -> bool:
        """Whether what is refused is only the way to the play's moment, which then cannot come."""
        event = self._events[fault.event]
        if isinstance(event, EnterPhase):
            return isinstance(play, Attacking) and event.phase is Phase.BATTLE
        return isinstance(event, DeclareAttack) and self.scene.story.attack is None and bool(play.time.turn)

    def is_shortfall(self, fault: Objection) -> bool:
        """Whether the first play of all is refused for want of something that nobody spoke of."""
        scene = self.scene
        if not scene.staged or scene.staged[0][1] is not self._events[fault.event]:
            return False
        play, story = scene.staged[0][0], scene.story
        is_bare = not (story.closed or scene.stage.earlier or play.time.windows or play.time.phase)
        is_aimed = isinstance(play, Use) and play.on is not None
        return is_bare and not is_aimed and fault.reasons[0].values.get("why") in _SHORTFALLS

    def link_of(self, thing: Thing) -> LinkRuling | None:
        card = self.scene.cast.get(thing)
        return next((link for link in self.ruling.chain if link.card == card), None)

    def board_card(self, thing: Thing) -> BoardCard | None:
        card = self.scene.cast.get(thing)
        return next((each for each in self.ruling.board if each.id == card), None)

    def changes_to(self, thing: Thing) -> list[Change]:
        return [each for each in self.ruling.changes if each.card and each.card == self.scene.cast.get(thing)]


def tag_seats(scene: Scene) -> dict[Seat, Seat]:
    """The asker is 1A, unless a turn's number puts them elsewhere."""
    order, number = list(TAG.seats), scene.stage.turn
    for mine in range(len(order)):
        facing = 3 - mine
        places = {ASKER: mine, OPPONENT: facing, PARTNER: (mine + 2) % 4, OTHER_OPPONENT: (facing + 2) % 4}
        seats = {part: order[place] for part, place in places.items()}
        if number is None or seats[scene.stage.turn_player or ASKER] == order[(number - 1) % 4]:
            break
    return seats


def _reseated(event: Event, seats: dict[Seat, Seat]) -> Event:
    if isinstance(event, Activate) and event.by:
        return structs.replace(event, by=seats[event.by])
    return (
        structs.replace(event, seat=seats[event.seat])
        if isinstance(event, Move | Summon) and event.seat
        else event
    )


def _with_partners(situation: Situation) -> dict[Seat, tuple[Zone, ...]]:
    """Whoever lists their GY in a Tag Duel would tell of what their partner's adds to it."""
    listed = dict(situation.listed_in_full)
    shared = (each for each in listed.get(ASKER, ()) if each in (Zone.GRAVEYARD, Zone.BANISHED))
    if zones := tuple(dict.fromkeys((*listed.get(PARTNER, ()), *shared))):
        listed[PARTNER] = zones
    return listed


def _as_tag_duel(situation: Situation, seats: dict[Seat, Seat]) -> Situation:
    return structs.replace(
        situation,
        format=Format.TAG,
        turn_player=situation.turn_player and seats[situation.turn_player],
        lp={seats[seat][0]: lp for seat, lp in situation.lp.items()},
        listed_in_full={seats[seat]: zones for seat, zones in _with_partners(situation).items()},
        deck_size={seats[seat]: size for seat, size in situation.deck_size.items()},
        summons_this_turn={seats[seat]: count for seat, count in situation.summons_this_turn.items()},
        cards=tuple(
            structs.replace(card, seat=seats[card.seat], owner=seats[card.owner]) for card in situation.cards
        ),
        events=tuple(_reseated(event, seats) for event in situation.events),
    )


def judged(scene: Scene) -> Trial | None:
    situation = scene.stage.situation()
    if scene.story.is_tag:
        situation = _as_tag_duel(situation, tag_seats(scene))
    try:
        return Trial(scene, situation, judge(situation))
    except ImpossibleSituation:
        return None
