"""Noun phrases: which cards, how many, and numbers that are read off them."""

from enum import StrEnum

from app.cards.model import CardKind, Tag
from app.effects.happening import Cause
from app.effects.history import Done, Quality
from app.effects.span import Span
from app.effects.terms import Fact, Party, Period, Position, SummonMethod, Zone


class Ref(StrEnum):
    """A particular card that the text points at."""

    THIS = "this"
    TARGET = "target"  # of this effect; on a Continuous card, the card that it stays linked to
    EQUIPPED = "equipped"  # the monster that this card is equipped to
    ATTACKER = "attacker"
    ATTACK_TARGET = "attack_target"
    YOUR_BATTLER = "your_battler"  # the battling monster on this card's side
    THEIR_BATTLER = "their_battler"
    ACTIVATED = "activated"  # the card of the link that this effect answers
    ANSWERED_TARGET = "answered_target"  # what that link targets
    EVENT = "event"  # the card that set off this effect's trigger (its `subject`)
    PREVIOUS = "previous"  # the cards of the last step, or of "A and B" together; see `Action.recalls`
    COST = "cost"
    DECLARED = "declared"  # the name, Type, Attribute or number that was declared
    SPENT = "spent"  # the cards that the filter's `history` tells of, wherever they are now
    AFFECTED = "affected"  # each card that a modifier applies to: "gain ATK equal to their Level"


class Mark(StrEnum):
    """Something true of a card where it stands, beyond what is printed on it."""

    BATTLING = "battling"
    BATTLING_THIS = "battling_this"  # or the monster that this card is equipped to
    ATTACKING = "attacking"
    ATTACKING_DIRECTLY = "attacking_directly"
    BEING_ATTACKED = "being_attacked"
    DESTROYED_BY_BATTLE = "destroyed_by_battle"  # in the battle under way
    DECLARED_ATTACK = "declared_attack"  # this turn
    ATTACKED = "attacked"  # this turn, reaching the Damage Step
    SUMMONED_THIS_TURN = "summoned_this_turn"
    FLIPPED = "flipped"  # it was turned face-up on the field
    FLIPPED_BY_ATTACK = "flipped_by_attack"  # in the battle under way
    MOVED_THIS_TURN = "moved_this_turn"  # to where it is now
    ACTIVATED_FROM_HAND = "activated_from_hand"
    JUST_TARGETED = "just_targeted"  # by the link that has just resolved
    SET_THIS_TURN = "set_this_turn"
    FROM_EXTRA_DECK = "from_extra_deck"
    HAS_EQUIP = "has_equip"
    IS_EQUIP = "is_equip"
    EQUIPPED_TO_THIS = "equipped_to_this"
    IN_EXTRA_ZONE = "in_extra_zone"
    IN_THIS_COLUMN = "in_this_column"
    POINTED_TO = "pointed_to"  # by this card's Link Arrows
    LINKED = "linked"
    CO_LINKED = "co_linked"
    OWNED_BY_OPPONENT = "owned_by_opponent"
    GEMINI_SUMMONED = "gemini_summoned"
    HIGHEST_ATK = "highest_atk"  # among the cards that fit the rest of the filter
    LOWEST_ATK = "lowest_atk"
    HIGHEST_DEF = "highest_def"


