"""The verbs of events, each with its object. Teach a new event here."""

from msgspec.structs import replace

from app.effects.happening import Happening
from app.effects.selection import CardFilter, Mark, Relation, Selection
from app.effects.terms import Party, Position, SummonMethod, Window, Zone
from app.effects.trigger import Timing
from app.effects.verb import Verb
from app.reader.conditions.incidents import (
    ATTACKED,
    ATTACKING,
    BY_BATTLE,
    Incident,
    Incidents,
    Role,
    also,
)
from app.reader.grammar.phrase import Phrase
from app.reader.lexicon.numbers import Figures
from app.reader.lexicon.places import Place
from app.reader.lexicon.words import IS, LP, OR
from app.reader.nouns.filters import MONSTERS, both, each_of, marked, none_of
from app.reader.nouns.placing import in_places

_MOVE = Incident(Happening.SENT_TO_GY, is_move=True)
_SURVIVOR = none_of(marked(Mark.DESTROYED_BY_BATTLE))
_CHOSEN = "(targeted | selected | chosen | declared | designated)"
AS_TARGET = "(for an attack | as (an | the | its) attack target | as the target of (an | its | their) attack)"
AGAINST = "(on | against | targeting | that targets)"
_TO_PLAYER = f"(to (<victim:player> | <victim:whose> {LP}))"

# One verb with its object. Then its manners, and then lists of them.
PARTICIPLE = Phrase[Incidents]("participle of an event", passes_rank=True)  # after "is"
CARD_VERB = Phrase[Incidents]("what a card does", passes_rank=True)
PLAYER_VERB = Phrase[Incidents]("what a player does", passes_rank=True)
CLAUSE = Phrase[Incidents]("told event", passes_rank=True)
INCIDENTS = Phrase[Incidents]("incidents")


def enter_verbs(phrase: Phrase[Incidents], meanings: dict[str, Incident]) -> None:
    """A pattern may mark its `past` form, and name an `object`, `other`, `place` or `victim`."""
    for pattern, incident in meanings.items():
        phrase.rule(pattern, incident=incident)(_verb)


def _verb(
    incident: Incident,
    past: bool = False,
    object: Selection | None = None,
    other: CardFilter | None = None,
    place: Place | None = None,
    victim: Party | None = None,
) -> Incidents:
    incident = replace(incident, past=past, other=also(other, incident.other), party=victim or incident.party)
    if place:
        incident = replace(incident, origin=in_places((place,)))
    if object:
        incident = replace(counted(incident, object), subject=also(each_of(object), incident.subject))
    return (incident,)


def counted(incident: Incident, cards: Selection) -> Incident:
    return replace(incident, least=cards.least, most=cards.most or incident.most)


def other_event(deed: Verb, role: Role = Role.SUBJECT) -> Incident:
    return Incident(Happening.OTHER, deed=deed, role=role)


