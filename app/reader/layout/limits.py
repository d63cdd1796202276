"""How often an effect may be used, and which effects a limiting sentence binds."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from app.effects.effect import Limit
from app.reader.text import Text


class Reach(Enum):
    PREVIOUS = auto()
    NEXT = auto()
    EARLIER = auto()
    FOLLOWING = auto()
    EVERY = auto()
    CARD = auto()  # the activation of the Spell or Trap Card


@dataclass(frozen=True, slots=True)
class LimitNote:
    limit: Limit
    reach: Reach
    shared: bool = False  # one use between all the effects that it reaches
    rest: Text | None = None  # ", also you cannot ... the turn you activate"

    @property
    def start(self) -> int:
        return self.limit.span.start if self.limit.span else 0


_TIMES = {"twice": 2, "thrice": 3, "three times": 3}
_OFTEN = r"(?:up to )?(?P<times>once|twice|thrice|three times|\d times)"
_OPENING = re.compile(
    rf"(?:only )?{_OFTEN}(?: only)? (?:(?:per|each) (?:your |(?:your )?opponent's |each player's )?"
    r"(?P<per>chain|battle phase|battle step|battle|damage step|duel|attack|phase|turn)"
    r"(?: per player)?|while (?:this card is )?face-up on the field"
    r"|while this card is (?:equipped to a monster|in your gy))|once"
)
_SENTENCE = re.compile(
    r"\(?(?:but )?(?:(?:you|each player|the turn player) can(?: only)? (?P<verb>use|activate|apply|gain) "
    r"(?P<what>(?:each|this|the|these|1|2|either|both|one)\b[^,;:]{0,160}?|\"_+\")"
    r"|(?P<passive>(?:this|each|the) effect(?: of \"_+\")?) can (?:only )?"
    r"(?:be used|be activated|activate)(?: only)?)"
    rf"(?: only)?(?: {_OFTEN})? (?:(?:per|each|during each|in a|during the) (?P<per>turn|duel"
    r"|chain|battle phase|battle)"
    r"|(?:while|as long as) (?:this card|it) (?:is|remains) face-up on the field)"
    r"(?:,? and only once (?:that turn|that duel|per turn))?"
    r"(?:,? and (?:cannot activate more than 1 in the same chain|its previous effect only once per turn))?"
    r"(?: for each \w+)?(?:\.?\)|$|,? (?:and|also|but),? (?=.)|, (?=during))"
)
_NOT_IN_ONE_CHAIN = re.compile(r"you cannot activate [^,]{1,40} effects?(?: of \"_+\")? in the same chain")
_ASIDE = re.compile(r" ?\((?:but )?you can only (?:use|activate) [^()]{1,320}\)")
_CARD_ITSELF = re.compile(r'(?:[12] )?"_+"(?: card)?')
_REACHES = (
    (re.compile(r"following effect\b|1st of the following"), Reach.NEXT),
    (re.compile(r"following|these"), Reach.FOLLOWING),
    (re.compile(r"(?:preceding|previous|above) effects"), Reach.EARLIER),
    (re.compile(r"this|previous|preceding"), Reach.PREVIOUS),
)


def read_frequency(text: Text) -> Limit | None:
    """ "Once per turn" and its like, before the colon."""
    match = _OPENING.fullmatch(text.words)
    if match is None:
        return None
    # A situation shows one battle, so a limit for each battle is spent no sooner than a chain's.
    brief = match["per"] in ("chain", "battle", "battle step", "damage step", "attack")
    return Limit(times=_times(match["times"]), per_chain=brief, span=text.span)


def read_limit_sentence(text: Text) -> LimitNote | None:
    if _NOT_IN_ONE_CHAIN.fullmatch(text.words):
        reach = Reach.FOLLOWING if "following" in text.words else Reach.EVERY
        return LimitNote(Limit(per_chain=True, span=text.span), reach, shared=True)
    match = _SENTENCE.match(text.words)
    if match is None:
        return None
    what = match["what"] or match["passive"]
    of_card = _CARD_ITSELF.fullmatch(what) is not None
    if not of_card and "effect" not in what:
        return None
    limit = Limit(
        times=2 if what.startswith("2") else _times(match["times"]),
        by_name='"' in what,
        on_activation=match["verb"] == "activate",
        per_chain=match["per"] == "chain",
        span=text.cut(0, match.end()).strip().span,
    )
    reach = next((reach for words, reach in _REACHES if words.search(what)), Reach.EVERY)
    shared = what.startswith(("1", "one", "either"))
    return LimitNote(limit, Reach.CARD if of_card else reach, shared, text.cut(match.end()).strip() or None)


def find_limit_aside(text: Text) -> tuple[Text, LimitNote | None]:
    """Take "(but you can only use each effect ...)" off the end of a clause."""
    match = _ASIDE.search(text.words)
    if match is None or text.cut(match.end()).strip(" .;:"):
        return text, None
    return text.cut(0, match.start()), read_limit_sentence(text.group(match).strip())


def _times(word: str | None) -> int:
    return int(word[0]) if word and word[0].isdecimal() else _TIMES.get(word or "", 1)
