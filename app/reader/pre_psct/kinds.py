"""Whether a sentence with no colon is an activated effect."""

from app.reader.grammar.cues import Cue
from app.reader.pre_psct.cutting import ACTS, OFFER, OPENS, cut_condition, cut_late_condition
from app.reader.text import Text

_LEAVES_THE_FIELD = "((leaves | (is | are | been) removed from) the field)"
_ITS_MONSTER = "((that | those | the (equipped | selected | targeted)) monster~)"
_CHANGES_A_STAT = "(gain~ | lose~ | increase~ | increased | decrease~ | decreased)"

_REPLACES = Cue(
    "instead | would be destroyed | as a substitute | you can substitute | you can treat it as",
    "^when resolving",
    "resolves , negate",
    unless=["instead of (this monster | conducting | drawing)"],
)
_IS_A_PROCEDURE = Cue(
    r"special summon this card \(",
    r"(normal | tribute) (summon | summoned) [or set | \( but not set \)] this (card | monster)",
    "less tribute~ | as 2 tributes | without (tribute~ | tributing) | to tribute summon | in addition to",
    "normal summon it to have | this card can only be | as 1 of the monsters required",
    "^either player can tribute | when using this card as",
    "^when <method> summoned this way",
    unless=[
        "(when | if) you (normal | tribute) summon",
        "this (card | monster) by tributing only",
        "this way , you can",
    ],
)
_IS_A_RULE_OF_PLAY = Cue(
    "^(you | each player) can only",
    "you can activate ... from your hand | the turn (it | they) (is | was | are | were) set",
    "you can look at (every | each) | this is not optional",
    "(each time | when) this effect is applied",
    "(gain~ | has) (this | these | the following) effect~",
    "must pay | unless you pay | if you do not , destroy this card",
    "or destroy this card | destroy this card unless",
    "to [declare an] attack",
    unless=["attack (position | your | directly | twice)"],
)
_RUNS_OUT = Cue(
    "^(destroy this card | this card is destroyed) (during | at | on | after)",
    "^send this card to the gy during",
    "is (removed from play | banished) when [it is] removed from the field",
    "^when <name> is removed from the field",
    "^if this card is removed from the field while",
    f"^when .. {_LEAVES_THE_FIELD} , (destroy (this card | {_ITS_MONSTER}) | return (the | that | this"
    " | them))",
    f"{_LEAVES_THE_FIELD} , destroy this card$",
    f"^when {_ITS_MONSTER} (is destroyed | leaves | is removed) .. , destroy this card",
    "^(if | when) <name> [on the field] is (destroyed | not on) .. , destroy this card",
)
_RECURS = Cue(
    "^each time ... (increase~ | increased | gain~) ... level | life points",
    "^each time ... you must | after it resolves | immediately",
    "each time ... is activated | you activate",
    "^after a chain ... gains",
    "^[once per turn ,] (each time | whenever | when) ... activate~ | activated ... place | put .. counter~",
    "^each time ... , (place | put) .. counter~ on this card",
)
_SHAPES_A_BATTLE = Cue(
    "piercing | is higher than the def | inflict the difference | double any battle damage",
    "the [battle] damage becomes",
    "^when equipped to .. , (that | the equipped) monster gains",
    "^if this card (attacks | battles) .. , ... until the end of the damage step$",
    "if this card attacks .. , it can attack once again",
    "^if this card attacks , (it is changed | change it) to defense position at the end of the battle phase",
    unless=[", you can"],
)
_LASTS_FOR_A_BATTLE = Cue(f"{_CHANGES_A_STAT} | become~ ... during [the | that] damage (step | calculation)")
_ON_ITS_OWN_BATTLE = Cue("^when (battling | this card)")

