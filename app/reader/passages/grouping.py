"""Grouping the sentences of an English text into one passage for each effect."""

from app.effects.effect import Limit
from app.effects.span import Span
from app.reader.conditions.limits import LimitNote, Reach, read_limit_sentence
from app.reader.grammar.cues import Cue
from app.reader.grammar.phrase import Phrase
from app.reader.passages.card_activation import find_card_activation, is_itself_the_activation
from app.reader.passages.passage import Layout, Passage, Role
from app.reader.passages.sentences import Sentence
from app.reader.pre_psct.kinds import looks_activated
from app.reader.scope import Scope
from app.reader.summoning.reading import read_card_rule
from app.reader.text import Text

_WHEN = "(when | if | during | while | at | in | after | before | on | as chain)"
_CARD_PROVISO = Cue(
    f"^(you can [only] activate this card | this card can [only] be activated) [only] {_WHEN}",
    f"^activate [this card] (only {_WHEN} | when | during | if | while | at the)",
    "^equip [this card] only to | this card can only be equipped to | you can only equip this card to",
    "^you cannot activate this card | [this card] cannot be activated",
    unless=[
        "can [be] (activate | activated) ... from your hand | the turn it was set",
        "^activate ... from your hand",
    ],
)
PROVISO = Cue(
    "the [same] turn [in which | that] (you (activate | use) (this | either | any | these | each | 1 of)"
    " | this (card | effect | card's effect) is (activated | used))",
    "to (activate | resolve | use) [and [to] resolve] (this | these) (card | effect~)",
    "in response to [the activation of] this (card | effect)",
    r"^[\(] this is a quick effect | this effect (can | cannot) [only | also] be (activated | used)",
    r"^[\(] you (can [only | also] | cannot) (activate | use) this effect | this effect cannot activate",
    "this effect is not applied$",
    "^(this card's | this effect's | the | this) activation (and | of this | cannot)",
    unless=[
        "^during the end phase of the turn",
        "and [the] [activated] effect~ of (<name> | <kind> | <tag> | <type> | a | an | all | your | the)",
    ],
)
_ALSO = Cue(", also")
_OATH_AFTER_STEPS = Cue(", also you cannot ... the turn you activate this card", unless=["^you cannot"])
_BINDS_THE_NEXT = Cue("^if summoned this way , the following effect cannot be activated")
_BINDS_EVERY_EFFECT = Cue(
    "either | any of | these effects | each of | this card's effects",
    "activate this card$",
    "the turn you activate this card , except",
    unless=["either player"],
)
_FOLLOWS = Cue(
    r"^\( | otherwise | then | also | and | but | however | after that | if not | if so | either way",
    "^it | they | their | its | that | those | these | at that time",
    "^(if | when) (you | they | it | he/she) (do | does | did | cannot | call | don't)",
    "^if (it | they | that | those | the result~ | this effect | (all | both) [<number>] result~)",
    "^(if | when) (summoned this way | this token)",
    "^this card's battle position cannot be changed until",
    "^you must also | you can also (special summon | add | destroy | draw)",
    "^for the rest of | [during] this turn | until the | after this (card | effect)",
    unless=["you do not (control | have)", "card (has been | was | is) flipped"],
)
_RULE_OF_A_COUNTER = Cue(r"^\( if a monster with (a | an) <counter> battles")
_OPENS_ON_IT = Cue("^it | its")
_JUST_SUMMONS = Cue(": you can special summon", unless=["^activate ... :"])
_UPKEEP = Cue("^if you (do not | cannot) , (destroy this card | this card is destroyed)$")
_LEANS = Cue(
    "(this | that) (turn | effect | way | battle | attack | target) | that [<any word>] (monster | card)",
    "the (selected | targeted | summoned | declared | chosen | revealed | excavated | sent | added"
    " | remaining | rest)",
    "those | these | next | token~ | you (paid | removed | can also) | treat it | this atk [/def] change",
    "instead$",
    "^remove that",
    "^special summon | add | send | destroy | draw | shuffle | place | return | banish | inflict"
    " | select | take",
)
_STANDS = Cue(
    "^an opponent's monster that battles | [this card] gains | while | when equipped | apply these",
    "^the first time | this attack position card",
    "gain~ (this | these | the following) effect~",
    "would ... instead",
    "^if (this card is special summoned , | a monster equipped with this card)",
    "^destroy this card during the end phase if",
    unless=["while that", "gains atk equal to that .. , until"],
)
_COUNTS_FROM_ACTIVATION = Cue("^destroy this card ... after activation")
_IS_A_LATER_EFFECT = Cue(
    "^if | when | each time | once per turn | during each",
    unless=["this card is activated | activate this card"],
)
_TIES_TWO_CARDS = Cue("^when .. (leaves | is removed from) the field , destroy")
_PICKS_A_CARD = Cue("summon | summoned | target~ | targeting | select | control of | equip")
_STARTS_AN_EFFECT = Cue("^when | whenever | while | once per | during | you can | each time | if this card")
_MAY_BE_AN_EFFECT = Cue(
    "^when | during",
    "(to | and) special summon this card",
    "you can special summon this card from your gy",
    unless=["from your gy ... by"],
)
_OFFERS_A_LIST = Cue("you can activate 1 of (these | the following) effects")
_ANNOUNCES = Cue("gain~ | has | have | with | apply | applies | get~ ... effect~", "^while equipped :$")


_ONE_OF_THESE = Phrase[LimitNote]("one of these")


@_ONE_OF_THESE.rule("<times> per turn , you can activate 1 of (these | the following) effects [:]")
def one_of_these(times: int, span: Span) -> LimitNote:
    """Where the bullets are effects in their own right, this is all that is left of the list."""
    return LimitNote(Limit(times=times, span=span), Reach.FOLLOWING, shared=True)


