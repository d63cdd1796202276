"""What may follow the verb of an event: its cause, where the card came from, and where it ends up."""

from msgspec.structs import replace

from app.effects.condition import Happened
from app.effects.happening import Cause, Happening
from app.effects.history import Done
from app.effects.selection import (
    THIS_CARD,
    Amount,
    Bond,
    CardFilter,
    Mark,
    Measure,
    Past,
    Ref,
    Relation,
    Selection,
)
from app.effects.terms import EVERYWHERE, Party, Period, Position, SummonMethod, Zone
from app.reader.conditions.activations import ALONE, Responses, plainly, source_of
from app.reader.conditions.history import history_of
from app.reader.conditions.incidents import ATTACKED, ATTACKING, BY_BATTLE, BY_EFFECT, Incidents, Manner
from app.reader.grammar.phrase import Phrase
from app.reader.grammar.values import Details, details
from app.reader.lexicon.places import Place
from app.reader.lexicon.words import ITS, OR, WAS, A
from app.reader.nouns.comparisons import measured
from app.reader.nouns.filters import ANY_CARD, MONSTERS, both, bounded, each_of, marked, none_of, tied
from app.reader.nouns.placing import in_places

_AS_COST = frozenset({Cause.COST})
_AS_MATERIAL = frozenset({Cause.MATERIAL})
_BANISHED = CardFilter(zones=frozenset({Zone.BANISHED}))
_AS_EQUIP = CardFilter(zones=frozenset({Zone.SPELL_TRAP}))
_BATTLE = "([a | that | the | this] battle~)"
_BY = "(by | because of | due to | from | with | in | as a result of)"

# What follows "by".
AGENCY = Phrase[Details]("agency", passes_rank=True).words(
    {
        f"[being destroyed by] {_BATTLE} | (an | 1) attack": details(causes=BY_BATTLE),
        "a direct attack | attacking directly": details(causes=BY_BATTLE, direct=True),
        "attacking": details(causes=BY_BATTLE, agent=ATTACKING),
        "a card in your opponent's possession": details(by=Party.OPPONENT),
    }
)
AGENCY.means(
    "(its [own] [pendulum] | this card's own | this | that) effect",
    details(causes=BY_EFFECT, by_card=THIS_CARD),
    yields=-1,
)


@AGENCY.rule(f"[being destroyed by] {_BATTLE} with <rival:cards?>")
@AGENCY.rule("attacking <rival:cards?>", role=ATTACKED)
@AGENCY.rule("<rival:possessor> [<direct=direct>] attack", role=ATTACKING, yields=1)
def battle_with(rival: CardFilter, role: CardFilter = ANY_CARD, direct: bool = False) -> Details:
    return details(causes=BY_BATTLE, rival=both(rival, role)) + (details(direct=True) if direct else ())


@AGENCY.rule("(<whose> | an opponent's) [<direct=direct>] attack")
def players_attack(whose: Party = Party.OPPONENT, direct: bool = False) -> Details:
    return battle_with(replace(MONSTERS, party=whose), ATTACKING, direct)


AGENCY.means(
    "a battle in which you took damage",
    details(
        causes=BY_BATTLE,
        conditions=(Happened(Happening.BATTLE_DAMAGE, party=Party.YOU, period=Period.BATTLE),),
    ),
)
AGENCY.means(
    "battle , and it was face-up at the start of the damage step",
    details(causes=BY_BATTLE, subject=none_of(marked(Mark.FLIPPED_BY_ATTACK))),
)


@AGENCY.rule(f"({_BATTLE} | [an] attack~) (involving | between) <group?>")
def battle_involving(group: Selection) -> Details:
    if group.least > 1:
        return details(causes=BY_BATTLE, subject=group.cards, rival=group.cards)
    return details(causes=BY_BATTLE, involving=group.cards)


@AGENCY.rule("<effects:sources of a link>", yields=1)
@AGENCY.rule("<effects:sources of a link> <controller:player> control~", yields=2)
def by_effect(effects: Responses, controller: Party | None = None) -> Details | None:
    source = source_of(effects)
    if source is None or all(each.card_only for each in effects):
        return None
    return _by(BY_EFFECT, controller or source[0], source[1])


