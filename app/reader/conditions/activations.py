"""Activations, as the effects that answer them and the bans on them describe them."""

from msgspec.structs import replace

from app.cards.model import CardKind
from app.effects.history import Quality
from app.effects.response import Deed, Response
from app.effects.selection import THIS_CARD, CardFilter, Ref, Selection
from app.effects.span import Span
from app.effects.terms import DECKS, EVERYWHERE, Party, SummonMethod, Zone
from app.effects.verb import Verb
from app.reader.grammar.phrase import Phrase
from app.reader.grammar.values import Details, detailed, details
from app.reader.lexicon.places import Place
from app.reader.lexicon.words import ITS, LP, OR, THAT, A
from app.reader.nouns.filters import ANY_CARD, both, either, field_zones, having
from app.reader.nouns.placing import in_places
from app.reader.nouns.pronouns import Pointing, Unbound
from app.reader.shared_phrases import ACTIVATION

Responses = tuple[Response, ...]
_BACK_ROW_KINDS = frozenset({CardKind.SPELL, CardKind.TRAP})

# The cards that something is done to. "A card" does not rule out a second one; only "exactly" does.
SOME_CARDS = Phrase[Selection]("cards affected")
ALONE = (
    r"(\( and no [other] (card~ | monster~) [are [pendulum] (summoned | banished) [at the same time]] \)"
    " | and no other card~)"
)


@SOME_CARDS.rule("<group>", yields=2)
def some_cards(group: Selection) -> Selection:
    return replace(group, most=None, every=False) if group.most in (None, group.least) else group


@SOME_CARDS.rule("(exactly | only) <group>", yields=1)
@SOME_CARDS.rule(f"[exactly | only] <group> {ALONE} [<places>]")
@SOME_CARDS.rule(f"this 1 card [<places>] [{ALONE}]", group=Selection(THIS_CARD))
def just_these(group: Selection, places: tuple[Place, ...] = ()) -> Selection:
    cards = both(group.cards, in_places(places, field_zones(group.cards))) if places else group.cards
    return replace(group, cards=cards, most=group.most or group.least)


@SOME_CARDS.rule("this card [,] or <group>", yields=1)
def this_or_another(group: Selection) -> Selection:
    return Selection(either([THIS_CARD, group.cards]), most=None)


TARGETED = Phrase[Selection]("cards targeted")
TARGETED.passes("<cards affected>")


@TARGETED.rule("1 <group>", yields=-1)
def one_target(group: Selection) -> Selection | None:
    """Old text says "targets 1 monster" for exactly 1."""
    return group if group.most == 1 else None


DEED = Phrase[tuple[Deed, ...]]("included deed")
DEEDS = Phrase[tuple[Deed, ...]]("deeds")  # what an effect includes: "Special Summons a monster(s)"
DEED_VERB = Phrase[Verb]("included verb").words(
    {
        "destroy~ | destroying": Verb.DESTROY,
        "banish | banishes | banishing": Verb.BANISH,
        "discard~ | discarding": Verb.DISCARD,
        "draw~ | drawing": Verb.DRAW,
        "equip~ | equipping": Verb.EQUIP,
        "set~ | setting": Verb.SET,
        "tribute~ | tributing": Verb.TRIBUTE,
        "(take~ | gain~) control of": Verb.TAKE_CONTROL,
    }
)
_NEGATES = "(negate~ | negating)"
DEED.words(
    {
        f"{_NEGATES} (the | an) activation [of a (spell/trap card | card or effect)]": (
            Deed(Verb.NEGATE_ACTIVATION),
        ),
        f"{_NEGATES} (an | the | a monster's) attack": (Deed(Verb.NEGATE_ATTACK),),
        f"(increase~ | gain~) {LP}": (Deed(Verb.GAIN_LP),),
        f"paying [{ITS}] {LP}": (Deed(Verb.PAY_LP),),
        f"detaching [{A} | {ITS} [own]] [xyz] material~": (Deed(Verb.DETACH),),
        "declaring exactly 1 card name": (Deed(Verb.DECLARE),),
    }
)


@DEED.rule("<verb:included verb> <cards>")
@DEED.rule("send~ <cards> to the gy", verb=Verb.SEND)
def deed(verb: Verb, cards: CardFilter) -> tuple[Deed, ...]:
    return (Deed(verb, cards),)


