"""What a question says: typed facts and one query. It knows nothing of words or of boards."""

from dataclasses import dataclass, field

from app.ask.story.plays import Attacking, Moving, Play, Replaying, Summoning, Use, is_present
from app.ask.story.queries import (
    Allowed,
    Applies,
    AttackQuery,
    Basic,
    Fate,
    Happens,
    Has,
    Horizon,
    LifePoints,
    MissesTiming,
    Quality,
    Query,
    Reaches,
    Resolves,
    Sense,
    Stops,
    Trend,
    Value,
    Versus,
    WhatHappens,
    When,
    WhoIsMeant,
    Wins,
)
from app.ask.story.things import (
    ASKER,
    OPPONENT,
    OTHER_OPPONENT,
    PARTNER,
    Act,
    Clue,
    Hint,
    Thing,
    Time,
    across,
)
from app.effects.terms import Zone
from app.engine.situation import RuleSet, Seat

__all__ = [
    "ASKER",
    "OPPONENT",
    "OTHER_OPPONENT",
    "PARTNER",
    "Act",
    "Allowed",
    "Applies",
    "AttackQuery",
    "Attacking",
    "Basic",
    "Clue",
    "Fate",
    "Happens",
    "Has",
    "Hint",
    "Horizon",
    "LifePoints",
    "MissesTiming",
    "Moving",
    "Play",
    "Quality",
    "Query",
    "Reaches",
    "Replaying",
    "Resolves",
    "Sense",
    "Stops",
    "Story",
    "Summoning",
    "Thing",
    "Time",
    "Trend",
    "Use",
    "Value",
    "Versus",
    "WhatHappens",
    "When",
    "WhoIsMeant",
    "Wins",
    "across",
    "is_present",
]


@dataclass
class Story:
    things: list[Thing] = field(default_factory=list)
    plays: list[Play] = field(default_factory=list)
    now: Time = field(default_factory=Time)
    lp: dict[Seat, int] = field(default_factory=dict)
    deck_size: dict[Seat, int] = field(default_factory=dict)
    summons: dict[Seat, int] = field(default_factory=dict)
    closed: set[tuple[Seat, Zone]] = field(default_factory=set)  # zones whose every card was told
    denied: set[Act] = field(default_factory=set)  # "he is not attacking": no prop may do it instead
    denies_an_activation: Seat | None = None  # "he has not used anything"
    turn_number: int | None = None
    is_tag: bool = False
    rules: RuleSet | None = None
    query: Query | None = None
    also: list[tuple[Query, bool]] = field(default_factory=list)  # must hold too; whether each is reversed
    is_of_either: bool = False  # it is enough that one of those holds
    horizon: Horizon | None = None
    settled: dict[str, str] = field(default_factory=dict)  # the answers to follow-up questions
    is_reversed: bool = False  # "is it illegal"
    expects_no: bool = False  # "why can't I"
    in_battle: bool = False  # of an effect that a battle may set off

    def uses_of(self, thing: Thing) -> list[Use]:
        return [play for play in self.plays if isinstance(play, Use) and play.card is thing]

    def earlier_summons(self, seat: Seat | None) -> list[Summoning]:
        """Of this turn."""
        earlier = (play for play in self.plays if play.time.is_earlier and not play.time.turns_ago)
        return [play for play in earlier if isinstance(play, Summoning) and play.card.seat == seat]

    @property
    def asked_play(self) -> Play | None:
        return self.query.play if isinstance(self.query, Allowed) else None

    @property
    def has_facts(self) -> bool:
        """Other than cards, plays and the moment."""
        figures = self.lp or self.deck_size or self.summons or self.turn_number
        return bool(figures or self.closed or self.is_tag or self.denied or self.denies_an_activation)

    @property
    def attack(self) -> Attacking | None:
        return next((play for play in reversed(self.plays) if isinstance(play, Attacking)), None)