class Measure(StrEnum):
    FIXED = "fixed"
    COUNT = "count"
    DISTINCT_NAMES = "distinct_names"
    DISTINCT_TYPES = "distinct_types"
    DISTINCT_ATTRIBUTES = "distinct_attributes"
    ATK = "atk"
    DEF = "def"
    ORIGINAL_ATK = "original_atk"
    ORIGINAL_DEF = "original_def"
    HIGHER_STAT = "higher_stat"  # "ATK or DEF (whichever is higher)"
    LOWER_STAT = "lower_stat"
    LEVEL = "level"
    ORIGINAL_LEVEL = "original_level"
    RANK = "rank"
    ORIGINAL_RANK = "original_rank"
    ATK_AND_DEF = "atk_and_def"  # their sum; but where both are changed by it, each goes by its own
    ORIGINAL_ATK_AND_DEF = "original_atk_and_def"
    GRADE = "grade"  # its Level, Rank or Link Rating, whichever it has
    ORIGINAL_LEVEL_OR_RANK = "original_level_or_rank"
    HIGHER_ORIGINAL_STAT = "higher_original_stat"
    LEVEL_OR_RANK = "level_or_rank"
    LINK_RATING = "link_rating"
    SCALE = "scale"
    MATERIALS = "materials"
    MATERIALS_NEEDED = "materials_needed"  # to summon it
    COUNTERS = "counters"
    LP = "lp"
    LP_DIFFERENCE = "lp_difference"
    DIFFERENCE = "difference"  # of the two amounts `between`; of one, between its two cards
    ATTACKS_DECLARED = "attacks_declared"  # this turn
    BATTLE_DAMAGE = "battle_damage"  # or the damage that this effect has just done to you
    JUST_LOST = "just_lost"  # the ATK that the step before took away
    CHAIN_LENGTH = "chain_length"
    DISTINCT_KINDS = "distinct_kinds"  # "card types"
    DISTINCT_FRAMES = "distinct_frames"
    NUMBER_IN_NAME = "number_in_name"
    DIE_RESULT = "die_result"
    HEADS = "heads"
    TAILS = "tails"
    RIGHT_CALLS = "right_calls"  # of a coin, or guesses at a card
    EXCESS = "excess"  # of the first amount `between` over the second; never less than 0
    DECLARED = "declared"  # the number or Level that was declared
    SAME = "same"  # "that many", "the same amount": the number that the step before dealt in
    LP_PAID = "lp_paid"  # this and the next three: by this effect or its cost
    LP_GAINED = "lp_gained"
    LP_LOST = "lp_lost"
    JUST_GAINED = "just_gained"  # ATK
    EFFECT_DAMAGE = "effect_damage"
    COUNTERS_REMOVED = "counters_removed"
    UNUSED_ZONES = "unused_zones"  # Main Monster Zones of `party`
    UNSEEN = "unseen"  # no situation shows it. With `of`: how many cards have that history


class Amount(Fact, frozen=True):
    """`value` times a measure, over `divisor`. Measures of cards are summed over `of`."""

    value: int = 1
    measure: Measure = Measure.FIXED
    of: "CardFilter | None" = None
    party: Party = Party.YOU  # whose LP
    divisor: int = 1
    plus: int = 0  # added last
    counter: str | None = None  # in lower case, without the word Counter: "spell"
    between: tuple["Amount", ...] = ()
    highest: bool = False  # the greatest value among `of`, in place of their sum
    most: int | None = None  # "(max. 2000)"
    any_one: bool = False  # the value of one of `of`, which a player picks
    as_in: frozenset[Zone] = frozenset()  # "the ATK it had on the field"


class Relation(StrEnum):
    LESS = "<"
    AT_MOST = "<="
    EQUAL = "="
    AT_LEAST = ">="
    MORE = ">"
    DIFFERENT = "!="


class Bound(Fact, frozen=True):
    """A test on one of a card's own numbers: "with 1500 or less ATK", "with a Spell Counter"."""

    measure: Measure
    relation: Relation
    amount: Amount
    counter: str | None = None


class Trait(StrEnum):
    NAME = "name"
    TYPE = "type"
    ATTRIBUTE = "attribute"
    KIND = "kind"  # Monster, Spell or Trap
    FRAME = "frame"  # Ritual, Fusion, Synchro, Xyz, Pendulum or Link
    LEVEL = "level"
    RANK = "rank"
    LINK_RATING = "link_rating"
    ATK = "atk"
    DEF = "def"


class Likeness(Fact, frozen=True):
    """The card has the same `trait` as one of the cards `to`; or, if not `same`, as none of them."""

    trait: Trait
    to: "CardFilter"
    same: bool = True
    original: bool = False  # "the same original name"
    as_in: frozenset[Zone] = frozenset()  # "the Type it had on the field"


class Bond(StrEnum):
    POINTED_TO_BY = "pointed_to_by"
    POINTS_TO = "points_to"
    LINKED_TO = "linked_to"
    CO_LINKED_TO = "co_linked_to"
    IN_COLUMN_OF = "in_column_of"
    IN_ZONE_OF = "in_zone_of"  # where that card is or was, or the zone that was chosen
    ADJACENT_TO = "adjacent_to"
    IN_COLUMN_NEXT_TO = "in_column_next_to"  # in either row
    EQUIPPED_TO = "equipped_to"
    EQUIPPED_WITH = "equipped_with"
    CAN_EQUIP_TO = "can_equip_to"
    ATTACHED_TO = "attached_to"
    HAS_AS_MATERIAL = "has_as_material"
    BATTLING = "battling"
    MENTIONS = "mentions"
    MENTIONS_AS_MATERIAL = "mentions_as_material"
    MENTIONED_ON = "mentioned_on"
    NAMED_AFTER = "named_after"  # its name includes the other's
    SUMMONED_ONLY_WITH = "summoned_only_with"  # "that must be Special Summoned with"
    SHARES_FRAME_WITH = "shares_frame_with"  # to Ref.AFFECTED: the others of its selection
    SHARES_NUMBER_WITH = "shares_number_with"  # in its name


