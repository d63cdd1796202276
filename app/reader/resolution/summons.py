"""Summons made by effects, with their Tokens, Trap Monsters and materials."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from app.cards.model import Tag
from app.effects.action import Action, Body
from app.effects.selection import THIS_CARD, Amount, Bond, CardFilter, Measure, Ref, Selection
from app.effects.span import Span
from app.effects.terms import ON_FIELD, Party, Position, SummonMethod, Zone
from app.effects.verb import Verb
from app.reader.grammar.phrase import Phrase
from app.reader.grammar.values import Details, detailed, details
from app.reader.lexicon.traits import Traits
from app.reader.lexicon.words import ITS, OR, A
from app.reader.nouns.amounts import TERM
from app.reader.nouns.counts import EVERY
from app.reader.nouns.filters import ANY_CARD, MONSTERS, both, tied
from app.reader.nouns.lists import pooled
from app.reader.nouns.noun import NOUN, Noun, likeness
from app.reader.nouns.pronouns import IT, Pointing, unbound
from app.reader.resolution.adverbials import onto_field, stating
from app.reader.resolution.manner import MANNER, Act, Said, act, enter_act, performed, plain_act
from app.reader.resolution.step import DOING, Step, Steps, changed, forms, one_of

Summon = TypeVar("Summon", bound=Action)

_WHERE = "goal site to_zone positions keeps_position face_up materials"
_UNNAMED = Selection(ANY_CARD)
_PROPER = (
    SummonMethod.RITUAL, SummonMethod.FUSION, SummonMethod.SYNCHRO,
    SummonMethod.XYZ, SummonMethod.LINK, SummonMethod.PENDULUM,
)  # fmt: skip

POSITIONS = Phrase[frozenset[Position]]("positions")
SHORT_POSITION = Phrase[Position]("short position").words(
    {"[face-up] attack": Position.ATTACK, "[face-up] defense": Position.DEFENSE}
)
POSITIONS.means(
    "face-up (or | and/or) face-down defense position", frozenset({Position.DEFENSE, Position.SET})
)


@POSITIONS.rule("[(<position> | <position:short position>) [,] (or | and/or) [in]] <position>")
def positions(position: tuple[Position, ...]) -> frozenset[Position]:
    return frozenset(position)


stating("positions", "[both | all] in <value:positions>", r"\( in <value:positions> \)")
MANNER.words(
    {
        "face-up [,] or in face-down defense position": details(
            positions=frozenset(Position) - {Position.FACE_UP}
        ),
        "in the same [battle] position~ [(it was | they were) in [when destroyed]]": details(
            keeps_position=True
        ),
        rf"(ignoring | regardless of) ({ITS} | the | any) summoning conditions"
        rf" | \( ignoring ({ITS} | the | any) summoning conditions \)": details(ignores_conditions=True),
    }
)

BODY_PART = Phrase[Details]("body part").words({"(level | atk | def) ?": details()})


@BODY_PART.rule("<value:type>", field="type")
@BODY_PART.rule("<value:attribute>", field="attribute")
@BODY_PART.rule("level <value:number>", field="level")
@BODY_PART.rule("atk <value:number>", field="atk")
@BODY_PART.rule("def <value:number>", field="defense")
def body_part(field: str, value: object) -> Details:
    return ((field, value),)


@BODY_PART.rule("<tag>")
def body_tag(tag: Tag) -> Details:
    return details(tags=frozenset({tag}))


@MANNER.rule(r"\( <part:body part> (/ <part:body part>)+ \)")
def printed_body(part: tuple[Details, ...]) -> Details | None:
    body = detailed(Body(), *part)
    return details(body=body) if body else None


@MANNER.rule(f"[each] as ([{A}] <cards> | {A} <cards:adjectives>)")
def as_a_monster(cards: CardFilter) -> Details | None:
    is_a_monster = cards.ref is None and not cards.zones and cards.kinds <= MONSTERS.kinds
    return details(becomes=cards) if is_a_monster and (cards.tags or cards.bounds) else None


def summon(step: Step, said: Said) -> Step | None:
    there = said.destination
    if (said.goal and said.site) or (there and not (Zone.MONSTER in there.zones and there.zones <= ON_FIELD)):
        return None
    if there and (there.zones != ON_FIELD or (said.site and there.party is None)):
        return None  # a particular zone is `to_zone`, and "on the field" is where a card is
    if any(one.cards.positions and one.cards.zones.isdisjoint(ON_FIELD) for one in said.objects):
        return None  # off the field a monster has no position
    if said.materials and said.face_up is False:
        return None  # that is how the materials are banished
    choices = said.positions or frozenset({Position.SET} if said.face_up is False else ())
    step = (
        replace(step, positions=choices)
        if len(choices) > 1
        else replace(step, position=min(choices, default=None))
    )
    pointers = [tie.to for tie in said.to_zone.ties if tie.bond is Bond.POINTED_TO_BY] if said.to_zone else []
    step = replace(onto_field(step, said), pointed_to_by=pointers[0] if pointers else None)
    return with_materials(step, said.materials) if said.materials else step


@act(forms("special summon"), f"{_WHERE} ignores_conditions body becomes")
def special_summon(said: Said) -> Step | None:
    return summon(Step(Verb.SPECIAL_SUMMON, body=said.body, summoned_as=said.becomes), said)


def _by_method(method: SummonMethod) -> Act:
    build = partial(summon, Step(Verb.SPECIAL_SUMMON, method=method, summons_properly=True))
    return enter_act(forms(f"{method} summon"), build, _WHERE, implied=_UNNAMED)


_BY_METHOD = {method: _by_method(method) for method in _PROPER}


@DOING.rule(f"<method> ({OR} <method>)+ summon <said>")
def by_either_method(method: tuple[SummonMethod, ...], said: Said, span: Span) -> Steps | None:
    ways = [performed(_BY_METHOD[each], said, span) for each in method if each in _BY_METHOD]
    choices = [steps for steps in ways if steps]
    return (one_of(choices, span),) if len(choices) == len(method) else None


@DOING.rule("[this card] (is | can be) used to <doing>")
def used_for_a_ritual(doing: Steps) -> Steps | None:
    return doing if doing[0].method is SummonMethod.RITUAL else None


_NORMAL = Step(Verb.NORMAL_SUMMON)
enter_act(forms("normal summon"), partial(summon, _NORMAL), "positions")
enter_act(
    forms("tribute summon"), partial(summon, replace(_NORMAL, method=SummonMethod.TRIBUTE)), "positions"
)
plain_act(
    "normal summon (or | /) set", replace(_NORMAL, positions=frozenset({Position.ATTACK, Position.SET}))
)
plain_act(forms("flip summon"), Step(Verb.FLIP_SUMMON))


@DOING.rule("<doing> [,] as an additional normal summon")
def beyond_the_usual(doing: Steps) -> Steps | None:
    """One that an effect makes never counts as the turn's own."""
    return doing if doing[-1].verb is Verb.NORMAL_SUMMON else None


