"""Events as conditions: what has already happened, and the battle under way."""

from msgspec.structs import replace

from app.effects.condition import Activated, Compare, Condition, Exists, Happened, Not, Since, Unseen
from app.effects.happening import Happening
from app.effects.response import Response
from app.effects.selection import THIS_CARD, Bond, CardFilter, Likeness, Mark, Past, Ref, Trait
from app.effects.terms import EVERYWHERE, ON_FIELD, Moment, Party, Period, Position
from app.effects.trigger import Trigger
from app.reader.conditions.activations import Responses
from app.reader.conditions.comparisons import chain_length
from app.reader.conditions.incidents import ATTACKED, ATTACKING, Incident, Incidents, as_trigger
from app.reader.conditions.logic import FACT, all_hold, any_holds, negated
from app.reader.conditions.presence import STILL
from app.reader.conditions.states import IMPLIED, is_such
from app.reader.conditions.timing import it_is
from app.reader.grammar.phrase import Phrase
from app.reader.nouns.binding import bind_parts, binder
from app.reader.nouns.filters import MONSTERS, both, either, marked, tied
from app.reader.nouns.history import with_history
from app.reader.scope import Scope

_BATTLING = marked(Mark.BATTLING)
_TURNED_OVER = marked(Mark.FLIPPED_BY_ATTACK)
_FROM_HAND = Exists(both(THIS_CARD, marked(Mark.ACTIVATED_FROM_HAND)))
_KEPT = frozenset(Happened.__struct_fields__) & frozenset(Incident.__struct_fields__) - {"period", "span"}
_IT_WAS_ACTIVATED = "(you activated this card | this card was activated)"
_CAME_UP = (Happening.SUMMONED, Happening.FLIPPED)
_NO_EVENT = Incident(Happening.OTHER)
_LOST = [
    name for name in as_trigger(_NO_EVENT).__struct_fields__ if name not in _KEPT | {"ends_face_up", "span"}
]


def history_of(incidents: Incidents, period: Period | None) -> Condition | None:
    """`period` is the one meant where the words name none."""
    told = [_happened(each, each.period or period) for each in incidents]
    if not all(told):
        return None
    parts = list(filter(None, told))
    return all_hold(*map(negated, parts)) if incidents[0].denied else any_holds(*parts)


def _happened(incident: Incident, period: Period | None) -> Condition | None:
    if period is None or any(getattr(incident, name) != getattr(_NO_EVENT, name) for name in _LOST):
        return None
    fields = {name: getattr(incident, name) for name in _KEPT}
    is_hidden = bool(incident.except_by or incident.except_as) or (incident.unseen and incident.least == 1)
    happened = replace(Happened(**fields), period=period, unseen=is_hidden)
    return _as_shown(happened) or happened


def _as_shown(happened: Happened) -> Condition | None:
    """A board marks how each card came and whether it has attacked, with no history given."""
    cards = happened.subject
    plain = Happened(happened.happening, cards, methods=happened.methods, period=happened.period)
    if (
        cards is None
        or cards.ref is None
        or happened != plain
        or happened.period not in (Period.TURN, Period.PHASE)
    ):
        return None
    match happened.happening:
        case Happening.SUMMONED if happened.period is Period.TURN:
            return Exists(both(cards, replace(marked(Mark.SUMMONED_THIS_TURN), summoned=happened.methods)))
        case Happening.ATTACK_DECLARED:
            return Exists(both(cards, marked(Mark.DECLARED_ATTACK)))
        case Happening.BATTLES if Mark.ATTACKING in cards.marks:
            return Exists(replace(cards, marks=cards.marks - {Mark.ATTACKING} | {Mark.ATTACKED}))
    return None


def state_of(incidents: Incidents) -> Condition | None:
    """The same words where they tell how things stand: "this card battles", "is equipped with"."""
    states = [_state(each) for each in incidents]
    if not all(states):
        return None
    whole = any_holds(*filter(None, states))
    return negated(whole) if incidents[0].denied else whole


def _state(incident: Incident) -> Condition | None:
    cards, other = incident.subject, incident.other
    if incident.happening is Happening.BATTLES:
        return _battle(cards or MONSTERS, other, bool(incident.direct))
    if not incident.may_be_a_state or cards is None:
        return None
    if incident.happening is Happening.SUMMONED:
        history = tuple(replace(past, methods=incident.methods) for past in cards.history)
        return Exists(replace(cards, summoned=incident.methods, history=history))
    if other and other.ref:
        return Exists(both(other, tied(Bond.EQUIPPED_TO, cards)))
    return Exists(both(cards, tied(Bond.EQUIPPED_WITH, other))) if other else None