@AGENCY.rule("an effect activated by <cards?>")
def by_effect_of(cards: CardFilter) -> Details:
    return _by(BY_EFFECT, cards.party, cards)


@AGENCY.rule("<cards?>", yields=2)
def by_card(cards: CardFilter) -> Details:
    cards = plainly(cards)
    if Mark.ATTACKING in cards.marks or cards.ref is Ref.ATTACKER:
        return battle_with(cards)
    is_any = replace(cards, party=Party.ANY, zones=frozenset()) == ANY_CARD
    return _by(frozenset(), cards.party, None) if is_any else details(by_card=cards)


@AGENCY.rule("<player>", yields=1)
def by_player(player: Party) -> Details:
    return details(by=player)


def _by(causes: frozenset[Cause], party: Party, cards: CardFilter | None) -> Details:
    if cards and replace(cards, party=Party.ANY, zones=frozenset()) == ANY_CARD and cards.party is party:
        cards = None
    stated = details(causes=causes, by=party, by_card=cards)
    return tuple((name, value) for name, value in stated if value and value is not Party.ANY)


REASON = Phrase[Details]("reason for it", passes_rank=True)
REASON.passes("(by | because of | due to | as a result of) <agency>")
REASON.means("(as | for) a cost", details(causes=_AS_COST))
REASON.means(f"because it {WAS} destroyed by battle", details(causes=BY_BATTLE))
REASON.means("to activate (its [own] | that monster's) effect", details(causes=_AS_COST), yields=-1)
REASON.means("to activate this effect", details(causes=_AS_COST, by_card=THIS_CARD))


@REASON.rule("(from | with | in) <agency>", yields=1)
def loosely_by(agency: Details) -> Details | None:
    """ "From your hand" is no cause."""
    cards = dict(agency).get("by_card")
    return None if cards and "causes" not in dict(agency) and cards.zones and not cards.kinds else agency


@REASON.rule("to activate <effects:sources of a link>")
def as_cost(effects: Responses) -> Details | None:
    source = source_of(effects)
    return source and _by(_AS_COST, *source)


_SUMMON = f"(({A} | the | {ITS}) [<methods>] summon [of <made:cards?>])"


@REASON.rule(
    f"(as | because it {WAS} used as) [{A} | the] [<methods>] material~ [monster]"
    f" [for ({_SUMMON} | <made:cards?>)]",
    f"[as a tribute] (for | in) {_SUMMON}",
    "to <methods> summon <made:cards?>",
)
def as_material(methods: tuple[frozenset[SummonMethod], ...], made: CardFilter | None = None) -> Details:
    stated = details(causes=_AS_MATERIAL, methods=frozenset().union(*methods))
    return stated + (details(by_card=made) if made else ())


REASONS = Phrase[Manner]("reasons for it", passes_rank=True)


@REASONS.rule("[either] <reason:reason for it>")
def one_reason(reason: Details) -> Manner:
    return (reason,)


@REASONS.rule(f"<reasons:reasons for it> {OR} <reason:reason for it>", yields=-1)
@REASONS.rule(f"<reasons:reasons for it> {OR} <reason:agency>", is_bare=True, yields=-1)
def further_reason(reasons: Manner, reason: Details, is_bare: bool = False) -> Manner | None:
    """In "your opponent's attack or card effect" the effect is theirs too."""
    last, stated = dict(reasons[-1]), dict(reason)
    if is_bare and last.get("causes") == _AS_COST:
        return None
    if "causes" not in last or "causes" not in stated:
        return None
    if last["causes"] == stated["causes"] == BY_EFFECT and stated.get("by") in (None, last.get("by")):
        return None  # one noun phrase: "a Spell or Trap effect"
    attacker = last.get("rival", ANY_CARD)
    if is_bare and Mark.ATTACKING in attacker.marks and "by" not in stated and stated["causes"] == BY_EFFECT:
        reason += _by(frozenset(), attacker.party, None)
    return (*reasons, reason)