_OBJECT = "<object:cards affected?>"
OTHER_CARD = "<other:cards!>"
enter_verbs(
    PARTICIPLE,
    {
        "destroyed": Incident(Happening.DESTROYED),
        "sent | added | returned | shuffled": _MOVE,
        "sent there": Incident(Happening.SENT_TO_GY),
        "banished | removed from play": Incident(Happening.BANISHED),
        "tributed | offered as a tribute": Incident(Happening.TRIBUTED),
        "discarded": Incident(Happening.DISCARDED),
        "drawn": Incident(Happening.DRAWN),
        "used": Incident(Happening.USED_AS_MATERIAL),
        "set": Incident(Happening.SET),
        "removed from <place>": Incident(Happening.LEAVES),
        "flipped [face-up] | turned face-up | changed from face-down to face-up": Incident(Happening.FLIPPED),
        "flipped face-down": Incident(
            Happening.POSITION_CHANGED, other=CardFilter(positions=frozenset({Position.SET}))
        ),
        f"{_CHOSEN} ({AS_TARGET} | by an attack) [of {OTHER_CARD}] | the target of an attack": Incident(
            Happening.TARGETED_FOR_ATTACK
        ),
        f"({_CHOSEN} (for | by | as the target of) | the target of) <other:possessor> attack": Incident(
            Happening.TARGETED_FOR_ATTACK
        ),
        "[being] attacked": Incident(Happening.BATTLES, agent=ATTACKED),
        f"attacking [{OTHER_CARD}]": Incident(Happening.BATTLES, agent=ATTACKING),
        "attacking directly": Incident(Happening.BATTLES, agent=ATTACKING, direct=True),
        f"battling [{OTHER_CARD}] | involved in (a | the) battle": Incident(Happening.BATTLES),
        f"equipped with {OTHER_CARD}": Incident(Happening.EQUIPPED, may_be_a_state=True),
        "equipped to <object:group>": Incident(Happening.EQUIPPED, role=Role.OTHER, may_be_a_state=True),
        "excavated [from (the | your) deck] and sent": replace(
            _MOVE, origins=frozenset({Zone.DECK}), deed=Verb.EXCAVATE, unseen=True
        ),
        f"detached from {OTHER_CARD} [and sent to the gy] | detached and sent to the gy": Incident(
            Happening.SENT_TO_GY, origins=frozenset({Zone.NONE})
        ),
        "excavated": other_event(Verb.EXCAVATE),
        "revealed": other_event(Verb.REVEAL),
        f"attached to {OTHER_CARD}": other_event(Verb.ATTACH),
    },
)


@PARTICIPLE.rule("[successfully] <summoned>")
@PARTICIPLE.rule("<summoned> (/ | or) <or_set=set>", yields=-1)
@PARTICIPLE.rule(
    r"summoned \( excluding special summon \)", summoned=frozenset({SummonMethod.NORMAL, SummonMethod.FLIP})
)
@PARTICIPLE.rule("summoned by a <summoned:methods> summon", yields=-1)
def is_summoned(summoned: frozenset[SummonMethod], or_set: bool = False) -> Incidents:
    summon = Incident(Happening.SUMMONED, methods=summoned)
    return (summon, Incident(Happening.SET, subject=MONSTERS)) if or_set else (summon,)


@PARTICIPLE.rule("(changed | switched) [from <before:position>] to <position>")
def is_turned(position: Position, before: Position | None = None) -> Incidents | None:
    after, came = (CardFilter(positions=frozenset({each})) if each else None for each in (position, before))
    return None if position is before else (Incident(Happening.POSITION_CHANGED, other=after, before=came),)


@PARTICIPLE.rule("placed [face-up] (in | on) <place> [as a continuous (spell | trap)]")
@PARTICIPLE.rule("placed <state>")
@CARD_VERB.rule("move~ to (<place> | another <place:zone>)")
def is_placed(place: Place | None = None, state: CardFilter | None = None) -> Incidents:
    if place and place.deck_place:
        return (replace(_MOVE, destination=in_places((place,))),)
    return (replace(other_event(Verb.PLACE), subject=state, destination=place and in_places((place,))),)


