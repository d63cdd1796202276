"""The two long forms: one card's details, and the duel's settings."""

from msgspec.structs import replace

from app.cards.model import ATTRIBUTES, MONSTER_TYPES, CardKind
from app.effects.terms import Phase, Position, Step, SummonMethod, Zone
from app.engine.situation import Format, Placed, RuleSet, Situation, Traits
from app.web.board.duel import Duel
from app.web.board.fields import MOST_POINTS, FieldError, Fields
from app.web.board.layout import COLUMNS
from app.web.board.setup import in_format, merged_seats, positions_in, with_card
from app.wording.grammar import all_of, say
from app.wording.labels import seat_label
from app.wording.language import _

_MOST_TURNS = 999
_MOST_COUNTERS = 99
_HIGHEST_LEVEL = 13
_LONGEST_WORD = 60


def with_details(duel: Duel, card: Placed, form: Fields) -> Situation:
    labels = [effect.label for effect in card.known.reading.effects] if card.known else []
    hosts = [other.id for other in duel.situation.cards if other.zone is Zone.MONSTER and other.id != card.id]
    equipped_to = form.optional("equipped_to", hosts)
    position = form.optional("position", positions_in(card.zone)) or card.position
    changed = replace(
        card,
        atk=form.number("atk", 0, MOST_POINTS),
        defense=form.number("def", 0, MOST_POINTS),
        materials=form.number("materials", 0, _MOST_COUNTERS),
        counters=_counters(card, form),
        set_this_turn=form.is_on("set_this_turn"),
        summoned=form.optional("summoned", SummonMethod),
        summoned_this_turn=form.is_on("summoned_this_turn"),
        attacks_declared=max(card.attacks_declared, 1) if form.is_on("attacked") else 0,
        attacked=form.is_on("attacked") and (card.attacked or not card.attacks_declared),
        activated_turn=form.number("activated_turn", 1, _MOST_TURNS),
        equipped_to=equipped_to,
        position=Position.FACE_UP if equipped_to else position,
        used=form.several("used", labels),
        owner=form.optional("owner", duel.turn_order) or card.owner,
        column=form.number("column", COLUMNS[0], COLUMNS[-1]),
        extra_zone=form.is_on("extra_zone"),
        traits=card.traits if card.known else _traits(form, card.traits),
    )
    return with_card(duel.situation, changed)


def _traits(form: Fields, before: Traits) -> Traits:
    return Traits(
        kind=form.optional("kind", CardKind),
        attribute=form.optional("attribute", ATTRIBUTES),
        type=form.optional("type", MONSTER_TYPES),
        level=form.number("level", 0, _HIGHEST_LEVEL),
        archetype=form.text("archetype")[:_LONGEST_WORD] or None,
        tags=before.tags,
    )


def _counters(card: Placed, form: Fields) -> dict[str, int] | None:
    """The form shows the first kind of counter; any others are kept."""
    counters = dict(list((card.counters or {}).items())[1:])
    count = form.number("counters", 0, _MOST_COUNTERS)
    if count is not None:
        if not form.text("counter"):
            raise FieldError("counter", _("Name the kind of counter in English, such as “Spell”."))
        counters = {form.text("counter")[:_LONGEST_WORD]: count} | counters
    return counters or None


def with_settings(duel: Duel, form: Fields) -> Situation:
    situation = duel.situation
    lp = {team: form.number(f"lp{team}", 0, MOST_POINTS) for team in ("1", "2")}
    turn_player = form.one("turn_player", duel.turn_order)
    is_unchanged = turn_player == duel.first_player
    changed = replace(
        situation,
        rules=form.one("rules", RuleSet),
        complete=form.is_on("complete"),
        turn_player=situation.turn_player if is_unchanged else turn_player,
        turn=form.number("turn", 1, _MOST_TURNS),
        lp={team: points for team, points in lp.items() if points is not None},
        # What lingered belonged to the turn that is over.
        earlier=situation.earlier if is_unchanged else (),
    )
    if not situation.attack:
        changed = replace(
            changed, phase=form.one("phase", Phase), step=form.optional("step", Step) or Step.BATTLE
        )
    return in_format(changed, _format(situation, form))


def _format(situation: Situation, form: Fields) -> Format:
    format = form.one("format", Format)
    if (seats := merged_seats(situation, format)) and not form.is_on("merge"):
        warning = say(
            "A Single Duel has two seats. The cards of %(players)s would join their partner's.",
            players=all_of(map(seat_label, seats)),
        )
        raise FieldError("merge", warning)
    return format
