"""A Union monster's one effect, which is two choices: to equip itself, or to come back."""

import re

from app.effects.action import Action
from app.effects.condition import Condition, Exists
from app.effects.effect import Option
from app.effects.selection import CardFilter, Ref, Selection
from app.effects.terms import Zone
from app.effects.verb import Verb
from app.reader.activation import read_activated
from app.reader.draft import Draft
from app.reader.opening.clauses import read_opening
from app.reader.scope import Scope
from app.reader.text import Text

_EQUIP_OR_UNEQUIP = re.compile(
    r"(?P<opening>[^:;]*?)[,:]? ?you can (?:either:? )?(?P<equip>.*equip .+?),? or:? (?P<unequip>unequip .+)"
)


def read_union(head: Text, scope: Scope, draft: Draft) -> bool:
    """False, with `draft` untouched, for any other sentence."""
    match = _EQUIP_OR_UNEQUIP.fullmatch(head.words) if "unequip" in head.words else None
    if match is None:
        return False
    # "If you control this monster on the field" is said of the first choice only.
    opening = head.group(match, "opening")
    draft.opening.add(read_opening(opening.cut(0, (opening.words + ", if").find(", if")), scope))
    draft.opening.zones = frozenset({Zone.MONSTER, Zone.SPELL_TRAP})
    equip, unequip, own = head.group(match, "equip"), head.group(match, "unequip"), Draft()
    read_activated(equip, scope, own)
    itself = Selection(cards=CardFilter(ref=Ref.THIS), span=unequip.span)
    draft.optional = True
    draft.unread += own.unread
    draft.options = (
        Option(
            conditions=_stands_in(Zone.MONSTER, equip),
            targets=own.targets,
            actions=own.actions,
            span=equip.span,
        ),
        Option(
            conditions=_stands_in(Zone.SPELL_TRAP, unequip),
            actions=(Action(verb=Verb.SPECIAL_SUMMON, cards=itself, span=unequip.span),),
            span=unequip.span,
        ),
    )
    return True


def _stands_in(zone: Zone, text: Text) -> tuple[Condition, ...]:
    return (Exists(CardFilter(ref=Ref.THIS, zones=frozenset({zone})), span=text.span),)
