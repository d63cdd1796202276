"""What an unread clause might bear on, going by its words alone."""

from app.effects.effect import Part, Topic, Unread
from app.effects.selection import THIS_CARD, CardFilter, Ref
from app.reader.grammar.cues import Cue
from app.reader.text import Text

_CHANGES = (
    "(gain~ | lose~ | become~ | increase~ | increased | decrease~ | decreased | reduce | reduced | halve"
    " | halved | double | doubled | switch | switched | change | changed)"
)
_FORBIDS = "(cannot | neither | only | must | no)"  # a permission puts no yes in doubt
_ACTIVATES = "(activate~ | activated | activating | activation~)"
_SUMMONS = "(summon~ | summoned | summoning)"

_OWN_SUMMON = Cue(
    r"can also xyz summon | summon [/set | or set] [\( but not set \)] (this (card | monster) | it)",
    "this card's <method> summon",
    "^[this (card | monster)] (must | cannot | can only) [first] be [either] [<any word>] summoned",
    "^requires",
)
_OWN_ACTIVATION = Cue(
    f"{_ACTIVATES} [both of] (this card's | these | the following | this) effect~",
    "the following effect cannot | can also <method> summon",
    "^must | you can only activate 1 <name> per turn",
)
_STOPS_ACTIVATIONS = Cue(f"{_FORBIDS} ... {_ACTIVATES} | play | played")
_RULES_ON_SUMMONS = Cue(
    f"{_FORBIDS} | can ... {_SUMMONS} | tribute~ | tributed | material~ | place a monster | control <number>"
)
_CUES = {
    Topic.STATS: Cue(f"{_CHANGES} | original ... atk | def", f"atk | def ... {_CHANGES} | is | are"),
    Topic.BATTLE: Cue(
        "battle damage | piercing | (by | of | that | in | a) battle | damage calculation | battles",
        "(no | any | all) damage | (would | cannot) (be destroyed | take)",
        unless=["battle (phase~ | position~)"],
    ),
    Topic.ATTACK: Cue(
        "attack~ | attacked | attacking",
        "skip~ | conduct~ | enter~ | end | ends .. battle phase~",
        "battle phase~ .. skipped | ends | twice | conducted",
        unless=["attack [or defense] position", "(the | at) end of"],
    ),
    Topic.ACTIVATION: Cue(
        "cannot [be] (target | targeted) | neither player can target | their effects [,] cannot be used"
    ),
    Topic.NEGATION: Cue("negate~ | negated | negating | negation | unaffected"),
    Topic.OWN_SUMMON: _OWN_SUMMON,
    Topic.DESTRUCTION: Cue("destroy~ | destroyed | destroying"),
    Topic.MOVEMENT: Cue(
        "banish | banishes | banished | banishing | return~ | returned | shuffle~ | shuffled | send~ | sent",
        "add~ | added | control of | (remove~ | removed) from play | special summon",
        unless=["cards [you] (returned | sent | banished | shuffled | added)"],
    ),
}
# "This effect is only applied while ..." may switch off whatever else the card does.
_QUALIFIES_THE_REST = Cue("effect~ (is | are | can) (only | not) [be] applied")
_BANS_ALL_USE = Cue("^cards ... cannot be used [.]$")
_OF_A_BATTLE = frozenset({Topic.STATS, Topic.BATTLE, Topic.ATTACK})
_OUTSIDE_THE_BATTLE = Cue(
    "^when | if | each time .. destroyed by battle | as a result of battle | inflicts battle damage .. ,",
    "^when | if | each time .. destroys .. by battle .. ,",
    "after damage calculation | at the end of the (damage step | battle phase)$",
    "you win the (duel | match)",
    "^must [first] be special summoned .. <any word> | <name>$",
)
_BEFOREHAND = Cue(
    "cannot | instead | also | again | additional | second | double | doubled | halve | halved | would",
    "no [battle] damage",
)
_ONLY_A_STATE = Cue(
    "^while | as long as | if (you (control | have) | your opponent (controls | has) | there) .. ,",
    unless=["while | if .. would | attack~ | attacking | battle~ | battling"],
)
_SUBJECTS = {
    THIS_CARD: Cue(
        "^[this [face-up] (card | monster)] (gains | loses | cannot be | is unaffected) | unaffected"
    ),
    CardFilter(ref=Ref.EQUIPPED): Cue("^the equipped monster (gains | loses | cannot be | is unaffected)"),
}
_CANNOT = "(cannot | neither player can)"
_FOR_A_TIME = "((this | next) turn | until)"
_BANS_FOR_A_TIME = Cue(
    f"{_CANNOT} ... {_FOR_A_TIME}",
    f"{_FOR_A_TIME} ... {_CANNOT}",
    unless=["but | then | also | if you do | ; | and (it | they | you) | gain~ | lose~ | become~"],
)
_MAY = "(can [also] (use | attack | tribute summon | be summoned | make a second attack))"
_PERMITS_FOR_A_TIME = Cue(f"this turn ... {_MAY}", f"{_MAY} ... this turn", "^allow ... to attack")
_MAY_BE_BANNED = frozenset({Topic.SUMMON, Topic.ACTIVATION, Topic.ATTACK, Topic.MOVEMENT})
_CHANGES_LP = Cue(
    "gain~ | lose~ | pay~ | halve | increase~ ... lp | life points", "lp | life points .. become~"
)
_OF_CONTINUOUS_CLAUSES = {
    Topic.LP: Cue(
        "pays | must pay | increase~ | gains ... lp | life points",
        "inflict~ | take~ .. <number> [points of] damage | damage equal to",
        "any effect damage | this damage",
    ),
    Topic.COST: Cue(
        "would ... activate ... instead | even though",
        "instead of ... to activate",
        "can activate ... without",
        "not [have to] pay ... to activate",
    ),
    Topic.MATERIAL: Cue("using | use .. as [a] [<method>] material~"),
    Topic.NEGATION: Cue("effect~ activated | activated effect~ .. become~"),  # what it said is not done
}
_ACTIVATES_FROM_HAND = Cue(
    "activate .. trap~ | quick-play .. from (your | their | the) hand",
    unless=["cannot | activate this card"],
)
_THIS_TURN = Cue("this turn")
_SAYS_MORE = Cue("also | and | but | then | , | ;", unless=["atk and def", ", until"])
_OF_AN_EARLIER_CARD = Cue(
    "^[(this turn | until the end of this turn) ,] (it | its | that (monster | target) ['s] | this card ['s])"
    " [original | current] (gains | loses | is unaffected | atk | def | level)",
)
_NAMES_ANOTHER = Cue(
    "also | but | then | ; | if you do | and (it | you | all | that | the | other)", unless=["can also"]
)