ATTACKS_THIS = Cue("^(a | an) .. monster attacking <name> (will be | cannot)")
_ANSWERS = Cue("when ... activates | is activated ... , you can")
_RESOLVES = Cue("resolve~ | resolved | resolving ... , you can")
_AFTER_BATTLE = Cue(
    "monster that (battles | attacks) [with] (this [face-up] [<stance>] card | a <name> monster)"
    " ... after damage calculation | at the end of the (damage step | battle phase)"
)
_EVENT = Cue(
    "when | whenever | (each | every) time | (standby | end | draw) phase~",
    "at the (start | end | beginning) | after damage calculation",
    "^after",
    "if ... is | are ... summoned | destroyed | sent | flipped | discarded | tributed | removed | banished"
    " | changed | chained | returned | targeted | selected | activated",
    "if ... summoned by | summon~ | destroys | destroyed | inflicts | attacks | attacked | battles | battled"
    " | take~ | draw~",
)
_CHANGES = Cue(
    "gain~ | gets | lose~ | become~ | returns | can attack once again | are halved | ends immediately",
    "cannot ... (this | next) turn",
    "(is | are | will be) [also] (destroyed | returned | changed | removed | sent | special summoned"
    " | banished | added | flipped | shifted | placed | increased | decreased)",
)
_STATE = Cue("^while | as long as")
_ONCE = Cue("once")
_ONCE_PER_TURN = Cue("^once per turn")
_SUMMONS_ITSELF = Cue("^you (can | may) special summon this card")
_FROM_THE_GY = Cue("^you (can | may) special summon this card (from | in) (your | the) gy")
_PAYS_TO_SUMMON_ITSELF = Cue("^you can ... (to | and) special summon this card")
_NEEDS_AN_ACTIVATION = Cue("main phase~ | once per turn", "summon this card ... from .. gy")
_IS_A_CHOICE = Cue(f"^{OFFER} | by")
_GRANTS_FOR_NOW = Cue("can | until the end")
_PAYS = Cue("^tribute | offer | pay | discard | send | remove | return | banish | destroy | reveal | equip")
_PURPOSE = Cue("to")
_MAIN_PHASE = Cue("main phase~")


def _starts_no_chain(text: Text) -> bool:
    cues = (_REPLACES, _IS_A_PROCEDURE, _IS_A_RULE_OF_PLAY, _RUNS_OUT, _RECURS, _SHAPES_A_BATTLE)
    if any(cue.is_in(text) for cue in cues):
        return True
    return _LASTS_FOR_A_BATTLE.is_in(text) and not _ON_ITS_OWN_BATTLE.is_in(text)


def may_be_activated(text: Text) -> bool:
    """Whether it has the shape of an activated effect, should the Japanese say that it is one."""
    if _STATE.is_in(text) and not _EVENT.is_in(text):
        return ACTS.is_in(cut_condition(text)[1])
    has_the_shape = OPENS.is_in(text) or ACTS.is_in(text) or bool(cut_late_condition(text)[0])
    return has_the_shape and not _starts_no_chain(text)


def looks_activated(text: Text) -> bool:
    if (_ANSWERS.is_in(text) and not _RESOLVES.is_in(text)) or ATTACKS_THIS.is_in(text):
        return True
    if _starts_no_chain(text):
        return False
    if _AFTER_BATTLE.is_in(text):
        return True
    if _pays_for_its_own_summon(text):
        return False
    condition, body = cut_condition(text)
    if not (_EVENT.is_in(condition) or _ONCE.is_in(condition)) and (late := cut_late_condition(body))[0]:
        condition, body = late
    return _is_used(condition, body)


def _pays_for_its_own_summon(text: Text) -> bool:
    """With no time or event named, "You can pay X to Special Summon this card" is a procedure."""
    condition, body = cut_condition(text)
    is_timed = _EVENT.is_in(condition) or _NEEDS_AN_ACTIVATION.is_in(text)
    return _PAYS_TO_SUMMON_ITSELF.is_in(body) and not is_timed


def _is_used(condition: Text, body: Text) -> bool:
    """Something must be done, either on an event or because a player chooses to."""
    happens = _EVENT.is_in(condition)
    if _SUMMONS_ITSELF.is_in(body):
        return happens or _FROM_THE_GY.is_in(body)
    if _ONCE_PER_TURN.is_in(condition):
        return happens or ACTS.is_in(body) or _GRANTS_FOR_NOW.is_in(body)
    if not ACTS.is_in(body):
        return happens and _CHANGES.is_in(body)
    if happens or _IS_A_CHOICE.is_in(body):
        return True
    return _PAYS.is_in(body) and (_PURPOSE.is_in(body) or _MAIN_PHASE.is_in(condition))