@DEED.rule(f"(inflict~ | inflicting) [effect] damage [to (<player> | <player:whose> {LP})]", verb=Verb.DAMAGE)
@DEED.rule(f"make~ <player> gain {LP}", verb=Verb.GAIN_LP)
@DEED.rule("make~ <player> discard [a card~]", verb=Verb.DISCARD)
def deed_to_player(verb: Verb, player: Party = Party.ANY) -> tuple[Deed, ...]:
    return (Deed(verb, party=player),)


@DEED.rule("<method> (summon~ | summoning) (<cards> | <places>)", verb=Verb.SPECIAL_SUMMON)
@DEED.rule(f"{_NEGATES} the [<method> [or <method>]] summon [of <cards>]", verb=Verb.NEGATE_SUMMON)
def summons(
    verb: Verb,
    method: SummonMethod | tuple[SummonMethod, ...],
    cards: CardFilter | None = None,
    places: tuple[Place, ...] = (),
) -> tuple[Deed, ...] | None:
    methods = frozenset(method) if isinstance(method, tuple) else frozenset({method}) - {SummonMethod.SPECIAL}
    if verb is Verb.SPECIAL_SUMMON and any(each.broadly is not SummonMethod.SPECIAL for each in methods):
        return None
    return (Deed(verb, in_places(places) if places else cards, methods),)


@DEED.rule("(add~ | return~ | shuffle~) <cards> (to | into) <place> (<connector> <place>)*")
def moves(
    cards: CardFilter, place: tuple[Place, ...], connector: tuple[object, ...]
) -> tuple[Deed, ...] | None:
    zones = frozenset().union(*(each.zones for each in place))
    verbs = {Verb.ADD_TO_HAND if zone is Zone.HAND else Verb.RETURN_TO_DECK for zone in zones}
    return tuple(Deed(verb, cards) for verb in sorted(verbs)) if zones <= DECKS | {Zone.HAND} else None


@DEEDS.rule(f"<deeds:included deed> ({OR} <deeds:included deed>)*")
def any_deed(deeds: tuple[tuple[Deed, ...], ...], span: Span) -> tuple[Deed, ...]:
    return tuple(replace(each, span=span) for group in deeds for each in group)


DEEDS.means(
    f"{_NEGATES} the summon or the activation of a spell/trap card",
    (Deed(Verb.NEGATE_SUMMON), Deed(Verb.NEGATE_ACTIVATION)),
)

# One kind of activation. Only one that ends in "card" or "effect" is closed, and can stand before an "or".
CLOSED_SOURCE = Phrase[Response]("closed source")
SOURCE = Phrase[Response]("source of a link")
SOURCES = Phrase[Responses]("sources of a link")
_EFFECTS = "([activated] effect~)"


def plainly(cards: CardFilter) -> CardFilter:
    """Here "your opponent's monster" is any of theirs, and none named before."""
    is_any = isinstance(cards, Unbound) and cards.pronoun.pointing is Pointing.YOURS
    return cards.pronoun.described if is_any and isinstance(cards, Unbound) else cards


def of_cards(cards: CardFilter, card_only: bool = False) -> Response:
    cards = plainly(cards)
    card_only = card_only and CardKind.MONSTER not in cards.kinds and cards.ref is None
    kinds = cards.kinds or (_BACK_ROW_KINDS if card_only else frozenset())
    party = cards.party if cards.party in (Party.YOU, Party.OPPONENT) else Party.ANY
    if replace(cards, kinds=frozenset(), party=Party.ANY) == ANY_CARD:
        return Response(party, kinds if len(kinds) < len(CardKind) else frozenset(), card_only)
    return Response(party, kinds, card_only, card=cards)


@CLOSED_SOURCE.rule(f"<cards> ['s] {_EFFECTS}", f"[{A} | the | any] {_EFFECTS} of <cards!>")
@CLOSED_SOURCE.rule(f"<cards> ([,] (or | and | and/or) [{ITS}] | /) {_EFFECTS}", yields=-1)
def effect_of(cards: CardFilter) -> Response:
    return of_cards(cards)


@CLOSED_SOURCE.rule("<whose> activated <cards> effect~")
def activated_effect(whose: Party, cards: CardFilter) -> Response:
    return replace(of_cards(cards), party=whose)


@CLOSED_SOURCE.rule(f"[{A} | any | <whose>] {_EFFECTS}")
def any_effect(whose: Party = Party.ANY) -> Response:
    return Response(whose)


@CLOSED_SOURCE.rule("<cards> card~", yields=-1)
def spell_card(cards: CardFilter) -> Response | None:
    return of_cards(cards, card_only=True) if cards.kinds and cards.kinds <= _BACK_ROW_KINDS else None