@DOING.rule("<doing> [,] without tributing")
def without_tributes(doing: Steps) -> Steps | None:
    free = replace(doing[0], materials=Selection(MONSTERS, least=0, most=0))
    is_one_summon = free.verb is Verb.NORMAL_SUMMON and free.cards and not free.cards.every
    return (free,) if len(doing) == 1 and is_one_summon else None


_USE = enter_act("use [only]", lambda _: Step(Verb.SEND, as_material=True), "as_material")
_MATERIAL_VERBS = (Verb.SEND, Verb.BANISH, Verb.RETURN_TO_DECK, Verb.DESTROY, Verb.TRIBUTE, Verb.DISCARD)


@DOING.rule("<doing> [,] by <spending:doing>", yields=1)
def used_by(doing: Steps, spending: Steps) -> Steps | None:
    """ "Use monsters in your GY, by banishing them"."""
    use, how = doing[0], spending[0]
    if len(doing) > 1 or len(spending) > 1 or not use.as_material or use.verb is not Verb.SEND:
        return None
    is_of_them = how.cards is not None and how.cards.cards == unbound(Pointing.THEY)
    return changed(doing, verb=how.verb, deck_place=how.deck_place) if is_of_them else None


@MANNER.rule("by <doing!>")
def by_spending(doing: Steps) -> Details | None:
    """No reading can say that materials are banished face-down."""
    return details(materials=doing) if are_materials(doing) and not doing[0].position else None


@MANNER.rule("[by] using [only] <said!> [only]")
def using(said: Said, span: Span) -> Details | None:
    steps = performed(_USE, said, span)
    return details(materials=steps) if steps and are_materials(steps) else None


def are_materials(steps: Sequence[Action]) -> bool:
    return all(step.cards and step.verb is steps[0].verb and step.verb in _MATERIAL_VERBS for step in steps)


def with_materials(step: Summon, spent: Sequence[Action]) -> Summon:
    """`spent` say which cards are used, and how they leave."""
    first = spent[0]
    named = tuple(_as_materials(each.cards) for each in spent if each.cards)
    materials = pooled(named, first.span or named[0].span or Span(0, 0))
    if step.summons_properly and materials.cards.ref is Ref.THIS:
        materials = Selection(MONSTERS, most=None, including=materials.cards, span=materials.span)
    elif materials.most is None and any(each.cards.ref is Ref.THIS for each in named):
        materials = replace(materials, including=THIS_CARD)
    elif len({each.cards.zones for each in named if each.most == 1 and not each.cards.ref}) == len(named) > 1:
        materials = replace(materials, one_each=True)
    verb = None if first.verb is Verb.SEND else first.verb
    return replace(step, materials=materials, materials_verb=verb, deck_place=first.deck_place)


def _as_materials(materials: Selection) -> Selection:
    """Those that the monster lists are the only ones that any summon could use; a total is its own."""
    ties = tuple(tie for tie in materials.cards.ties if tie.bond is not Bond.MENTIONED_ON)
    total = materials.total
    is_free = total is not None and bool(materials.cards.names) and materials.most == 1
    if total and total.amount.of:
        total = replace(total, amount=replace(total.amount, of=CardFilter(ref=Ref.AFFECTED)))
    cards = replace(
        materials.cards, ties=ties, unseen=materials.cards.unseen and ties == materials.cards.ties
    )
    return replace(materials, cards=cards, every=False, total=total, most=None if is_free else materials.most)


@NOUN.rule("its [fusion] materials")
def its_materials() -> Noun:
    return Noun(replace(EVERY, cards=both(MONSTERS, tied(Bond.MENTIONED_ON, IT))))


@TERM.rule("the <stat> of <cards> you ([are [attempting to]] ritual (summon | summoning))")
def of_the_ritual_monster(stat: Measure, cards: CardFilter) -> Amount:
    return Amount(measure=stat, of=CardFilter(ref=Ref.AFFECTED))


@DOING.rule("<doing> , 1 (to | on) each field", r"<doing> \( 1 (to | on) each side \)")
def one_for_each_side(doing: Steps) -> Steps | None:
    return changed(doing, side=Party.BOTH, has_side=True) if doing[-1].verb is Verb.SPECIAL_SUMMON else None


@MANNER.rule("with the (current | same) <traits> (of | as) <related>", yields=-1)
def modelled_on(traits: Traits, related: CardFilter) -> Details | None:
    """A Token that copies a monster."""
    return details(becomes=likeness(traits, related, same=True)) if len(traits.traits) > 2 else None