@REASONS.rule("<reasons:reasons for it> , <spared:cards excepted> , or <reason:reason for it>", yields=-2)
def further_after_exception(reasons: Manner, spared: CardFilter, reason: Details) -> Manner | None:
    """'By card effect, except "Moth", or by battle'."""
    last = dict(reasons[-1])
    last["by_card"] = both(last.get("by_card", ANY_CARD), spared)
    return (*reasons[:-1], tuple(last.items()), reason) if last.get("causes") == BY_EFFECT else None


@REASONS.rule("<reasons:reasons for it> , <spared:cards excepted>", yields=6)
def but_for_one_card(reasons: Manner, spared: CardFilter) -> Manner | None:
    """'Takes damage from a card effect, except "Moth"'."""
    named = further_after_exception(reasons, spared, ())
    return named[:-1] if named and all(each.names for each in spared.none_of) else None


@REASONS.rule(
    "<reasons:reasons for it> , except <barred:reason for it> , or <reason:reason for it>", yields=-4
)
def further_after_barred(reasons: Manner, barred: Details, reason: Details) -> Manner | None:
    cards = dict(barred).get("by_card")
    return further_after_exception(reasons, none_of(cards), reason) if cards else None


MANNER = Phrase[Manner]("manner of it", passes_rank=True)
MANNER.passes("<reasons for it>", r"\( <reasons for it> \)")
DETAIL = Phrase[Details]("detail of an event", passes_rank=True).words(
    {
        "at the same time | at once": details(at_once=True),
        ALONE: details(most=1),
        "in any way | for any reason | successfully | including [by] drawing [it | them] | from anywhere": (),
        r"\( including flip summon and special summon \)": (),
        "[in] this way | [by] its own way": details(this_way=True),
        "without tributing": details(subject=none_of(CardFilter(summoned=frozenset({SummonMethod.TRIBUTE})))),
        r"as a result | \( unless it was attacked while face-down and destroyed by battle \)": (),
        "and [is | was] (banished | removed from play)": details(destination=_BANISHED),
        "and sent there": details(destination=CardFilter(zones=frozenset({Zone.GRAVEYARD}))),
        "for (your | their | a) normal draw [in (your | their) draw phase]": details(normal_draw=True),
        "while its owner controls it | and is still in (your | its owner's) possession": details(
            subject=CardFilter(party=Party.YOU)
        ),
        "while equipped [to a monster]": details(origin=_AS_EQUIP),
        "after being flipped face-up": details(subject=marked(Mark.FLIPPED)),
        "[during] this battle phase": details(period=Period.PHASE),
        "previously": (),
        "while face-up": details(subject=CardFilter(face_up=True)),
        r"\( even if it is face-down , but reveal it to your opponent in that case \)": (),
        "that does not target it": details(unseen=True),
        "since your last standby phase": details(unseen=True),
    }
)


DETAIL.means("with this effect", details(this_way=True), yields=-1)


@MANNER.rule("<detail:detail of an event>")
def one_detail(detail: Details) -> Manner:
    return (detail,)


@DETAIL.rule("<period>")
def within(period: Period) -> Details:
    return details(period=period)


@DETAIL.rule("[directly | while] <places!>", yields=1)
def origin(places: tuple[Place, ...]) -> Details | None:
    """ "From each player's field" is two events."""
    return None if places[0].party is Party.BOTH else details(origin=in_places(places))


@DETAIL.rule("except <places>", "from anywhere (except | other than) (<places> | <place>)", yields=-1)
def not_from(places: tuple[Place, ...] = (), place: Place | None = None) -> Details:
    return details(origin=CardFilter(zones=EVERYWHERE - in_places((place,) if place else places).zones))


_SENT = (
    "(and [is | was] (sent | added | returned) | and (sends | sent) (it | them | that monster) | and returns)"
)


