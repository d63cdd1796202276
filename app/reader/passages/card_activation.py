"""Which passage of a Spell or Trap is what the card does when it is activated."""

from app.cards.model import Card, CardKind, Tag
from app.reader.grammar.cues import Cue
from app.reader.passages.passage import Layout, Passage, Role
from app.reader.pre_psct.cutting import cut_condition
from app.reader.text import Text

_PAY = "(pay | discard | tribute | send | banish | remove)"
_SAYS_SO = Cue(
    "you can flip this card face-up ;",
    "^activate only | activate [this card] by | [you can] activate this card",
    "^(when | if) (this card (is activated | resolves) | you activate this card)",
    "(: | ,) [you can] activate this card",
    f"^select | {_PAY} ... to activate this card ;",
    f"^select | {_PAY} ... to activate this card$",
    unless=["this card (from your hand | the turn)"],
)
_A_RIDER = Cue("^(when | if) (this card resolves | you activate this card) ,", unless=[", you can"])
_A_PERMISSION = Cue("you can activate (this card | it) (from your hand | the turn it was set)")
_AS_A_MONSTER = "special summon this card [in <position>] as (a | an)"
_TAKES_ITS_PLACE = Cue(
    f"^{_AS_A_MONSTER}",
    f"(: | ;) {_AS_A_MONSTER}",
    "equip it with this card",
    unless=["you can ... special summon this card | equip it with this card"],
)
_GONE = "(destroyed | sent | banished | discarded | in (your | the) gy)"
_FROM_ELSEWHERE = Cue(
    f"this [set | face-down] card (is | was) {_GONE}",
    f"this [set | face-down] card (in | on) .. (is | was) {_GONE}",
    "this set card .. has left the field",
    "(banish | remove from play) ([both] this card | it) ... gy~",
    unless=["banish ... hand , field"],
)
_HANDS_ON = Cue(
    "has this card as material gains | this card from your gy instead",
    "^when this card resolves , shuffle",
    "^(while | as long as) this card (is | remains) [face-up] on the field",
)
_CARRIES_ON = Cue("^special summon | equip | take control | destroy (it | that) | it | its")
_COMMANDS = Cue("^target | select | choose | declare | special summon | take control | toss | roll | gain")
_PAYS = Cue(f"^{_PAY} | reveal")
_TARGETS = Cue("^target | select")
_MUST = Cue("must")
_PURPOSE = Cue("to")
_EQUIPS = Cue("equip~ | equipped")


def is_itself_the_activation(text: Text) -> bool:
    """ "Tribute 1 monster to activate this card" is, unlike "You must control X to activate this card"."""
    body = cut_condition(text)[1]
    return not _MUST.is_in(text) and (_SAYS_SO.is_in(text) or _PAYS.is_in(body) or _TARGETS.is_in(body))


def find_card_activation(layout: Layout, card: Card) -> None:
    effects = [passage for passage in layout.passages if passage.role is not Role.RULE]
    effects = [each for each in effects if each.punctuated or not _A_PERMISSION.is_in(each.head)]
    found = _of_card_that_stays(effects, card) if card.stays_on_field else _of_card_that_leaves(effects)
    if found is None:
        return
    for later in effects[effects.index(found) + 1 :]:
        if not _carries_on(later, found, card):
            break
        later.leans_back = True
    found.is_card_activation, found.role, found.leans_back = True, Role.ACTIVATED, False


def _of_card_that_stays(effects: list[Passage], card: Card) -> Passage | None:
    for cue in (_SAYS_SO, _TAKES_ITS_PLACE):
        if found := next((each for each in effects if cue.is_in(each.head)), None):
            return found
    return effects[0] if effects and _is_a_command(effects[0], card) else None


def _of_card_that_leaves(effects: list[Passage]) -> Passage | None:
    said = next((each for each in effects if _SAYS_SO.is_in(each.head)), None)
    if said and not _A_RIDER.is_in(said.head):
        return said
    return next((each for each in effects if not _is_used_from_elsewhere(each)), None)


def _is_used_from_elsewhere(passage: Passage) -> bool:
    return _FROM_ELSEWHERE.is_in(passage.head.partition(";")[0])


def _carries_on(later: Passage, activation: Passage, card: Card) -> bool:
    """Whether a sentence is more of what the card does as it resolves."""
    if later.punctuated or later.follows:
        return later.follows
    if card.stays_on_field:
        return _CARRIES_ON.is_in(later.head)
    if later.role is Role.ACTIVATED and _EQUIPS.is_in(activation.head):
        return False
    return not (_is_used_from_elsewhere(later) or _HANDS_ON.is_in(later.head))


def _is_a_command(passage: Passage, card: Card) -> bool:
    """On a card that stays, "Target 1 monster; ..." with no "you can" is done as it is activated."""
    if not _PAYS.is_in(passage.head):
        return _COMMANDS.is_in(passage.head)
    is_bare_cost = card.kind is CardKind.TRAP and not _PURPOSE.is_in(passage.head)
    return passage.punctuated or Tag.EQUIP in card.tags or is_bare_cost