def _battle(monster: CardFilter, foe: CardFilter | None, direct: bool) -> Condition:
    if direct:
        return Exists(replace(monster, marks=monster.marks - ATTACKING.marks | {Mark.ATTACKING_DIRECTLY}))
    role = monster.marks & (ATTACKING.marks | ATTACKED.marks)
    if foe is None:
        return Exists(monster if role else both(monster, _BATTLING))
    if role:
        facing = _as_attacked(both(foe, ATTACKED)) if role == ATTACKING.marks else both(foe, ATTACKING)
        return all_hold(Exists(monster), Exists(facing))
    if monster.ref is Ref.THIS or monster.party is Party.YOU:
        return all_hold(
            Exists(both(monster, _BATTLING)), Exists(replace(both(foe, _BATTLING), party=Party.OPPONENT))
        )
    return any_holds(*(_battle(both(monster, each), foe, False) for each in (ATTACKING, ATTACKED)))


def _as_attacked(foe: CardFilter) -> CardFilter:
    """A monster that was attacked face-down is face-up by the time that damage is calculated."""
    if foe.face_up is not False:
        return foe
    return both(replace(foe, face_up=None), either([CardFilter(face_up=False), _TURNED_OVER]))


@FACT.rule("<incidents>", yields=-1)
def happened(incidents: Incidents) -> Condition | None:
    first = incidents[0]
    if incidents[-1].period:
        return history_of(incidents, incidents[-1].period) if first.past else None
    if first.happening in (Happening.BATTLES, Happening.ATTACK_DECLARED) and (first.past or first.denied):
        return history_of(incidents, Period.TURN)
    return state_of(incidents) if first.happening is Happening.BATTLES else None


@FACT.rule(
    r"<fact:plain fact> \( use its original values if the [other] monster is no longer on the field \)"
)
def as_it_was_printed(fact: Condition) -> Condition | None:
    """That is the rule for any monster that has left."""
    return fact if isinstance(fact, Compare) else None


@FACT.rule("no <incidents>")
def none_did(incidents: Incidents) -> Condition | None:
    told = happened(incidents) if incidents[-1].period else None
    return told and negated(told)


@FACT.rule("<incidents>", yields=3)
def happened_to_it(incidents: Incidents) -> Condition | None:
    """With no period named, where a noun's own qualifiers cannot say it."""
    subject = incidents[0].subject
    if subject and subject.ref and all(each.happening in _CAME_UP for each in incidents):
        came = [_came_up(each) for each in incidents]
        return any_holds(*filter(None, came)) if all(came) else None
    return history_of(incidents, Period.DUEL) if incidents[0].past and subject and subject.ref else None


def _came_up(incident: Incident) -> Condition | None:
    cards = incident.subject
    if (
        cards is None
        or incident.denied
        or as_trigger(incident)
        != Trigger(incident.happening, cards, party=incident.party, methods=incident.methods)
    ):
        return None
    is_flip = incident.happening is Happening.FLIPPED
    return Exists(both(cards, marked(Mark.FLIPPED) if is_flip else CardFilter(summoned=incident.methods)))


@FACT.rule("<activations:having activated> [previously] <period> [\\( and was not negated \\)]")
def activated(activations: Responses, period: Period, least: int = 1) -> Condition:
    return any_holds(*(Activated(each, least, period=period) for each in activations))


@FACT.rule("<activations:having activated> <period> , <exception:cards excepted>")
def activated_but_for(activations: Responses, period: Period, exception: CardFilter) -> Condition:
    narrowed = (replace(each, card=both(each.card or CardFilter(), exception)) for each in activations)
    return activated(tuple(narrowed), period)


@FACT.rule(
    "<player> (has | have) activated <least:number> or more <activations> <period>",
    "<least:number> or more <activations> (have been | were) activated <period>",
    yields=-1,
)
def activated_often(
    activations: Responses, least: int, period: Period, player: Party = Party.ANY
) -> Condition:
    return activated(tuple(replace(each, party=player) for each in activations), period, least)


@FACT.rule(
    f"(<of_card={_IT_WAS_ACTIVATED}> | you activated this effect) in response to <answered:activations>"
    " [activation]",
    yields=-3,
)
def in_response(answered: Responses, of_card: bool = False) -> Condition:
    """The link before this one."""
    this = Response(card_only=of_card, card=THIS_CARD, answers=answered, unseen=True)
    return Activated(this, period=Period.CHAIN)


@FACT.rule(
    "multiple (cards / effects with the same name"
    " | cards with the same name , or the effects of such cards ,)"
    " (are | were) [[already] activated] in that chain"
)
def namesakes_in_the_chain() -> Condition:
    alike = CardFilter(zones=EVERYWHERE, likenesses=(Likeness(Trait.NAME, CardFilter(ref=Ref.ACTIVATED)),))
    return Unseen(test=Activated(Response(card=alike), least=2, period=Period.CHAIN))


