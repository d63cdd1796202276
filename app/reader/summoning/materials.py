"""The line of materials above an Extra Deck monster's effects."""

from msgspec.structs import replace

from app.effects.selection import CardFilter, Selection
from app.effects.span import Span
from app.reader.continuous.statement import with_filters
from app.reader.grammar.phrase import Phrase
from app.reader.nouns.filters import either
from app.reader.nouns.pronouns import IT

MATERIALS = Phrase[tuple[Selection, ...]]("materials line")
MATERIAL = Phrase[Selection]("material")


@MATERIAL.rule("<selections>")
def material(selections: tuple[Selection, ...], span: Span) -> Selection | None:
    """The plus sign parts the materials, though it could join a list of nouns."""
    return replace(selections[0], span=span) if len(selections) == 1 else None


@MATERIAL.rule(
    r"<least:number> (<more=+ | or more> [\( max [.] <most:number> \)] | x) <selection>", yields=-1
)
def so_many(
    least: int, selection: Selection, span: Span, more: bool = False, most: int | None = None
) -> Selection:
    return replace(selection, least=least, most=most or (None if more else least), every=False, span=span)


@MATERIAL.rule(r"<name> \( or <selection> \)")
def named_or_like(name: str, selection: Selection, span: Span) -> Selection:
    named = CardFilter(names=frozenset({name}))
    other = with_filters(selection.cards, lambda cards: named if cards == IT else cards)
    return replace(selection, cards=either([named, other]), span=span)


@MATERIALS.rule("<material> (+ <material>)*")
def materials(material: tuple[Selection, ...]) -> tuple[Selection, ...]:
    return material
