"""A situation together with its ruling, as the board looks things up in it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from app.contract.reply import worded
from app.effects.terms import Phase, Position, Zone
from app.engine.judge import judge
from app.engine.ruling import BoardCard, CardVerdict, Decision, LinkRuling, Verdict, WindowStatus
from app.engine.seating import Seating, other_team, team_of
from app.engine.situation import (
    Activate,
    CardId,
    DeclareAttack,
    EndTurn,
    EnterPhase,
    Format,
    Pass,
    Placed,
    Resolve,
    Seat,
    Situation,
    Team,
)
from app.web.answer.focus import Focus
from app.web.answer.view import RulingView
from app.web.board.setup import positions_in
from app.web.board.short_names import short_names
from app.wording.cards import names_in

PHASES = tuple(Phase)


class Attack(NamedTuple):
    event: int  # its index; -1 for one that was declared before the events
    attacker: CardId
    target: CardId | None  # after the replays and redirections that were played


@dataclass(frozen=True)
class Duel(RulingView):
    """`placed` has the cards as they stood before the first play, and `now` as they stand."""

    @classmethod
    def judged(cls, situation: Situation, focus: Focus | None = None) -> "Duel":
        return cls(situation, worded(judge(situation), situation), names_in(situation), focus or Focus())

    @cached_property
    def entries(self) -> dict[CardId, BoardCard]:
        return {entry.id: entry for entry in self.ruling.board}

    @cached_property
    def now(self) -> dict[CardId, Placed]:
        return {card.id: _as_it_stands(card, self.entries[card.id]) for card in self.situation.cards}

    @cached_property
    def short_names(self) -> dict[str, str]:
        return short_names(self.cards)

    @cached_property
    def present(self) -> RulingView:
        """The ruling on the latest play. Chains, battles and objections from before it are in the story."""
        ruling, since = self.ruling, self._latest_play
        latest = self.situation.events[max(since, 0) :]
        has_chain = self.open_chain or any(isinstance(event, Resolve) for event in latest)
        ruling = replace(
            ruling,
            chain=ruling.chain if has_chain else [],
            illegal=[it for it in ruling.illegal if (-1 if it.event is None else it.event) >= since],
            doubtful=[it for it in ruling.doubtful if (-1 if it.event is None else it.event) >= since],
            changes=[
                it for it in ruling.changes if it.ahead or (-1 if it.event is None else it.event) >= since
            ],
        )
        if self._last_attack is None or self._last_attack.event < since:
            ruling = replace(ruling, attack=None, replay=None, battle=None, windows=[])
        elif self.attack is None:
            ruling = replace(ruling, replay=None)
        return RulingView(self.situation, ruling, self.names, self.focus)

    @property
    def _latest_play(self) -> int:
        """The index of its first event. A chain is one play, and so is an attack with its end."""
        events, attack = self.situation.events, self._last_attack
        if attack and not any(isinstance(it, EnterPhase | EndTurn) for it in events[attack.event + 1 : -1]):
            is_followed = self.attack is None and self.phase is not Phase.BATTLE
            return len(events) - 1 if is_followed else attack.event
        index = max((index for index, it in enumerate(events) if not isinstance(it, Pass)), default=0)
        while (
            index
            and isinstance(events[index - 1], Activate)
            and isinstance(events[index], Activate | Resolve)
        ):
            index -= 1
        return index

    @cached_property
    def _last_attack(self) -> Attack | None:
        declared = self.situation.attack
        attack = Attack(-1, declared.attacker, declared.target) if declared else None
        for index, event in enumerate(self.situation.events):
            if isinstance(event, DeclareAttack):
                attack = Attack(index, event.attacker, event.target)
            for part in getattr(event, "results", None) or (event,):
                attack = attack and attack._replace(target=getattr(part, "target", attack.target))
        return attack

    @cached_property
    def attack(self) -> Attack | None:
        """The one that is under way."""
        attack = self._last_attack
        since = self.situation.events[attack.event + 1 :] if attack else ()
        return None if any(isinstance(event, EnterPhase | EndTurn) for event in since) else attack

    @property
    def decision(self) -> Decision | None:
        """The first choice that the chain which has just resolved still waits for."""
        last = self.situation.events[-1] if self.situation.events else None
        is_waiting = isinstance(last, Resolve) and last.results is None
        return next(iter(self.ruling.open), None) if is_waiting else None

    @cached_property
    def verdicts(self) -> dict[CardId, CardVerdict]:
        return {verdict.id: verdict for verdict in self.ruling.now.cards if verdict.id in self.placed}

    @property
    def usable(self) -> list[CardVerdict]:
        """The named cards that may be activated now, in the order their holders get to act."""
        order = {seat: place for place, seat in enumerate(self.ruling.now.response_order)}
        return sorted(
            (
                it
                for it in self.verdicts.values()
                if it.verdict is not Verdict.NO and self.placed[it.id].known
            ),
            key=lambda it: order.get(self.now[it.id].seat, len(order)),
        )

    @property
    def is_tag(self) -> bool:
        return self.situation.format is Format.TAG

    @property
    def turn_order(self) -> tuple[Seat, ...]:
        return Seating.of(self.situation.format).seats

    @property
    def first_player(self) -> Seat:
        """Whose turn it was before the first play."""
        situation = self.situation
        if situation.turn_player:
            return situation.turn_player
        return self.placed[situation.attack.attacker].seat if situation.attack else self.turn_order[0]

    @property
    def turn_player(self) -> Seat:
        return self.ruling.turn_player or self.first_player

    @property
    def is_anyones_turn(self) -> bool:
        return not (self.has_begun or self.situation.earlier or self.situation.turn_player)

    @property
    def phase(self) -> Phase:
        return self.ruling.phase or Phase.MAIN1

    @property
    def has_begun(self) -> bool:
        return bool(self.situation.attack or self.situation.events)

    @property
    def open_chain(self) -> list[LinkRuling]:
        return [link for link in self.ruling.chain if link.open]

    @property
    def awaits_replay(self) -> bool:
        replay = self.ruling.replay
        return bool(self.attack and replay and replay.verdict is not Verdict.NO and not self.open_chain)

    @property
    def awaits_responses(self) -> bool:
        """Something has just been done, outside an attack, and nobody has passed on it."""
        events = self.situation.events
        is_settled = not events or isinstance(events[-1], Pass | EnterPhase | EndTurn)
        return not (is_settled or self.attack or self.open_chain)

    @property
    def next_step(self) -> str | None:
        """The tap that moves play on if nobody acts."""
        if self.open_chain:
            return "resolve"
        if self.awaits_responses:
            return "pass"
        if self.attack is None:
            return "end_turn" if self.phase is PHASES[-1] else f"phase:{PHASES[PHASES.index(self.phase) + 1]}"
        if self.awaits_replay:
            return None
        return next(
            (f"go:{it.window}" for it in self.ruling.windows if it.status is WindowStatus.AHEAD), "end"
        )

    def held(self, seat: Seat, zone: Zone) -> list[Placed]:
        return [card for card in self.now.values() if card.seat == seat and card.zone is zone]

    def materials_of(self, monster: Placed) -> list[CardId]:
        """The listed cards that it was summoned with, or has attached to itself."""
        return [entry.id for entry in self.ruling.board if entry.attached_to == monster.id]

    def monsters(self, team: Team) -> list[Placed]:
        return [it for it in self.now.values() if it.zone is Zone.MONSTER and team_of(it.seat) == team]

    def opposing_monsters(self, card: Placed) -> list[Placed]:
        return self.monsters(other_team(team_of(card.seat)))

    def may_declare_attack(self, card: Placed) -> bool:
        """Whether the board offers it. Whether it is legal is for the ruling to say."""
        is_face_up_monster = card.zone is Zone.MONSTER and card.position is not Position.SET
        is_its_turn = self.is_anyones_turn or team_of(card.seat) == team_of(self.turn_player)
        is_in_time = PHASES.index(self.phase) <= PHASES.index(Phase.BATTLE)
        return is_face_up_monster and is_its_turn and is_in_time and not self.attack and not self.open_chain


def _as_it_stands(card: Placed, entry: BoardCard) -> Placed:
    return replace(
        card,
        zone=entry.zone,
        seat=entry.seat,
        position=entry.position
        or (card.position if entry.zone is card.zone else positions_in(entry.zone)[0]),
        atk=entry.atk,
        defense=entry.defense,
        materials=entry.materials,
        counters=entry.counters,
        negated=bool(entry.negated),
        column=entry.column,
        extra_zone=entry.extra_zone,
    )