@CLOSED_SOURCE.rule("<cards> 's pendulum effect~")
def pendulum_effect(cards: CardFilter) -> Response:
    return Response(effect_only=True, card=replace(cards, zones=frozenset({Zone.PENDULUM}), as_printed=True))


SOURCE.passes("<closed source>")


@SOURCE.rule("<cards>", yields=1)
def card_itself(cards: CardFilter) -> Response | None:
    cards = plainly(cards)
    if CardKind.MONSTER in cards.kinds or cards.ref not in (None, Ref.THIS):
        return None
    return replace(of_cards(cards, card_only=True), card_only=True)


@SOURCES.rule("<source:source of a link>")
def one_source(source: Response) -> Responses:
    return (source,)


@SOURCES.rule(f"<first:closed source?> ({OR} | [,] and | [,] and/or) <rest:sources of a link>", yields=-1)
def sources(first: Response, rest: Responses) -> Responses | None:
    """Kinds that differ in nothing else make one response."""
    second = rest[0]
    if not (second.kinds or second.card):
        return None  # "a Spell Card or effect"
    if second.party is Party.ANY:
        second = replace(second, party=first.party)
    of_back_row = [each.card_only for each in (first, second) if each.kinds & _BACK_ROW_KINDS]
    if (
        first.card
        or second.card
        or not first.kinds
        or first.party != second.party
        or len(set(of_back_row)) > 1
    ):
        return (first, second, *rest[1:])
    return (replace(first, kinds=first.kinds | second.kinds, card_only=any(of_back_row)), *rest[1:])


# What follows the noun, or "is activated".
DETAIL = Phrase[Details]("detail of a link", passes_rank=True).words(
    {
        # The list that follows says which.
        f"{THAT} include~ (any | 1 | either) of (these | the following) effects": (),
        r"\( except battle damage \)": (),
        f"{THAT} could have targeted this card": details(unseen=True),
        f"{THAT} tosses a coin [once]": details(card=having(Quality.TOSSES_COIN)),
        f"{THAT} requires a (die | dice) roll": details(card=having(Quality.ROLLS_DIE)),
        f"{THAT} (is | was) already face-up": details(effect_only=True),
    }
)
_WITH_AN_EFFECT = f"(({THAT} (include~ | has | have) | with) (an | the) effect)"
_THAT = f"(({THAT} | {_WITH_AN_EFFECT} (that | to | of)) [would | could | can | will])"


@DETAIL.rule(f"({_THAT} target~ | targeting) <targets:cards targeted!>")
@DETAIL.rule(f"{_THAT} target~ and <destroys=destroy~> <targets:cards targeted!>")
def targeting(targets: Selection, destroys: bool = False) -> Details:
    return details(targets=targets, would_destroy=targets) if destroys else details(targets=targets)


@DETAIL.rule(
    f"({THAT} (would | will) destroy | {THAT} destroys | to destroy) <victims:cards targeted!>", yields=-1
)
def destroying(victims: Selection) -> Details:
    return details(would_destroy=victims)


@DETAIL.rule(f"({_THAT} | {THAT} include~ | of) <deeds!> [when it resolves | at resolution]")
def including(deeds: tuple[Deed, ...]) -> Details:
    return details(includes=deeds)


@DETAIL.rule("by <deeds>")
def paid_by(deeds: tuple[Deed, ...]) -> Details:
    return details(paid_by=deeds)


@DETAIL.rule("<places!>", yields=1)
def activated_in(places: tuple[Place, ...]) -> Details:
    return details(card=in_places(places))


@DETAIL.rule("except <places>")
def not_activated_in(places: tuple[Place, ...]) -> Details:
    return details(card=CardFilter(zones=EVERYWHERE - in_places(places).zones))


@DETAIL.rule("<cards:cards excepted>", "<cards:how it stands>", "with <cards:what it has>", yields=2)
def of_such_a_card(cards: CardFilter) -> Details | None:
    is_a_qualifier = cards.none_of or cards.ties or cards.likenesses or cards.bounds or cards.other
    return details(card=cards) if is_a_qualifier and not cards.zones else None


@DETAIL.rule("[activated] by <player>")
def activated_by(player: Party) -> Details:
    return details(party=player)


@DETAIL.rule(
    "in response to [the [card or effect] activation of] <answered:activations!> [activation]",
)
def in_response(answered: Responses) -> Details:
    is_yours = all(each.party is Party.YOU for each in answered)
    if all(replace(each, span=None) == Response(Party.YOU) for each in answered):
        return details(answers_yours=True)
    return details(answers_yours=is_yours, answers=answered, unseen=True)


