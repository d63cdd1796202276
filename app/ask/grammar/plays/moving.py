"""What is done to a card by nothing that is named."""

from functools import partial

from app.ask.grammar.fitting import is_in_play
from app.ask.grammar.phrases import ZONES, NotUnderstood, Noun
from app.ask.grammar.plays import attacking
from app.ask.grammar.plays.reader import (
    Plays,
)
from app.ask.staging.hints import activated
from app.ask.story import (
    Act,
    Attacking,
    Hint,
    Moving,
    Play,
    Thing,
    Use,
    across,
    is_present,
)
from app.cards.model import CardKind, Tag
from app.effects.happening import Cause
from app.effects.terms import MAIN_PHASES, Position, SummonMethod, Zone
from app.engine.situation import Seat

_IN_RESPONSE = {
    Act.REMOVE: (CardKind.TRAP, Act.DESTROY),
    Act.DESTROY: (CardKind.TRAP, Act.DESTROY),
    Act.BANISH: (CardKind.TRAP, Act.BANISH),
    Act.BOUNCE: (CardKind.TRAP, Act.BOUNCE),
    Act.SET: (CardKind.SPELL, Act.SET),
}


def by_nothing_named(reader: Plays, act: Act, patients: list[Noun], seat: Seat | None) -> Play | None:
    clause, refs = reader.clause, reader.refs
    origin = clause.take_zone("from", "in", "on")
    if act is Act.DETACH and (holder := clause.take_noun("from")):
        refs.background.add(xyz := refs.bind(holder))
        xyz.on_field = True
    clause.take_zone("to", "into"), clause.take("prep", "to", "in"), clause.take("flag", "manually")
    clause.take("rel", "ago")  # "back"
    if not reader.is_asked and clause.take("quality", "quick"):  # "With a Quick Effect" names no card.
        clause.take("prep", "with")
    cause, method, link, stance = (clause.take(sort) for sort in ("cause", "method", "link", "position"))
    if act is Act.DRAW and patients and patients[0].head == "copy":
        refs.bind(patients[0], seat=seat).zone = Zone.HAND
        return None
    if act in (Act.SEARCH, Act.DRAW) and all(not each.card and each.head != "it" for each in patients):
        is_fast = reader.time.turn not in (None, seat) or reader.time.phase not in (None, *MAIN_PHASES)
        thing = refs.new(Thing(seat=seat, kind=CardKind.TRAP if is_fast else CardKind.SPELL))
        clause.take("flag", "again")
        count = next((noun.count or (None if noun.is_plural else 1) for noun in patients), None)
        places = filter(None, (origin, *(noun.place for noun in patients)))
        return Use(
            thing,
            hint=Hint(acts=[act], count=count, zones={ZONES[it.zone] for it in places} - {Zone.HAND}),
            time=reader.time,
            is_resolved=not reader.is_asked and clause.is_past,
        )
    if (
        act is Act.DRAW
        and patients[0].card
        and not reader.story.plays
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
    if act is Act.MATERIAL and reader.is_asked and any(each.traits for each in patients):
        raise NotUnderstood
    if act is Act.TARGET:
        user = refs.new(Thing(seat=seat))
        return Use(user, refs.bind(patients[0], is_in_play), hint=Hint(acts=[act]), time=reader.time)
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
        is_of_a_battle = noun.head == "it" and isinstance(next(reversed(reader.story.plays), None), Attacking)
        tests = (
            [partial(_is_a_rival_of, seat), is_in_play]
            if seat and is_of_a_battle and not is_own
            else [is_in_play]
        )
        thing = refs.bind(noun, *tests, seat=seat if is_own and not noun.owner else None)
        attacking.one_of_several(reader, thing, noun)
        if origin and act is not Act.DETACH:
            refs.locate(thing, origin)
        elif clause.verb and clause.verb.word.startswith("mill"):
            thing.zone = Zone.DECK
        why = Cause(cause.value) if cause else Cause.MATERIAL if act is Act.TRIBUTE else None
        play = Moving(thing, act, why, seat, int(link.value) if link else None, time=reader.time)
        play.position = Position(stance.value) if stance else None
        play.method = SummonMethod(method.value) if method else None
        moves.append(play)
    reader.later += moves[1:]
    last = reader.story.plays[-1] if reader.story.plays else None
    if isinstance(last, Use) and is_present(last) and not last.is_resolved:
        is_a_lost_target = patients[0].head == "aim" and act is Act.REMOVE and clause.lead != "then"
        if act in _IN_RESPONSE and not cause and (clause.take("flag", "chained") or is_a_lost_target):
            return _by_a_response(reader, moves[0])
    if (
        isinstance(last, Attacking)
        and last.target is moves[0].card
        and act in (Act.FLIP, Act.DESTROY)
        and not cause
        and seat in (None, last.attacker.seat)
        and not reader.time.windows
    ):
        moves[0].cause = Cause.BATTLE
    is_echo = (
        isinstance(last, Moving | Use)
        and act is Act.SEND
        and not cause
        and moves[0].card in (last.card, getattr(last, "on", None))
    )
    is_echo |= isinstance(last, Moving) and (last.card, last.act) == (moves[0].card, act) and not cause
    return None if is_echo and not reader.is_asked else moves[0]


def _by_a_response(reader: Plays, move: Moving) -> Use:
    """ "I destroy it in response": by some card that can be chained."""
    kind, act = _IN_RESPONSE[move.act]
    doer = Thing(seat=move.by, kind=kind, tags=frozenset({Tag.QUICK_PLAY} if kind is CardKind.SPELL else ()))
    reader.story.things.append(doer)
    return Use(doer, move.card, hint=Hint(acts=[act]), is_chained=True, time=move.time)


def _is_a_rival_of(seat: Seat, thing: Thing) -> bool:
    return is_in_play(thing) and thing.seat == across(seat)
