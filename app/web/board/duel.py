"""A situation together with its ruling, as the board looks things up in it."""

from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from app.contract.reply import worded
from app.effects.terms import Phase, Position, Zone
from app.engine.judge import judge
from app.engine.ruling import CardVerdict, LinkRuling, Verdict, WindowStatus
from app.engine.seating import Seating, other_team, team_of
from app.engine.situation import CardId, Format, Pass, Placed, Seat, Situation, Team
from app.web.answer.focus import Focus
from app.web.answer.view import RulingView
from app.web.board.setup import positions_in
from app.wording.cards import names_in


@dataclass(frozen=True)
class Duel(RulingView):
    """`placed` has the cards as they stood before the first play, and `now` as they stand."""

    @classmethod
    def judged(cls, situation: Situation, focus: Focus | None = None) -> "Duel":
        return cls(situation, worded(judge(situation), situation), names_in(situation), focus or Focus())

    @cached_property
    def now(self) -> dict[CardId, Placed]:
        cards = dict(self.placed)
        for now in self.ruling.board:
            if card := cards.get(now.id):
                stayed = (card.zone, card.seat) == (now.zone, now.seat)
                cards[now.id] = replace(
                    card,
                    zone=now.zone,
                    seat=now.seat,
                    position=now.position or positions_in(now.zone)[0],
                    atk=now.atk,
                    defense=now.defense,
                    column=card.column if stayed else None,
                    extra_zone=card.extra_zone and stayed,
                )
        return cards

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
    def turn_player(self) -> Seat:
        situation = self.situation
        if situation.turn_player:
            return situation.turn_player
        return self.placed[situation.attack.attacker].seat if situation.attack else self.turn_order[0]

    @property
    def phase(self) -> Phase:
        return self.situation.phase or (Phase.BATTLE if self.situation.attack else Phase.MAIN1)

    @property
    def has_begun(self) -> bool:
        return bool(self.situation.attack or self.situation.events)

    @property
    def open_chain(self) -> list[LinkRuling]:
        return [link for link in self.ruling.chain if link.open]

    @property
    def awaits_replay(self) -> bool:
        replay = self.ruling.replay
        return replay is not None and replay.verdict is not Verdict.NO and not self.open_chain

    @property
    def next_step(self) -> str | None:
        """The tap that moves play on if nobody acts."""
        events = self.situation.events
        if self.open_chain:
            return "resolve"
        if not self.situation.attack:
            return "pass" if events and not isinstance(events[-1], Pass) else None
        if self.awaits_replay:
            return None
        return next(
            (f"go:{it.window}" for it in self.ruling.windows if it.status is WindowStatus.AHEAD), "end"
        )

    @property
    def attack_target(self) -> CardId | None:
        """What the attack is aimed at, after the replays and redirections that were played."""
        target = self.situation.attack.target if self.situation.attack else None
        for event in self.situation.events:
            for part in getattr(event, "results", None) or (event,):
                target = getattr(part, "target", target)
        return target

    def held(self, seat: Seat, zone: Zone) -> list[Placed]:
        return [card for card in self.now.values() if card.seat == seat and card.zone is zone]

    def monsters(self, team: Team) -> list[Placed]:
        return [it for it in self.now.values() if it.zone is Zone.MONSTER and team_of(it.seat) == team]

    def opposing_monsters(self, card: Placed) -> list[Placed]:
        return self.monsters(other_team(team_of(card.seat)))

    def may_declare_attack(self, card: Placed) -> bool:
        """Whether the board offers it. Whether it is legal is for the ruling to say."""
        is_face_up_monster = card.zone is Zone.MONSTER and card.position is not Position.SET
        return is_face_up_monster and not self.situation.attack and not self.open_chain
