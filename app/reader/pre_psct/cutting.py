"""Where a colon would stand in a sentence that has none."""

from app.reader.grammar.cues import Cue
from app.reader.text import Text

_VERB = (
    "(activate~ | add~ | apply | call~ | change~ | check~ | choose~ | confirm~ | declare~ | decrease~"
    " | destroy~ | discard~ | distribute~ | double~ | draw~ | end~ | equip~ | excavate~ | exchange~ | flip~"
    " | gain~ | give~ | halve~ | have | increase~ | inflict~ | look~ | lose~ | make~ | move~ | negate~"
    " | offer~ | pay~ | pick~ | place~ | put~ | randomly | receive~ | reduce~ | remove~ | restore~"
    " | return~ | reveal~ | roll~ | see~ | select~ | send~ | set~ | show~ | shuffle~ | skip~ | swap~ | take~"
    " | target~ | treat~ | tribute~ | turn | unequip | view | (special | fusion | ritual) summon~"
    " | attach | attaches | banish | banishes | detach | detaches | search | switch | switches | toss"
    " | tosses)"
)
_DOES = f"(can | may | must | then | also | randomly)* {_VERB}"
_COMMAND = f"[immediately | also | then] {_VERB.replace('~', '')}"
_NO_COMMAND = ["flip (summon | monster~)", "(draw | end) phase~", "(equip | set | target) (card~ | monster~)"]
_SOME_PLAYER = "(the (controller | owner | player) (of | who) | a player controlling)"
OFFER = "((you | either player | the turn player | the controller of this card | its controller) (can | may))"
_SUBJECT = "(this | that | the | all | each | it | its | they | both | any | your opponent's)"
_PREDICATE = "(gain~ | gets | lose~ | become~ | is | are | can | cannot | has | will | returns)"

OPENS = Cue(
    "^[only] (when | whenever | if | during | (each | every) time | once | twice | (at | in | on) the"
    " | after | before | while | as long as)"
)
ACTS = Cue(
    f"^{_COMMAND} | <player> {_DOES} | the player {_DOES} | by <any gerund> | {OFFER}",
    f"^{_SOME_PLAYER} .. {_DOES}",
    unless=_NO_COMMAND,
)
_BODY = Cue(
    f", ({_COMMAND} | <player> {_DOES} | the player {_DOES} | by <any gerund> | {OFFER})",
    ", (you | your opponent) cannot",
    f", {_SOME_PLAYER} .. {_DOES}",
    f", {_SUBJECT} .. {_PREDICATE}",
    ", 1 [face-up] monster .. (gains | loses)",
    "you can",
    unless=[*_NO_COMMAND, ", (this | that | the | each) (time | turn) <any word>"],
)
_BODY_WITH_NO_COMMA = Cue("damage step (select | destroy | inflict)")
_VERB_AT_THE_END = Cue("<any word>$")
_OPENS_LATE = Cue(
    "when | whenever | (each | every) time | at your own end phase | [only] once per turn",
    "during [each of] (your | the | his/her | their | each [player's]) [own | opponent's] (standby"
    " | end | main"
    " | draw) phase~",
    unless=["when it (leaves | is removed | attacks)", "phase of (this | that) turn"],
)
_OF_THEIR_OWN_TURN = Cue("of the turn [that] they")
_GOES_ON = Cue(", | to", unless=["to (the | your | its | their)"])
_BURIED_TIME = Cue(
    "during ((your | the | your opponent's) (damage step | <phase>) | damage calculation) to",
    "instead of conducting (your | a) normal draw",
    "during [each of] your [own] (standby | end) phase~$",
    "while <name> is on the field [to]",
)


def cut_condition(text: Text) -> tuple[Text, Text]:
    """Part "When this card is Summoned, draw 1 card" into its condition and what is done."""
    if OPENS.is_in(text):
        if body := _BODY.first_in(text):
            return body.before, body.onwards
        if (joint := _BODY_WITH_NO_COMMA.first_in(text)) and (verb := _VERB_AT_THE_END.first_in(joint.text)):
            at = verb.span.start - text.start
            return text.cut(0, at).strip(), text.cut(at)
    return text.cut(0, 0), text


def cut_late_condition(text: Text) -> tuple[Text, Text]:
    """The same for "Draw 1 card when this card is Summoned"."""
    late = _OPENS_LATE.first_in(text)
    if late is None or _GOES_ON.is_in(late.onwards):
        return text.cut(0, 0), text
    if own := _OF_THEIR_OWN_TURN.first_in(late.onwards):
        return own.before, text.skipping(own.before.span)
    return late.onwards, late.before


def buried_time(body: Text) -> Text | None:
    """The time in "send this card to the GY during the Damage Step to ...", which no condition holds."""
    buried = _BURIED_TIME.first_in(body)
    if buried is None:
        return None
    return buried.text.cut(0, len(buried.text.words.removesuffix(" to")))
