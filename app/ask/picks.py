"""What a tap on a choice says, as `pick=` carries it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from app.ask.story import Act, Allowed, Story, Thing, Use
from app.cards.model import CardKind
from app.contract.source import CardSource
from app.effects.terms import Zone

_MOST = 12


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
    def nearest(self) -> list[str]:
        return self.said["ask"].split(":") if "ask" in self.said else []

    def apply(self, story: Story, cards: CardSource) -> None:
        story.settled = self.said
        asked = story.query.play if isinstance(story.query, Allowed) else None
        answered = [each for each in story.things if each.known and each is not getattr(asked, "card", None)]
        for thing in answered:
            key = thing.known.card.key if thing.known else ""
            label = self.effects.get(key) or (self.effects.get("") if thing is answered[0] else None)
            for hint in (thing.hint, *(play.hint for play in story.uses_of(thing)[-1:])):
                hint.label = label or hint.label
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