@DETAIL.rule("in response to <whose> card or effect activation of <answered:activations!>", yields=-1)
def in_response_to_whose(whose: Party, answered: Responses) -> Details:
    return in_response(tuple(replace(each, party=whose, card_only=False) for each in answered))


def with_detail(responses: Responses, detail: Details) -> Responses | None:
    found = []
    for response in responses:
        for card in (value for name, value in detail if name == "card"):
            response = replace(response, card=both(response.card or ANY_CARD, card))
        found.append(detailed(response, tuple(pair for pair in detail if pair[0] != "card")))
    return tuple(filter(None, found)) if all(found) else None


DESCRIBED = Phrase[Responses]("described links", passes_rank=True)
DESCRIBED.passes("<sources of a link>")
DESCRIBED.rule("<responses:described links> [,] <detail:detail of a link>", yields=2)(with_detail)
ACTIVATIONS = Phrase[Responses]("activations")  # one for each kind that cannot be put with the others


@ACTIVATIONS.rule("<responses:described links>")
def activations(responses: Responses, span: Span) -> Responses:
    return tuple(replace(each, card=_anywhere(each.card), span=span) for each in responses)


def _anywhere(card: CardFilter | None) -> CardFilter | None:
    """A filter with no zones is of the field, but an effect may be activated elsewhere."""
    return replace(card, zones=EVERYWHERE) if card and not (card.zones or card.ref) else card


@ACTIVATION.rule("<activations>")
def activation(activations: Responses) -> Response | None:
    return activations[0] if len(activations) == 1 else None


# A clause: "your opponent activates a monster effect".
ACTIVATING = Phrase[Responses]("activating", passes_rank=True)
ACTIVATED = Phrase[Responses]("having activated", passes_rank=True)
_DETAILS = "([,] <further:detail of a link>)*"


@ACTIVATING.rule("<player> (activate~ | use~) <responses:described links>")
@ACTIVATING.rule("activates <responses:described links>", player=Party.OPPONENT)
@ACTIVATED.rule("<player> [has | have] [successfully] activated <responses:described links>")
@ACTIVATING.rule(f"<responses:described links> [,] ((is | are) (activated | chained) | activates) {_DETAILS}")
@ACTIVATED.rule(
    f"<responses:described links> [,] (was | were | (has | have) been) [successfully] activated {_DETAILS}"
)
def activating(
    responses: Responses, span: Span, player: Party = Party.ANY, further: tuple[Details, ...] = ()
) -> Responses | None:
    found: Responses | None = responses
    for detail in further + ((details(party=player),) if player is not Party.ANY else ()):
        found = found and with_detail(found, detail)
    return found and activations(found, span)


_ITS_EFFECT = f"({ITS} | an) effect~ {_DETAILS}"


@ACTIVATING.rule(f"<cards> [{THAT} is <already=already> <places>] [,] activates {_ITS_EFFECT}")
@ACTIVATED.rule(f"<cards> [has] activated {_ITS_EFFECT}")
def activates_its_effect(
    cards: CardFilter,
    further: tuple[Details, ...],
    span: Span,
    already: bool = False,
    places: tuple[Place, ...] = (),
) -> Responses | None:
    response = of_cards(both(cards, in_places(places)) if places else cards)
    return activating((replace(response, effect_only=already),), span, further=further)


ACTIVATED.words(
    {
        "(this | that | the previous) effect [of this card] was (activated | used | applied)"
        " | this card (activated | has applied) this effect | you activated this effect": (
            Response(effect_only=True, card=THIS_CARD, unseen=True),
        )
    }
)
ACTIVATED.means(
    "this card was activated | you activated this card",
    (Response(card_only=True, card=THIS_CARD),),
    yields=-3,
)


def source_of(responses: Responses) -> tuple[Party, CardFilter | None] | None:
    """Whose effects they are, and of which cards, where no more than that is said."""
    parties = {each.party for each in responses}
    if len(parties) > 1 or any(
        each.includes or each.targets or each.would_destroy or each.unseen for each in responses
    ):
        return None
    cards = either([_card_of(each) for each in responses])
    return parties.pop(), None if cards == ANY_CARD else cards


def _card_of(response: Response) -> CardFilter:
    card = response.card or ANY_CARD
    zones = frozenset() if card.zones == EVERYWHERE else card.zones
    return replace(card, zones=zones, kinds=card.kinds or response.kinds)
