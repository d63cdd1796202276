"""What a tap on a choice says, as `pick=` carries it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from app.ask.staging.tidying import tell_of_a_paid_card
from app.ask.story import ASKER, OPPONENT, Act, Allowed, Attacking, Story, Summoning, Thing, Time, Use
from app.cards.model import CardKind
from app.contract.source import CardSource
from app.effects.terms import Phase, Position, Window, Zone

_MOST = 12
_STATES: dict[str, dict[str, Any]] = {
    "hand": {"zone": Zone.HAND, "position": None, "on_field": False},
    "graveyard": {"zone": Zone.GRAVEYARD, "position": None, "on_field": False},
    "field": {"zone": None, "position": Position.FACE_UP, "on_field": True},
    "set": {"zone": None, "position": Position.SET, "arrived_this_turn": False},
    "fresh": {"zone": None, "position": Position.SET, "arrived_this_turn": True},
    "negated": {"is_negated": True},
    "absent": {"is_absent": True},
    "mine": {"seat": ASKER},
    "theirs": {"seat": OPPONENT},
}


@dataclass
class Picks:
    kept: tuple[str, ...] = ()
    cards: dict[int, str] = field(default_factory=dict)  # keys, by where the name is in the question
    effects: dict[str, str] = field(default_factory=dict)  # labels, by key; "" is the card that is answered
    said: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, given: Sequence[str]) -> "Picks":
        picks, card = cls(tuple(given[-_MOST:])), ""
        for pick in picks.kept:
            name, _, value = pick.partition(":")
            place, _, key = value.partition(":")
            if name == "card" and place.isascii() and place.isdecimal() and len(place) < 4:
                picks.cards[int(place)] = key
            elif name == "of":
                card = value
            elif name == "effect":
                picks.effects[card] = value
            else:
                picks.said[name] = value
        return picks

    @property
    def ignores(self) -> bool:
        return "ignore" in self.said

    @property
    def is_settling(self) -> bool:
        """Whether the asker is already mending the question by taps."""
        return not self.said.keys().isdisjoint({"ignore", "ask", "board", "facts", "made"})

    @property
    def nearest(self) -> list[str]:
        return self.said["ask"].split(":") if "ask" in self.said else []

    def apply(self, story: Story, cards: CardSource) -> None:
        story.settled |= self.said
        tell_of_a_paid_card(story)
        asked = story.query.play if isinstance(story.query, Allowed) else None
        answered = [each for each in story.things if each.known and each is not getattr(asked, "card", None)]
        for thing in answered:
            key = thing.known.card.key if thing.known else ""
            label = self.effects.get(key) or (self.effects.get("") if thing is answered[0] else None)
            for hint in (thing.hint, *(play.hint for play in story.uses_of(thing)[-1:])):
                hint.label = label or hint.label
        _set_the_time(story, self.said)
        for index, thing in enumerate(list(story.things)):
            _set_the_state(story, thing, self.said.get(f"is{index}", ""))
        if "by" in self.said:
            story.in_battle, story.expects_no = self.said["by"] == "battle", False
        if "battle" in self.said and story.attack:
            story.attack.attacker.is_stronger = self.said["battle"] == "wins"
        last = story.plays[-1] if story.plays else None
        if self.said.get("paid") in tuple(CardKind) and isinstance(last, Use):
            last.paid = [
                (Act.SEND, Thing(seat=last.card.seat, kind=CardKind(self.said["paid"]), zone=Zone.HAND))
            ]
        if declared := cards.find(self.said.get("declares", "")):
            for play in story.plays:
                if isinstance(play, Use):
                    play.declares = play.declares or declared.card.name


def _set_the_time(story: Story, said: dict[str, str]) -> None:
    when, changes = said.get("when", ""), dict[str, Any]()
    if said.get("turn") in (ASKER, OPPONENT):
        changes["turn"] = said["turn"]
    if when in tuple(Window):
        changes |= {"phase": Phase.BATTLE, "windows": (Window(when),)}
    elif when in tuple(Phase):
        changes |= {"phase": Phase(when), "windows": (), "step": None}
    if not changes:
        return
    story.now = replace(story.now, **changes)
    last = story.query.play if isinstance(story.query, Allowed) else next(reversed(story.plays), None)
    is_past = last is None or last.time.is_earlier or last.time.turns_ago
    if (
        last
        and not is_past
        and (isinstance(story.query, Allowed) or not isinstance(last, Attacking | Summoning))
    ):
        last.time = replace(last.time, **changes)


def _set_the_state(story: Story, thing: Thing, state: str) -> None:
    for name, value in _STATES.get(state, {}).items():
        setattr(thing, name, value)
    if state == "used":
        story.plays.insert(0, Use(thing, time=Time(is_earlier=True)))
        if isinstance(story.query, Allowed) and isinstance(asked := story.query.play, Use):
            asked.is_repeat |= asked.card is thing
