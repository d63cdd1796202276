"""The battle form's fields, and the situation that they describe."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from app.cards.model import CardKind, Tag
from app.contract.parse import TOKEN, parse_situation
from app.contract.placing import becomes_monster
from app.contract.source import CardSource
from app.effects.effect import Effect, EffectKind, KnownCard
from app.effects.selection import Ref
from app.effects.terms import Position, Zone
from app.engine.situation import RuleSet, Situation
from app.web.pages.figures import Figure, names_a_token, read_figure
from app.web.picking import Picked, pick_card
from app.wording.cards import card_name
from app.wording.grammar import say
from app.wording.labels import position_label, zone_label
from app.wording.language import _

MOST_ROWS = 20
DIRECT = "direct"

_ATTACKING, _DEFENDING = "1", "2"
_SWAPPED = {_ATTACKING: _DEFENDING, _DEFENDING: _ATTACKING}
_STANCES = (Position.ATTACK, Position.DEFENSE, Position.SET, DIRECT)
_FACE_UP, _SET = Position.FACE_UP.value, Position.SET.value
_OFF_FIELD = (Zone.HAND, Zone.GRAVEYARD, Zone.BANISHED)


@dataclass
class Entry:
    """One card field, with what was typed in and beside it."""

    name: str
    typed: str = ""
    seat: str = _DEFENDING
    place: str = ""  # empty: wherever that card is usually used from
    picked: Picked = field(default_factory=Picked)
    figure: Figure = field(default_factory=Figure)  # a battler's current ATK, or its DEF if it defends

    @property
    def is_token(self) -> bool:
        return names_a_token(self.typed)

    def refuse(self, message: str) -> None:
        self.picked = Picked(error=message)


class BattleForm:
    def __init__(self, query: Mapping[str, str], cards: CardSource) -> None:
        self.cards = cards
        self.is_sent = "attacker" in query and "more" not in query
        self.stance = next((one for one in _STANCES if one == query.get("position")), Position.ATTACK)
        self.turn = "2" if query.get("turn") == "2" else "1"
        self.attacker = self._entry("attacker", query)
        self.target = self._entry("target", query)
        sent = [self._entry(f"card{n}", query) for n in range(1, MOST_ROWS + 1) if f"card{n}" in query]
        used = {row.name for row in sent}
        spare = [Entry(name) for n in range(1, MOST_ROWS + 1) if (name := f"card{n}") not in used]
        self.rows = [*sent, *spare[: 1 if "more" in query or not sent else 0]]
        self._check_battlers()

    @property
    def has_errors(self) -> bool:
        return any(one.picked.error or one.figure.error for one in (self.attacker, self.target, *self.rows))

    @property
    def places(self) -> list[tuple[str, str]]:
        on_field = [(_SET, position_label(Position.SET)), (_FACE_UP, position_label(Position.FACE_UP))]
        return [("", _("Usual place")), *on_field, *((zone.value, zone_label(zone)) for zone in _OFF_FIELD)]

    def situation(self, rules: RuleSet) -> Situation:
        listed = [_listed(self.attacker, _ATTACKING, Zone.MONSTER, Position.ATTACK)]
        if self.stance != DIRECT:
            listed.append(_listed(self.target, _DEFENDING, Zone.MONSTER, Position(self.stance)))
        listed += (self._in_play(row, known) for row in self.rows if (known := row.picked.known))
        listed += (_listed(row, row.seat, Zone.MONSTER, Position.ATTACK) for row in self.rows if row.is_token)
        if self.turn != _ATTACKING:
            listed = [{**card, "seat": _SWAPPED[card["seat"]]} for card in listed]
        attack = {
            "attacker": self.attacker.name,
            "target": None if self.stance == DIRECT else self.target.name,
        }
        return parse_situation({"rules": rules, "cards": listed, "attack": attack}, self.cards)

    def _entry(self, name: str, query: Mapping[str, str]) -> Entry:
        typed = query.get(name, "").strip()
        seat = _ATTACKING if query.get(f"{name}_seat") == _ATTACKING else _DEFENDING
        picked = pick_card(typed, self.cards) if typed and not names_a_token(typed) else Picked()
        figure = read_figure(query.get(f"{name}_value", ""))
        return Entry(name, typed, seat, query.get(f"{name}_place", ""), picked, figure)

    def _check_battlers(self) -> None:
        if self.stance == DIRECT and (self.target.typed or self.target.figure.typed):
            self.target.refuse(_("A direct attack has no target. Clear this, or choose its position."))
        if self.stance == Position.SET and self.target.is_token:
            self.target.refuse(_("A Token cannot be face-down."))
        for entry, position in ((self.attacker, Position.ATTACK), (self.target, self.stance)):
            if not entry.picked.known:
                continue
            card = entry.picked.known.card
            if not card.is_monster and not becomes_monster(entry.picked.known):
                entry.refuse(
                    say("%(card)s is not a monster. Put it under the cards in play.", card=card_name(card))
                )
            elif Tag.LINK in card.tags and position != Position.ATTACK:
                entry.refuse(
                    say("%(card)s is a Link Monster, so it is in Attack Position.", card=card_name(card))
                )

    def _in_play(self, row: Entry, known: KnownCard) -> dict[str, Any]:
        place = row.place if row.place in dict(self.places) and row.place else _usual_place(known)
        if place in _OFF_FIELD:
            return _listed(row, row.seat, Zone(place), None)
        card = known.card
        if card.is_monster:
            is_set = place == _SET and Tag.LINK not in card.tags
            return _listed(row, row.seat, Zone.MONSTER, Position.SET if is_set else Position.ATTACK)
        listed = _listed(
            row, row.seat, Zone.FIELD if Tag.FIELD in card.tags else Zone.SPELL_TRAP, Position(place)
        )
        if Tag.EQUIP in card.tags and place == _FACE_UP:
            if row.seat == _ATTACKING:
                listed["equipped_to"] = self.attacker.name
            elif self.stance in (Position.ATTACK, Position.DEFENSE):
                listed["equipped_to"] = self.target.name
        return listed


def _listed(entry: Entry, seat: str, zone: Zone, position: Position | None) -> dict[str, Any]:
    known = entry.picked.known
    return {
        "id": entry.name,
        "card": TOKEN if entry.is_token else known and known.card.key,
        "seat": seat,
        "zone": zone,
        "position": position,
        "atk" if position is Position.ATTACK else "def": entry.figure.value,
    }


def _usual_place(known: KnownCard) -> str:
    card = known.card
    if not card.is_monster:
        return _FACE_UP if card.kind is CardKind.SPELL and card.stays_on_field else _SET
    effects = [effect for effect in known.reading.effects if effect.kind is not EffectKind.IGNITION]
    in_hand = any(
        effect.activates and Zone.HAND in effect.zones and not _waits_for_a_move(effect) for effect in effects
    )
    in_graveyard = bool(effects) and all(
        effect.zones == {Zone.GRAVEYARD} and not _waits_for_a_move(effect) for effect in effects
    )
    return Zone.HAND if in_hand else Zone.GRAVEYARD if in_graveyard else _FACE_UP


def _waits_for_a_move(effect: Effect) -> bool:
    """Such an effect is activated where the card ends up, which is not where it starts."""
    return any(trigger.subject and trigger.subject.ref is Ref.THIS for trigger in effect.triggers)
