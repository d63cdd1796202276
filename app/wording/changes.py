"""What happened in a ruling, one change at a time."""

from collections.abc import Iterable, Mapping

from app.effects.happening import Cause, Happening
from app.effects.terms import Zone
from app.engine.ruling import Change, Ruling
from app.engine.situation import Team
from app.wording.grammar import fill, say
from app.wording.labels import seat_label
from app.wording.language import N_, _, ngettext

Names = Mapping[str, str]

_TO_A_CARD = {
    Happening.SENT_TO_GY: N_("%(card)s is sent to the GY"),
    Happening.BANISHED: N_("%(card)s is banished"),
    Happening.TRIBUTED: N_("%(card)s is Tributed"),
    Happening.DISCARDED: N_("%(card)s is discarded"),
    Happening.ADDED_TO_HAND: N_("%(card)s is added to the hand"),
    Happening.RETURNED_TO_DECK: N_("%(card)s returns to the Deck"),
    Happening.USED_AS_MATERIAL: N_("%(card)s is used as material"),
    Happening.SUMMONED: N_("%(card)s is Summoned"),
    Happening.FLIPPED: N_("%(card)s is flipped face-up"),
    Happening.POSITION_CHANGED: N_("%(card)s changes its battle position"),
    Happening.CONTROL_CHANGED: N_("control of %(card)s changes"),
    Happening.SET: N_("%(card)s is Set"),
    Happening.EQUIPPED: N_("%(card)s is equipped"),
    Happening.LINK_NEGATED: N_("the Chain Link of %(card)s is negated"),
    Happening.DETACHED: N_("material is detached from %(card)s"),
}
_DESTROYED: dict[Cause | None, str] = {
    **dict.fromkeys((*Cause, None), N_("%(card)s has been destroyed")),
    Cause.BATTLE: N_("%(card)s is destroyed by battle"),
    Cause.EFFECT: N_("%(card)s is destroyed by an effect"),
}
_TO_A_PLAYER = {
    Happening.BATTLE_DAMAGE: N_("%(player)s takes %(amount)s battle damage"),
    Happening.EFFECT_DAMAGE: N_("%(player)s takes %(amount)s effect damage"),
    Happening.LP_GAINED: N_("%(player)s gains %(amount)s LP"),
    Happening.LP_PAID: N_("%(player)s pays %(amount)s LP"),
}
_IMPLIED_BY = {
    Happening.SENT_TO_GY: (
        Happening.DESTROYED,
        Happening.DISCARDED,
        Happening.TRIBUTED,
        Happening.USED_AS_MATERIAL,
    ),
    Happening.ADDED_TO_HAND: (Happening.DRAWN,),
}
_REMOVALS = (Happening.DESTROYED, Happening.BANISHED, Happening.ADDED_TO_HAND, Happening.RETURNED_TO_DECK)


def change_clause(change: Change, names: Names) -> str | None:
    """None for what is only a trigger's name for a moment, such as "a monster battles"."""
    player = seat_label(change.seat) if change.seat else _("a player")
    if change.what is Happening.DRAWN:
        count = change.amount or 1
        drawn = ngettext("%(player)s draws %(count)s card", "%(player)s draws %(count)s cards", count)
        return fill(drawn, {"player": player, "count": count})
    if change.what in _TO_A_PLAYER:
        return say(_TO_A_PLAYER[change.what], player=player, amount=change.amount or "?")
    if change.what is Happening.ATTACK_NEGATED:
        return _("the attack is negated")
    message = _DESTROYED[change.cause] if change.what is Happening.DESTROYED else _TO_A_CARD.get(change.what)
    if message is None:
        return None
    clause = say(message, card=names.get(change.card or "") or _("an unlisted card"))
    if change.card is None and (change.amount or 1) > 1:
        return f"{clause} (× {change.amount})"
    return clause


def without_echoes(changes: Iterable[Change]) -> list[Change]:
    """One move goes by several names: a card that is destroyed is also sent to the GY."""
    listed = list(changes)
    told = {(_move(change), change.what) for change in listed}
    return [
        one for one in listed if not any((_move(one), what) in told for what in _IMPLIED_BY.get(one.what, ()))
    ]


def _move(change: Change) -> tuple[object, ...]:
    return change.event, change.link, change.card


def by_effects(ruling: Ruling) -> list[Change]:
    """What effects do to monsters and LP while the attack is played out."""
    ahead = (one for one in ruling.changes if one.ahead and one.cause is not Cause.COST)
    return [one for one in ahead if one.what is Happening.EFFECT_DAMAGE or _removes_a_monster(one)]


def loses_a_monster_to_an_effect(ruling: Ruling) -> bool:
    return any(map(_removes_a_monster, by_effects(ruling)))


def _removes_a_monster(change: Change) -> bool:
    return change.what in _REMOVALS and change.cause is Cause.EFFECT and change.origin is Zone.MONSTER


def fates_of(ruling: Ruling, names: Names, you: Team | None = None) -> list[str]:
    """The part of a battle's result that is not by battle. With `you`, from that player's side."""
    side = None if ruling.tag else you
    clauses = (_fate(change, names, side) for change in by_effects(ruling) if change.certain)
    return list(dict.fromkeys(filter(None, clauses)))


def _fate(change: Change, names: Names, you: Team | None) -> str | None:
    if not (you and change.what is Happening.EFFECT_DAMAGE and change.seat and change.amount):
        return change_clause(change, names)
    if change.seat == you:
        return say("you take %(amount)s effect damage", amount=change.amount)
    return say("your opponent takes %(amount)s effect damage", amount=change.amount)
