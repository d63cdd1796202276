"""Putting what a proviso says into its effect: "Activate only when ...", oaths, "must be face-up"."""

from msgspec.structs import replace
from msgspec.structs import replace as rescoped

from app.effects.action import Action
from app.effects.effect import Part
from app.effects.lasting import Lasting
from app.effects.selection import THIS_CARD, CardFilter, Ref, Selection
from app.effects.terms import Zone
from app.effects.verb import Verb
from app.reader.conditions.provisos import PROVISO, Proviso
from app.reader.conditions.reading import read_requirements
from app.reader.continuous.reading import read_modifiers
from app.reader.draft import Draft
from app.reader.grammar.cues import Cue
from app.reader.nouns import binding
from app.reader.nouns.filters import MONSTERS
from app.reader.scope import Scope
from app.reader.text import Text

_ACTIVATE = (
    "([[you] can [only | also]] (activate | use) [this card | this effect | them]"
    " | this (card | effect) can [only | also] be (activated | used))"
)
_LEAD = "(when | if | during | while | at | in | after | before | on | once | as chain link)"
_ONLY_WHEN = Cue(f"^({_ACTIVATE} [only] | only) {_LEAD}")
_ITS_LEAD = Cue(_LEAD)
_A_TIME = Cue("^<time of use>$")
_RESTRICTS = Cue(
    "^activate only (if | when | while | during)",
    (
        "must ... to (activate | use) [and [to] resolve] [either of] (this | these) (card | effect~"
        " | card's effect~)$"
    ),
)
_LIMITS_USE = Cue(
    "^you (can | cannot) [only] (activate | use) this | to activate this card", "cannot be activated"
)
_EQUIPS_ONLY = Cue("^equip [this card] only | this card can only be equipped | you can only equip")
_IS_QUICK = Cue("quick effect | either player's turn")
_DONE_AS_IT_RESOLVES = (Lasting.NEGATED, Lasting.DIRECT_ATTACK, Lasting.PIERCING)
_OF_THAT_MONSTER = Cue("^its")


def is_a_restriction(text: Text) -> bool:
    """Whether a sentence says only what an activation needs."""
    return ":" not in text.words and ";" not in text.words and _RESTRICTS.is_in(text)


def read_proviso(text: Text, scope: Scope, draft: Draft) -> None:
    text = text.strip()
    inner = rescoped(scope, it=scope.that) if scope.that and _OF_THAT_MONSTER.is_in(text) else scope
    if proviso := binding.read(PROVISO, text, inner):
        _apply(proviso, text, draft)
    elif (_ONLY_WHEN.is_in(text) or _A_TIME.is_in(text)) and (lead := _ITS_LEAD.first_in(text)):
        draft.require(read_requirements(lead.onwards, scope))
    elif (oaths := read_modifiers(text, scope)) is None:
        _leave_unread(text, draft)
    elif any(
        each.changes_stats or each.kind in _DONE_AS_IT_RESOLVES for each in oaths
    ):  # "the turn this is activated" was only how long
        draft.actions += (Action(verb=Verb.APPLY, modifiers=oaths, span=text.span),)
    else:
        draft.oaths += oaths


def _apply(proviso: Proviso, text: Text, draft: Draft) -> None:
    if proviso.says:
        draft.require(proviso.says)
    if proviso.quick_if:
        draft.quick_if = (proviso.quick_if,)
    if proviso.equips_to:
        equip_to(proviso.equips_to, text, draft)
    if need := proviso.to_resolve:
        draft.actions = tuple(replace(each, conditions=(*each.conditions, need)) for each in draft.actions)
    draft.must_stay = proviso.must_stay or draft.must_stay


def _leave_unread(text: Text, draft: Draft) -> None:
    if _EQUIPS_ONLY.is_in(text):
        equip_to(None, text, draft)
        draft.leave_unread(Part.TARGET, text)
    elif _IS_QUICK.is_in(text):
        draft.leave_unread(Part.KIND, text)
    else:
        limits_use = is_a_restriction(text) or _LIMITS_USE.is_in(text)
        draft.leave_unread(Part.CONDITION if limits_use else Part.RESOLUTION, text)


def equip_to(cards: CardFilter | None, text: Text, draft: Draft) -> None:
    """An Equip Spell targets the monster that it will be equipped to."""
    cards = replace(cards or MONSTERS, face_up=True, zones=frozenset({Zone.MONSTER}))
    draft.targets += (Selection(cards, span=text.span),)
    onto = Selection(CardFilter(ref=Ref.TARGET), strict=True)
    draft.actions += (Action(verb=Verb.EQUIP, cards=Selection(THIS_CARD), onto=onto, span=text.span),)