@FACT.rule("<activations:having activated>", yields=5)
def was_used(activations: Responses) -> Condition | None:
    """ "During the End Phase, if this effect was activated"."""
    is_its_own = activations[0].effect_only and activations[0].card == THIS_CARD
    return activated(activations, Period.TURN) if is_its_own else None


@FACT.rule(
    "<incidents> [,] after (activating this (card | effect)"
    " | you (activated | resolved) this (card | effect))"
)
def since_this(incidents: Incidents) -> Condition | None:
    told = history_of(incidents, Period.TURN) if incidents[0].past else None
    return told and meanwhile(told, Since(Moment()))


@FACT.rule("<least:number> or more attacks have been declared <period>")
def attacks_declared(least: int, period: Period) -> Condition:
    return Happened(Happening.ATTACK_DECLARED, least=least, period=period)


# What held when something happened.
THEN = Phrase[Condition]("what held then")


@THEN.rule(f"while <cards> was {STILL} <quality:how it stands>")
@THEN.rule("while you controlled <cards>", quality=CardFilter(party=Party.YOU, zones=ON_FIELD))
def stood(cards: CardFilter, quality: CardFilter) -> Condition:
    return Exists(both(cards, quality))


THEN.rule("during <parts:stretches of time> [this turn]")(it_is)


@FACT.rule("<fact:plain fact> [,] <then:what held then>", yields=1)
def meanwhile(fact: Condition, then: Condition) -> Condition | None:
    if isinstance(fact, Happened):
        return replace(fact, meanwhile=(*fact.meanwhile, then), unseen=True)
    if isinstance(fact, Activated):
        return replace(
            fact, meanwhile=(*fact.meanwhile, then), activations=replace(fact.activations, unseen=True)
        )
    return None


@FACT.rule("<activations:having activated> <then:what held then> this turn")
def activated_then(activations: Responses, then: Condition) -> Condition | None:
    return meanwhile(activated(activations, Period.TURN), then)


# After "the turn" or "after", where the tense says nothing.
RECALLED = Phrase[Condition]("recalled event")
RECALLED.rule("<incidents>", period=Period.TURN)(history_of)
RECALLED.rule("<activations:having activated>", "<activations:activating>", period=Period.TURN)(activated)


@FACT.rule("[<cards>] (was | is) [<denied=not>] destroyed by (the | that | this) battle", yields=-3)
@FACT.rule("[<cards>] (was | is) <denied=not> destroyed [by battle]", yields=-3)
def lost_the_battle(cards: CardFilter = IMPLIED, denied: bool = False) -> Condition:
    lost = Exists(
        both(cards if cards.ref else CardFilter(ref=Ref.THEIR_BATTLER), marked(Mark.DESTROYED_BY_BATTLE))
    )
    return negated(lost) if denied else lost


@FACT.rule(
    (
        "[<cards>] was (<face> | in [<face>] <stance>) at the start of the damage step [and when it was"
        " destroyed]"
    ),
    yields=-3,
)
def as_the_battle_began(
    cards: CardFilter = IMPLIED, face: bool | None = None, stance: Position | None = None
) -> Condition:
    was_set = Exists(both(cards, _TURNED_OVER))
    faced = [] if face is None or stance is Position.ATTACK else [Not(was_set) if face else was_set]
    turned = (
        [Exists(both(cards, CardFilter(positions=frozenset({stance}))))]
        if stance and face is not False
        else []
    )
    return all_hold(*faced, *turned)


@FACT.rule("(<cards> (is | was | has been) | being) flipped face-up", yields=-1)
def was_flipped(cards: CardFilter = IMPLIED) -> Condition | None:
    return is_such(cards, marked(Mark.FLIPPED))


@FACT.rule("[was | is] <past:what befell it>", yields=3)
def was_done(past: Past) -> Condition | None:
    """With its subject unsaid: "if Summoned this way"."""
    return None if past == Past(past.done) else is_such(IMPLIED, with_history(past))


Phrase[Past]("what befell it").passes("<past>")
FACT.means(f"{_IT_WAS_ACTIVATED} from (your | the) hand", _FROM_HAND, yields=-3)
FACT.means("this card was set before activation", Not(_FROM_HAND))
FACT.means(
    "this card was set before activation and is on the field [at resolution]",
    all_hold(Not(_FROM_HAND), Exists(replace(THIS_CARD, zones=ON_FIELD))),
)
FACT.rule(f"{_IT_WAS_ACTIVATED} as chain link <figures>")(chain_length)


@binder.register
def _history(happened: Happened, scope: Scope) -> Condition:
    """A duel's history is searched by what happened to which card, from where and why, and no more."""
    happened = bind_parts(happened, scope)
    asks_more = happened.unseen or happened.by_card or happened.direct is not None or happened.least_damage
    return Unseen(test=happened, span=happened.span) if asks_more else happened
