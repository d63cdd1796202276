"""Real cards for parts that the contract cannot describe: an unnamed card has no text."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

from app.ask.staging.hints import best_cues, pays, zones_acted_on
from app.ask.staging.occasions import Cue
from app.ask.story import Act, Hint, Summoning, Thing
from app.cards.model import EXTRA_DECK_TAGS, STAYS_ON_FIELD_TAGS, CardKind, Tag
from app.contract.source import CardSource
from app.effects.effect import EffectKind, KnownCard
from app.effects.terms import BACK_ROW, DAMAGE_STEP, ON_FIELD, Window, Zone

_MOST = 2
_UNUSUAL = EXTRA_DECK_TAGS | STAYS_ON_FIELD_TAGS | {Tag.COUNTER, Tag.QUICK_PLAY, Tag.RITUAL, Tag.PENDULUM}


@cache
def _names() -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    group: list[str] = []
    for line in files("app.ask.staging").joinpath("stand_ins.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            group = groups.setdefault(line.strip("[]"), [])
        elif line and not line.startswith("#"):
            group.append(line)
    return groups


class Setting(NamedTuple):
    """Where and when the described card is used."""

    zone: Zone | None = None
    is_face_up: bool = False
    is_fast: bool = False
    windows: tuple[Window, ...] = ()
    is_made: bool = False  # as against in question

    def suits(self, known: KnownCard, cue: Cue) -> bool:
        effect = cue.effect
        is_in_the_step = bool(self.windows) and DAMAGE_STEP.issuperset(self.windows)
        if (
            effect.kind is EffectKind.ACTIVATION
            and is_in_the_step
            and self.is_made
            and not effect.stat_change
        ):
            return False
        if effect.kind is EffectKind.ACTIVATION:
            is_at_hand = not self.is_face_up and self.zone in (None, Zone.HAND, *BACK_ROW)
            return is_at_hand and not known.card.is_monster and (effect.spell_speed > 1 or not self.is_fast)
        if self.zone and self.zone not in effect.zones:
            return False
        if is_in_the_step and (known.card.is_monster or self.is_made):
            is_set_off = cue.by_battle and self.is_made and Window.AFTER in self.windows
            return is_set_off or not effect.timing.windows.isdisjoint(self.windows)
        return effect.spell_speed > 1 or not self.is_fast


def _fitting(thing: Thing, cards: CardSource, *groups: str) -> list[KnownCard]:
    found = filter(None, (cards.find(name) for group in groups for name in _names()[group]))
    return [known for known in found if thing.kind in (None, known.card.kind) and _has_tags(known, thing)]


def _has_tags(known: KnownCard, thing: Thing) -> bool:
    if known.card.is_monster:
        return thing.tags <= known.card.tags
    is_normal = known.card.tags.isdisjoint(_UNUSUAL)
    return thing.tags <= known.card.tags | ({Tag.NORMAL} if is_normal else set())


def for_the_materials(play: Summoning, cards: CardSource) -> KnownCard | None:
    """A monster of that frame, for a summon whose materials are in question."""
    frames = {tag for tag in EXTRA_DECK_TAGS if tag in play.card.tags or tag.value == play.method}
    framed = Thing(kind=CardKind.MONSTER, tags=frozenset(frames))
    return next(iter(_fitting(framed, cards, "tagged")), None) if frames and play.materials else None


def with_stats(thing: Thing, cards: CardSource) -> KnownCard | None:
    return next(iter(_fitting(thing, cards, "tagged")), None) if thing.is_monster else None


def in_use(thing: Thing, hint: Hint, cards: CardSource, setting: Setting) -> list[KnownCard]:
    """Those that could make the activation described."""

    def suited(*groups: str) -> list[KnownCard]:
        fitting = _fitting(thing, cards, *groups)
        return [it for it in fitting if any(setting.suits(it, cue) for cue in best_cues(it, hint).cues)]

    if not hint:
        plain = suited("plain")
        if thing.kind is None and plain:
            return plain
        others = plain or suited("tagged", "described")[:1] or _fitting(thing, cards, "plain", "tagged")[:1]
        return others[:_MOST]
    groups = ("described", "plain", "tagged")
    for candidates in (suited(*groups), _fitting(thing, cards, *groups)):
        meant = ((best_cues(it, hint), it) for it in candidates if _reaches(it, hint))
        scored = [((match.score, not _may_leave(match.cues)), it) for match, it in meant if match.fits]
        if scored:
            best = max(score for score, _ in scored)
            return [known for score, known in scored if score == best][:_MOST]
    return []


def _may_leave(cues: list[Cue]) -> bool:
    """Nothing was said of the described card's being Tributed, so one that stays is the better stand-in."""
    return any(pays(cue.effect, Act.TRIBUTE) for cue in cues)


def _reaches(known: KnownCard, hint: Hint) -> bool:
    """A card that searches the Deck does not stand in for one that "adds from the GY"."""
    zones = hint.zones - ON_FIELD
    if (
        not zones
        or hint.on_itself
        or len(hint.acts) != 1
        or (Zone.EXTRA in zones and hint.acts == [Act.SUMMON])
    ):
        return True
    return any(not zones.isdisjoint(zones_acted_on(cue.effect)) for cue in best_cues(known, hint).cues)
