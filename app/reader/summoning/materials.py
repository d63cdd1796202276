"""The line of materials above an Extra Deck monster's effects."""

from msgspec.structs import replace

from app.effects.selection import CardFilter, Selection
from app.effects.span import Span
from app.reader.continuous.statement import flat, with_filters
from app.reader.grammar.phrase import Phrase
from app.reader.nouns.filters import either
from app.reader.nouns.pronouns import IT

Materials = tuple[Selection, ...]
MATERIALS = Phrase[Materials]("materials line")
MATERIAL = Phrase[Materials]("material", passes_rank=True)


@MATERIAL.rule("<selections>", is_one=True)
@MATERIAL.rule("<selections>", is_one=False, yields=1)
def material(selections: Materials, is_one: bool, span: Span) -> Materials | None:
    """The plus sign parts the materials, though it could join a list of nouns."""
    return (
        tuple(replace(each, span=span) for each in selections) if is_one is (len(selections) == 1) else None
    )


@MATERIAL.rule(
    r"<least:number> (<more=+ | or more> [\( max [.] <most:number> \)] | x) <selection>", yields=-1
)
def so_many(
    least: int, selection: Selection, span: Span, more: bool = False, most: int | None = None
) -> Materials:
    return (replace(selection, least=least, most=most or (None if more else least), every=False, span=span),)


@MATERIAL.rule(r"<name> \( or <selection> \)")
def named_or_like(name: str, selection: Selection, span: Span) -> Materials:
    named = CardFilter(names=frozenset({name}))
    other = with_filters(selection.cards, lambda cards: named if cards == IT else cards)
    return (replace(selection, cards=either([named, other]), span=span),)


@MATERIALS.rule("<material> (+ <material>)*")
def materials(material: tuple[Materials, ...]) -> Materials:
    return flat(material)
