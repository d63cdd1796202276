"""Whom "you" and "your opponent" mean in a Tag Duel, and when a card that counts turns runs out."""

from app.effects.effect import Effect, KnownCard
from app.effects.mention import Mention, Reach
from app.effects.terms import DECKS, Party, Position, Zone
from app.engine.duel.reasons import because, caveat
from app.engine.duel.state import State
from app.engine.ruling import Expiry, Reason, TagCard, TagEffect, TagRuling
from app.engine.seating import TAG, team_of
from app.engine.situation import CardId, Placed, RuleSet, Seat

_RULES = {
    Reach.OPPONENT_FIELD: "tag.opponent-field",
    Reach.OPPONENT_HAND: "tag.opponent-hand",
    Reach.BOTH_PLAYERS: "tag.both-players",
    Reach.EVERYONE: "tag.everyone",
    Reach.YOU_TEAM: "tag.you-team",
    Reach.YOU_SELF: "tag.you-self",
    Reach.BINDS_YOU: "tag.restriction",
    Reach.BINDS_OPPONENT: "tag.restriction",
}


def _seats(reach: Reach, seat: Seat, *, across: bool) -> tuple[Seat, ...]:
    team, opponents, facing = TAG.team(seat), TAG.opponents(seat), (TAG.facing(seat),)
    return {
        Reach.OPPONENT_FIELD: facing if across else opponents,
        Reach.OPPONENT_HAND: facing,
        Reach.BOTH_PLAYERS: (seat, *facing),
        Reach.EVERYONE: team + (facing if across else opponents),
        Reach.YOU_TEAM: team,
        Reach.YOU_SELF: (seat,),
        Reach.BINDS_YOU: team,
        Reach.BINDS_OPPONENT: opponents,
    }[reach]


def _caveat(mention: Mention) -> str | None:
    if mention.reach in (Reach.YOU_TEAM, Reach.YOU_SELF) and mention.zone in (Zone.HAND, *DECKS):
        return "tag-your-hand"
    if mention.reach is Reach.OPPONENT_HAND and mention.zone in (Zone.GRAVEYARD, Zone.BANISHED):
        return "tag-opponent-gy"
    return None


def _meant(card: Placed, effect: Effect, mentions: list[Mention]) -> TagEffect:
    # Once any part touches the opponent's hand, Deck or GY, the whole effect goes across the table.
    across = any(mention.reach is Reach.OPPONENT_HAND for mention in mentions)
    reached: set[Seat] = set()
    reasons: dict[Reach, Reason] = {}
    for mention in mentions:
        seats = _seats(mention.reach, card.seat, across=across)
        reached.update(seats)
        if not (across and mention.reach is Reach.OPPONENT_FIELD):
            reasons.setdefault(
                mention.reach, because(_RULES[mention.reach], "meant", card, mention.span, seats=list(seats))
            )
    caveats = dict.fromkeys(filter(None, map(_caveat, mentions)))
    return TagEffect(
        effect=effect.label,
        you=[seat for seat in TAG.team(card.seat) if seat in reached],
        opponent=[seat for seat in TAG.opponents(card.seat) if seat in reached],
        reasons=[*reasons.values(), *map(caveat, caveats)] or [because("tag.seats", "no_party", card)],
    )


def _effects_of(card: Placed) -> list[TagEffect]:
    effects = card.known.reading.effects if card.known else ()
    return [_meant(card, effect, list(effect.mentions)) for effect in effects]


def who_is_meant(known: KnownCard, seat: Seat) -> list[TagEffect]:
    """For a card with no board. In its reasons the card's id is its key."""
    return _effects_of(
        Placed(
            id=known.card.key, known=known, seat=seat, owner=seat, zone=Zone.HAND, position=Position.FACE_UP
        )
    )


def _expiry(state: State, card: Placed) -> Expiry | None:
    effects = card.known.reading.effects if card.known else ()
    count = next((effect.turn_count for effect in effects if effect.turn_count), None)
    if count is None or card.activated_turn is None:
        return None
    duel, clock = state.duel, state.clock
    turn, counted = card.activated_turn - 1, 0
    seat = card.seat
    while counted < count.turns:
        duel.effort.spend()
        turn += 1
        seat = (
            TAG.after(clock.player, turn - clock.number)
            if clock.number
            else TAG.after(TAG.seats[0], turn - 1)
        )
        own = team_of(seat) == team_of(card.seat)
        counted += own if count.party is Party.YOU else not own if count.party is Party.OPPONENT else True
    return Expiry(
        turn=turn, seat=seat, reasons=[because("tag.turn-count", "", card, count.span, turn=turn, seat=seat)]
    )


def tag_ruling(state: State, asked: list[CardId]) -> TagRuling | None:
    if not state.duel.seating.is_tag:
        return None
    listed = [state.cards[card] for card in asked]
    reasons = [
        because("tag.seats", seats=list(TAG.seats)),
        because("tag.lp", lp=[str(lp) for lp in state.lp.values()]),
    ]
    reasons += [
        because("tag.owner", "", card, seat=card.owner)
        for card in listed
        if card.life and card.zone is Zone.EXTRA
    ]
    reasons += [caveat("tag-ocg")] if state.duel.rules is RuleSet.OCG else []
    cards = [TagCard(id=card.id, effects=_effects_of(card), expires=_expiry(state, card)) for card in listed]
    return TagRuling(cards=cards, reasons=reasons)