_ATTACKS = "([successfully] (attack~ | <past=attacked>))"
_DECLARES = "(declare~ | <past=declared | made>)"
enter_verbs(
    CARD_VERB,
    {
        "(leave~ | (has | have) left | <past=left>) <place> | move~ out of <place>": Incident(
            Happening.LEAVES
        ),
        "return~ | <past=returned>": _MOVE,
        f"{_DECLARES} (an | its) attack [{AGAINST} {OTHER_CARD}]": Incident(Happening.ATTACK_DECLARED),
        f"{_DECLARES} (a direct attack [{AGAINST} you] | an attack {AGAINST} you directly)": Incident(
            Happening.ATTACK_DECLARED, direct=True
        ),
        f"(targets | selects) <object:group> {AS_TARGET}": Incident(
            Happening.TARGETED_FOR_ATTACK, role=Role.OTHER
        ),
        "becomes ((an | the) attack target | the target of an attack)": Incident(
            Happening.TARGETED_FOR_ATTACK
        ),
        f"{_ATTACKS} [{OTHER_CARD}]": Incident(Happening.BATTLES, agent=ATTACKING),
        f"{_ATTACKS} [you | your opponent ['s {LP}] | your {LP}] directly": Incident(
            Happening.BATTLES, agent=ATTACKING, direct=True
        ),
        f"(battle~ | <past=battled>) [[with | against] {OTHER_CARD}]": Incident(Happening.BATTLES),
        f"(destroy~ | <past=destroyed>) {_OBJECT}": Incident(Happening.DESTROYED, role=Role.CAUSE),
        f"sends {_OBJECT}": replace(_MOVE, role=Role.CAUSE),
        "becomes set": Incident(Happening.SET),
        "changes control": Incident(Happening.CONTROL_CHANGED),
        "changes [its] battle position": Incident(Happening.POSITION_CHANGED),
        f"becomes equipped with {OTHER_CARD}": Incident(Happening.EQUIPPED),
        "(becomes equipped | equips) to <object:group>": Incident(Happening.EQUIPPED, role=Role.OTHER),
        f"(pays | paid) {LP} to activate its effect": Incident(Happening.LP_PAID),
    },
)
CARD_VERB.rule(
    f"{_ATTACKS} [,] or (is | was) attacked [by [,] {OTHER_CARD}]",
    "is attacking or [is] being attacked",
    incident=Incident(Happening.BATTLES),
    yields=-2,
)(_verb)
CARD_VERB.rule(
    f"(did | does) not destroy {OTHER_CARD} by battle",
    incident=Incident(Happening.BATTLES, other=_SURVIVOR),
    yields=-2,
)(_verb)
CARD_VERB.means(
    "(did | does) not destroy (it | that monster) [by battle]",
    (Incident(Happening.BATTLES, other=both(MONSTERS, _SURVIVOR)),),
    yields=-3,
)


@CARD_VERB.rule("would be <summoned>")
def would_be_summoned(summoned: frozenset[SummonMethod]) -> Incidents:
    return (Incident(Happening.WOULD_BE_SUMMONED, methods=summoned),)


CARD_VERB.means(
    "would be destroyed by [a | that | this] battle",
    (Incident(Happening.DESTROYED, causes=BY_BATTLE, timing=Timing(windows=frozenset({Window.DURING}))),),
)

HARM = Phrase[Incidents]("harm")
_BATTLE_HARM, _EFFECT_HARM = Incident(Happening.BATTLE_DAMAGE), Incident(Happening.EFFECT_DAMAGE)
HARM.words(
    {
        "battle damage": (_BATTLE_HARM,),
        "effect damage": (_EFFECT_HARM,),
        "[battle [damage] or effect] damage": (_BATTLE_HARM, _EFFECT_HARM),
        "direct [battle] damage": (replace(_BATTLE_HARM, direct=True),),
        "piercing [battle] damage": (
            replace(_BATTLE_HARM, agent=ATTACKING, other=CardFilter(positions=frozenset({Position.DEFENSE}))),
        ),
    }
)
MUCH_HARM = Phrase[Incidents]("so much harm")
MUCH_HARM.passes("[any] <harm>")


@MUCH_HARM.rule("<figures> [points of] <harm>")
def so_much(figures: Figures, harm: Incidents) -> Incidents:
    least = 0 if figures.relation is Relation.AT_MOST else min(figures.values)
    most = None if figures.relation is Relation.AT_LEAST else max(figures.values)
    return tuple(replace(each, least_damage=least, most_damage=most) for each in harm)


_INFLICTS = "([successfully] (inflict~ | does | deals | causes | <past=inflicted> | <would=would inflict>))"
_TAKES = f"(take~ | receive~ | <past=took | taken> | <would=would take | {IS} about to take>)"