def unread(part: Part, text: Text) -> Unread:
    topics = topics_of(text)
    bans = part is Part.RESOLUTION and _BANS_FOR_A_TIME.is_in(text) and topics <= _MAY_BE_BANNED
    permits = part is Part.RESOLUTION and not bans and _is_a_permission(text, topics)
    if part is Part.RESOLUTION and topics and not bans and _CHANGES_LP.is_in(text):
        topics |= {Topic.LP}  # a clause with no topic may change anything as it is
    if part is Part.CONTINUOUS:
        topics |= {topic for topic, cue in _OF_CONTINUOUS_CLAUSES.items() if cue.is_in(text)}
    elif _THIS_TURN.is_in(text) and _OF_CONTINUOUS_CLAUSES[Topic.MATERIAL].is_in(text):
        topics |= {Topic.MATERIAL}
    if _ACTIVATES_FROM_HAND.is_in(text) and part in (Part.CONTINUOUS, Part.RESOLUTION):
        permits = permits or (part is Part.RESOLUTION and not topics and not _NAMES_ANOTHER.is_in(text))
        topics |= {Topic.FROM_HAND}
    cards = _only_subject(text) or (_earlier_subject(text) if part is Part.RESOLUTION else None)
    return Unread(part=part, span=text.span, topics=topics, cards=cards, bans=bans, permits=permits)


def _is_a_permission(text: Text, topics: frozenset[Topic]) -> bool:
    is_of_plays = not topics.isdisjoint({Topic.SUMMON, Topic.ATTACK}) and topics <= _MAY_BE_BANNED
    return is_of_plays and _PERMITS_FOR_A_TIME.is_in(text) and not _NAMES_ANOTHER.is_in(text)


def _earlier_subject(text: Text) -> CardFilter | None:
    """A step that only says something of a card which the effect has named."""
    return (
        CardFilter(ref=Ref.PREVIOUS)
        if _OF_AN_EARLIER_CARD.is_in(text) and not _NAMES_ANOTHER.is_in(text)
        else None
    )


def topics_of(text: Text) -> frozenset[Topic]:
    if _QUALIFIES_THE_REST.is_in(text):
        return frozenset(Topic) - {Topic.OWN_SUMMON, Topic.COST, Topic.MATERIAL, Topic.FROM_HAND}
    text = _main_clause(text)
    topics = {topic for topic, cue in _CUES.items() if cue.is_in(text)}
    if _STOPS_ACTIVATIONS.is_in(text) and not _OWN_ACTIVATION.is_in(text):
        topics.add(Topic.ACTIVATION)
    if _RULES_ON_SUMMONS.is_in(text) and Topic.OWN_SUMMON not in topics:
        topics.add(Topic.SUMMON)
    if _BANS_ALL_USE.is_in(text):
        topics |= {Topic.SUMMON, Topic.ATTACK}
    if _OUTSIDE_THE_BATTLE.is_in(text) and not _BEFOREHAND.is_in(text):
        topics -= _OF_A_BATTLE
    return frozenset(topics)


def _main_clause(text: Text) -> Text:
    """What a clause needs to be true is not what it changes."""
    state = _ONLY_A_STATE.first_in(text)
    return state.after if state and state.after else text


def _only_subject(text: Text) -> CardFilter | None:
    """The one card that a clause can bear on, where it says a single thing of that card."""
    text = _main_clause(text)
    subject = next((cards for cards, cue in _SUBJECTS.items() if cue.is_in(text)), None)
    return None if _SAYS_MORE.is_in(text) else subject