@DETAIL.rule(
    "(to | into) <place> ((/ | or) <place>)*",
    f"{_SENT} [from <origin:place>] to <place> [<face>] [or [is] <banished=banished> [face-up]]",
    "and is now in <place> or <banished=banished>",
)
def destination(
    place: tuple[Place, ...], origin: Place | None = None, banished: bool = False, face: bool | None = None
) -> Details:
    there = in_places(place)
    there = replace(there, zones=there.zones | _BANISHED.zones) if banished else there
    came = details(origin=in_places((origin,))) if origin else ()
    return came + details(destination=there, ends_face_up=face)


@DETAIL.rule("(to | in) (a | an | the | your | their) [main monster] zone~ [that] <cards> point~ to")
def to_linked_zone(cards: CardFilter) -> Details:
    return details(subject=tied(Bond.POINTED_TO_BY, cards))


@DETAIL.rule("in <position>")
def in_position(position: Position) -> Details:
    return details(subject=CardFilter(positions=frozenset({position})))


@DETAIL.rule("<qualifier:postponed qualifier>", yields=5)
def postponed(qualifier: CardFilter) -> Details:
    """ "Destroys a monster by battle that is owned by your opponent"."""
    return details(subject=qualifier)


POSTPONED = Phrase[CardFilter]("postponed qualifier")
POSTPONED.passes("that <predicate>")


@POSTPONED.rule("whose <stat> is <relation> <compared>")
def whose_stat(stat: Measure, relation: Relation, compared: Amount) -> CardFilter:
    return bounded(stat, relation, measured(compared, stat))


@DETAIL.rule("<face>")
def facing(face: bool) -> Details:
    return details(ends_face_up=face)


@DETAIL.rule("while <state:how it stands!>", yields=2)
def meanwhile(state: CardFilter) -> Details | None:
    return details(agent=state) if state.ref is None and not state.zones else None


@DETAIL.rule("<exception:cards excepted>", yields=2)
def but_not(exception: CardFilter) -> Details:
    return details(subject=exception)


@DETAIL.rule(
    (
        f"[by] using [<only=only>] <group> [as [{A} | the | any of its] [fusion | synchro | xyz"
        " | link] material~ [monster~]]"
    ),
    "by tributing [<only=only>] <group>",
)
def using(group: Selection, only: bool = False) -> Details:
    spent = Past(Done.SUMMONED, using=each_of(group), using_only=only, using_least=group.least)
    return details(using=spent)


@DETAIL.rule("(with | using) <number> [or more] tribute~")
def with_tributes(number: int) -> Details:
    return using(Selection(MONSTERS, number))


UNLESS = Phrase[Details]("exception to an event", passes_rank=True).words(
    {
        "[by] drawing [it | them]": details(except_as=frozenset({Happening.DRAWN})),
        "(by | [by drawing it] for) [a | your | their] normal draw": details(
            except_as=frozenset({Happening.DRAWN}), normal_draw=False
        ),
    }
)
UNLESS.means("by being destroyed", details(except_as=frozenset({Happening.DESTROYED})), yields=3)
DETAIL.passes("except <exception to an event>", r"\( except <exception to an event> \)")


@UNLESS.rule("[(when | if) [it (is | was)] destroyed] <reason:reason for it>", yields=1)
def not_for(reason: Details) -> Details | None:
    stated = dict(reason)
    if stated.keys() == {"causes"}:
        return details(causes=frozenset(Cause) - stated["causes"])
    return details(except_by=stated["by_card"]) if stated.keys() - {"causes"} == {"by_card"} else None


@DETAIL.rule("because <host:incidents!>")
def with_its_host(host: Incidents) -> Details | None:
    """An Equip Card goes to the GY by rule when its monster leaves, however that came about."""
    first = host[0]
    if first.subject is None or first.subject.ref is not Ref.EQUIPPED or first.period:
        return None
    told = history_of(host, Period.TURN)
    is_plain = first.happening in (Happening.SENT_TO_GY, Happening.LEAVES) and not first.causes
    needs = details(conditions=(told,)) if told and not is_plain else ()
    return details(origin=_AS_EQUIP, causes=frozenset({Cause.RULE})) + needs if told else None