def is_punctuated(text: Text) -> bool:
    """Whether it has the colon or semicolon of an activation, rather than one that opens a list."""
    marks = [at for mark in ":;" if (at := text.outside_brackets(mark)) >= 0]
    return bool(marks) and not (min(marks) == len(text.words) - 1 and _ANNOUNCES.is_in(text))


def group_sentences(sentences: list[Sentence], scope: Scope, listed: bool = False) -> Layout:
    layout = Layout()
    for sentence in sentences:
        _place(sentence, layout, scope)
    if not scope.card.is_monster and not listed:
        find_card_activation(layout, scope.card)
    return layout


def _place(sentence: Sentence, layout: Layout, scope: Scope) -> None:
    text, passages = sentence.text, layout.passages
    if not sentence.bullets and (note := read_limit_sentence(text) or _ONE_OF_THESE.read(text)):
        _place_limit(note, layout, scope)
    elif not sentence.bullets and _OATH_AFTER_STEPS.is_in(text) and (last := _ALSO.all_in(text)[-1]):
        _place(Sentence(last.before), layout, scope)
        _place_proviso(last.after, layout)
    elif is_punctuated(text):
        passages.append(Passage([sentence], Role.ACTIVATED, punctuated=True, provisos=layout.for_next))
        layout.for_next = []
    elif _RULE_OF_A_COUNTER.is_in(text):
        passages.append(Passage([sentence], Role.LASTING, stands_apart=True))
    elif not scope.card.is_monster and _CARD_PROVISO.is_in(text):
        if sentence.bullets:
            passages.append(Passage([sentence], Role.ACTIVATED))
        layout.provisos.append(text)
    elif _BINDS_THE_NEXT.is_in(text):
        layout.for_next.append(text)
    elif not (sentence.bullets or _is_an_old_trigger(text, scope)) and (rule := read_card_rule(text, scope)):
        passages.append(Passage([sentence], Role.RULE, rule=rule))
    elif not sentence.bullets and PROVISO.is_in(text) and not is_itself_the_activation(text):
        _place_proviso(text, layout)
    elif passages and _follows(text, passages[-1], scope):
        _place_sequel(sentence, passages)
    else:
        activated = looks_activated(text) if scope.old_wording else _OFFERS_A_LIST.is_in(text)
        role = Role.ACTIVATED if activated else Role.LASTING
        passages.append(Passage([sentence], role, leans_back=_leans_back(text, layout, activated)))


def _place_limit(note: LimitNote, layout: Layout, scope: Scope) -> None:
    passages = layout.passages
    layout.limits.append(note)
    if note.rest is None:
        return
    if scope.old_wording and passages and passages[-1].role is Role.LASTING:
        next(each for each in reversed(passages) if not each.follows).role = Role.ACTIVATED
    if is_punctuated(note.rest) or read_limit_sentence(note.rest):
        _place(Sentence(note.rest), layout, scope)
    elif note.reach in (Reach.EVERY, Reach.FOLLOWING):
        layout.provisos.append(note.rest)
    else:
        _place_proviso(note.rest, layout)


def _is_an_old_trigger(text: Text, scope: Scope) -> bool:
    """An old "When X happens, you can Special Summon this card" is no procedure."""
    return scope.old_wording and _MAY_BE_AN_EFFECT.is_in(text) and looks_activated(text)


def _place_proviso(text: Text, layout: Layout) -> None:
    previous = last_effect(layout.passages)
    binds_one = previous and not _BINDS_EVERY_EFFECT.is_in(text)
    (previous.provisos if previous and binds_one else layout.provisos).append(text)


def _follows(text: Text, previous: Passage, scope: Scope) -> bool:
    """On a card that stays, a sentence on "it" is an effect of its own, unless it was just Summoned."""
    if scope.card.stays_on_field and _OPENS_ON_IT.is_in(text):
        return _JUST_SUMMONS.is_in(previous.head)
    return _FOLLOWS.is_in(text)


def _place_sequel(sentence: Sentence, passages: list[Passage]) -> None:
    previous = passages[-1]
    if _UPKEEP.is_in(sentence.text) and not (previous.punctuated or previous.is_card_activation):
        previous.role = Role.LASTING
    if sentence.text.words.startswith("("):
        previous.sentences.append(sentence)
    else:
        is_sequel = previous.role is not Role.RULE
        passages.append(Passage([sentence], Role.LASTING, leans_back=is_sequel, follows=is_sequel))


def _leans_back(text: Text, layout: Layout, activated: bool) -> bool:
    """Whether it speaks of what the effect before it did. A limit on use closes that effect."""
    previous = layout.passages[-1] if layout.passages else None
    if previous is None or previous.role is not Role.ACTIVATED:
        return False
    if any(note.start > previous.head.start for note in layout.limits) or _STANDS.is_in(text):
        return False
    if _COUNTS_FROM_ACTIVATION.is_in(text) and _IS_A_LATER_EFFECT.is_in(previous.head):
        return False
    if _TIES_TWO_CARDS.is_in(text) and not any(map(_PICKS_A_CARD.is_in, previous.texts)):
        return False  # it is about the card that an earlier effect picked
    return not (activated and _STARTS_AN_EFFECT.is_in(text)) and _LEANS.is_in(text)


def last_effect(passages: list[Passage]) -> Passage | None:
    return next((each for each in reversed(passages) if each.role is not Role.RULE), None)


def join_leaning(passages: list[Passage]) -> list[Passage]:
    kept: list[Passage] = []
    for passage in passages:
        if passage.leans_back and (previous := last_effect(kept)):
            previous.absorb(passage)
        else:
            kept.append(passage)
    return kept
