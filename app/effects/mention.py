"""Whom an effect's words stand for in a Tag Duel."""

from enum import StrEnum

from app.effects.span import Span
from app.effects.terms import Fact, Zone


class Reach(StrEnum):
    OPPONENT_FIELD = "opponent_field"  # their field or LP
    OPPONENT_HAND = "opponent_hand"  # their hand, Deck, Extra Deck, GY or banishment
    BOTH_PLAYERS = "both_players"
    EVERYONE = "everyone"
    YOU_TEAM = "you_team"
    YOU_SELF = "you_self"
    BINDS_YOU = "binds_you"
    BINDS_OPPONENT = "binds_opponent"


class Mention(Fact, frozen=True):
    reach: Reach
    span: Span
    zone: Zone | None = None  # the hidden or off-field place that it names