class Tie(Fact, frozen=True):
    """The card stands so to one of the cards `to`. Where a `Mark` says the same, that is used."""

    bond: Bond
    to: "CardFilter"


class Past(Fact, frozen=True):
    """Something that was done to the card: "that was destroyed by battle this turn"."""

    done: Done
    methods: frozenset[SummonMethod] = frozenset()  # of its summon, or of the one that it was spent on
    causes: frozenset[Cause] = frozenset()
    by: Party = Party.ANY
    by_card: "CardFilter | None" = None  # whose effect or battle it was, or the monster that it made
    using: "CardFilter | None" = None  # as material
    using_only: bool = False
    using_least: int = 1
    origin: "CardFilter | None" = None  # this and the next: just zones, and whose
    destination: "CardFilter | None" = None
    this_way: bool = False  # by this very effect, its cost or this procedure
    period: Period | None = None
    turn: Party = Party.ANY


class CardFilter(Fact, frozen=True):
    """Every field that is set must hold. Within a set any member will do, but for `marks`."""

    ref: Ref | None = None
    party: Party = Party.ANY  # who controls or holds it
    zones: frozenset[Zone] = frozenset()  # empty: the field, unless a ref or trigger places it
    kinds: frozenset[CardKind] = frozenset()
    tags: frozenset[Tag] = frozenset()  # "Synchro or Xyz"
    all_tags: frozenset[Tag] = frozenset()  # "Synchro Tuner"
    attributes: frozenset[str] = frozenset()
    types: frozenset[str] = frozenset()
    names: frozenset[str] = frozenset()
    archetypes: frozenset[str] = frozenset()
    mentions: frozenset[str] = frozenset()
    face_up: bool | None = None
    positions: frozenset[Position] = frozenset()  # DEFENSE takes in Set monsters
    summoned: frozenset[SummonMethod] = frozenset()
    marks: frozenset[Mark] = frozenset()
    bounds: tuple[Bound, ...] = ()
    likenesses: tuple[Likeness, ...] = ()
    other: bool = False  # not this very card
    any_of: tuple["CardFilter", ...] = ()
    none_of: tuple["CardFilter", ...] = ()  # "non-Tuner", "except ..."
    as_printed: bool = False  # "Monster Card": in the back row too, where it counts as a Spell or Trap
    original: frozenset[Trait] = frozenset()  # "whose original Type is": these go by what is printed
    history: tuple[Past, ...] = ()  # a filter with any of these three is `unseen` too
    ties: tuple[Tie, ...] = ()
    qualities: frozenset[Quality] = frozenset()  # all of them
    counter: str | None = None  # the one that HOLDS_COUNTERS or PLACES_COUNTERS speaks of
    unseen: bool = False  # a further qualifier was understood, but no situation shows it


THIS_CARD = CardFilter(ref=Ref.THIS)


def is_made_with_this(cards: CardFilter | None) -> bool:
    """ "A monster that was Summoned using this card"."""
    return cards is not None and any(past.using == THIS_CARD for past in cards.history)


class Selection(Fact, frozen=True):
    """Some number of cards. "Up to 2" is 1 to 2; "any number" is 1 to None."""

    cards: CardFilter
    least: int = 1
    most: int | None = 1
    every: bool = False  # "all monsters"
    distinct_names: bool = False
    alike: frozenset[Trait] = frozenset()  # "2 monsters with the same Level"
    alike_in_one: bool = False  # "the same Type or Attribute": one of `alike` is enough
    unlike: frozenset[Trait] = frozenset()  # "with different Types"
    total: Bound | None = None  # "whose total Levels equal 8"
    including: CardFilter | None = None  # at least one of them fits this too
    plain: CardFilter | None = None  # a target must fit this too, unless a card fits `wider_with`
    plain_most: int | None = None  # likewise, no more than so many may be targeted
    wider_with: CardFilter | None = None
    size: Amount | None = None  # "cards equal to the number of ...", in place of least and most
    up_to_size: bool = False
    as_possible: bool = False  # "as many as possible", "if any": fewer will do, or none
    one_each: bool = False  # "up to 1 each": no two from one zone, or of one of the alternatives
    chooser: Party | None = None  # "of their choice", "(your choice, if tied)"
    at_random: bool = False
    from_bottom: bool = False
    from_top: bool = False  # of the Deck
    strict: bool = False  # on Ref.TARGET: "that target" must still qualify, where "it" need not
    whole: bool = False  # on Ref.TARGET: "both" and "all 5" need every one
    rest: bool = False  # "the other", "the rest": those that no step has picked from them
    called: CardFilter | None = None  # "that Synchro Monster": words that only say which card is meant
    which: int | None = None  # on Ref.TARGET: an index into the effect's `targets`
    span: Span | None = None