@CARD_VERB.rule(f"{_INFLICTS} <harm:so much harm> [{_TO_PLAYER}]")
@CLAUSE.rule(f"<harm:so much harm> (is | <past=was>) inflicted [{_TO_PLAYER}]")
@PLAYER_VERB.rule(f"{_INFLICTS} <harm:so much harm> {_TO_PLAYER}", role=Role.CAUSE)
@PLAYER_VERB.rule(f"{_TAKES} <harm:so much harm> [to (your | their) {LP}]", role=Role.PARTY)
def harms(
    harm: Incidents,
    role: Role = Role.SUBJECT,
    victim: Party = Party.ANY,
    past: bool = False,
    would: bool = False,
) -> Incidents | None:
    if would:
        harm = tuple(
            replace(each, happening=Happening.WOULD_TAKE_BATTLE_DAMAGE)
            for each in harm
            if each.happening is Happening.BATTLE_DAMAGE
        )
    return tuple(replace(each, role=role, party=victim, past=past) for each in harm) or None


enter_verbs(
    PLAYER_VERB,
    {
        f"(gain~ | increase~ (your | their) | <past=gained>) {LP}": Incident(
            Happening.LP_GAINED, role=Role.PARTY
        ),
        f"(pay~ | <past=paid>) {LP}": Incident(Happening.LP_PAID, role=Role.PARTY),
        f"(draw~ | <past=drew | drawn>) [{_OBJECT}]": Incident(Happening.DRAWN, role=Role.PARTY),
        f"set~ {_OBJECT}": Incident(Happening.SET, role=Role.PARTY),
        f"(discard~ | <past=discarded>) {_OBJECT}": Incident(Happening.DISCARDED, role=Role.HOLDER),
        f"(tribute~ | <past=tributed>) {_OBJECT}": Incident(Happening.TRIBUTED, role=Role.HOLDER),
        f"(add~ | send~ | <past=added | sent>) {_OBJECT}": replace(_MOVE, role=Role.HOLDER),
        f"(banish | banishes | <past=banished>) {_OBJECT}": Incident(Happening.BANISHED, role=Role.CAUSE),
        f"(destroy~ | <past=destroyed>) {_OBJECT}": Incident(Happening.DESTROYED, role=Role.CAUSE),
        f"(move~ {_OBJECT} out of | make~ {_OBJECT} leave) <place>": Incident(
            Happening.LEAVES, role=Role.CAUSE
        ),
        f"flip~ {_OBJECT} face-up": Incident(Happening.FLIPPED, role=Role.CAUSE),
        f"equip~ {OTHER_CARD} to <object:group>": Incident(Happening.EQUIPPED, role=Role.CAUSE),
        f"(excavate~ | <past=excavated>) {_OBJECT}": other_event(Verb.EXCAVATE, Role.PARTY),
        f"reveal~ {_OBJECT}": other_event(Verb.REVEAL, Role.PARTY),
        "negate~ (an attack | <object:group> 's attack)": Incident(Happening.ATTACK_NEGATED, role=Role.CAUSE),
        f"(target~ | declare~ | select~ | choose~) <object:group> {AS_TARGET}": Incident(
            Happening.TARGETED_FOR_ATTACK, role=Role.OTHER
        ),
        (
            f"({_DECLARES} an attack [{AGAINST} {OTHER_CARD}]"
            f" | {_ATTACKS} [{OTHER_CARD}]) [with <object:group>]"
        ): Incident(Happening.ATTACK_DECLARED, role=Role.HOLDER, subject=MONSTERS),
        f"{_DECLARES} a direct attack | {_ATTACKS} [you] directly": Incident(
            Happening.ATTACK_DECLARED, role=Role.HOLDER, subject=MONSTERS, direct=True
        ),
    },
)


@PLAYER_VERB.rule(
    f"[<would=would> | successfully] [<method> ([summon~] ({OR} | /) <method>)*] (summon~ | <past=summoned>)"
    f" [(/ | or) <or_set=set~>] [{_OBJECT}]"
)
def summons(
    method: tuple[SummonMethod, ...],
    object: Selection | None = None,
    would: bool = False,
    past: bool = False,
    or_set: bool = False,
) -> Incidents:
    summon = Incident(
        Happening.WOULD_BE_SUMMONED if would else Happening.SUMMONED,
        methods=frozenset(method),
        role=Role.PARTY,
    )
    sets = _verb(Incident(Happening.SET, subject=MONSTERS, role=Role.PARTY), past, object) if or_set else ()
    return _verb(summon, past, object) + sets
