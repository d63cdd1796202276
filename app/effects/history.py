"""What a noun phrase may ask of a card that its place and type line do not show."""

from enum import StrEnum


class Done(StrEnum):
    DESTROYED = "destroyed"
    SENT = "sent"
    BANISHED = "banished"
    TRIBUTED = "tributed"
    DISCARDED = "discarded"
    USED = "used"  # as material, or for a summon
    ADDED = "added"
    DRAWN = "drawn"
    RETURNED = "returned"
    SHUFFLED = "shuffled"
    PLACED = "placed"
    SET = "set"
    EQUIPPED = "equipped"
    ATTACHED = "attached"
    DETACHED = "detached"
    FLIPPED = "flipped"
    CHANGED = "changed"
    NEGATED = "negated"
    REVEALED = "revealed"
    EXCAVATED = "excavated"
    TARGETED = "targeted"
    CHOSEN = "chosen"
    AFFECTED = "affected"
    ACTIVATED = "activated"  # it, or its effect
    SUMMONED = "summoned"
    TAKEN = "taken"  # control of it
    BATTLED = "battled"
    WON_BATTLE = "won_battle"  # it destroyed a monster by battle
    LEFT_FIELD = "left_field"


class Quality(StrEnum):
    NORMAL_SUMMONABLE = "normal_summonable"
    SPECIAL_SUMMONABLE = "special_summonable"
    PROPERLY_SUMMONED = "properly_summoned"
    NEEDS_ONE_TRIBUTE = "needs_one_tribute"
    NEEDS_TWO_TRIBUTES = "needs_two_tributes"
    MAIN_DECK_CARD = "main_deck_card"
    EFFECTS_NEGATED = "effects_negated"
    UNDETERMINED_ATK = "undetermined_atk"  # "? ATK"
    UNDETERMINED_DEF = "undetermined_def"
    IN_CENTER_ZONE = "in_center_zone"
    IN_LEFT_ZONE = "in_left_zone"
    IN_RIGHT_ZONE = "in_right_zone"
    IN_OUTER_ZONE = "in_outer_zone"  # either of those two
    EXTRA_LINKED = "extra_linked"
    HOLDS_COUNTERS = "holds_counters"
    LEGAL_TARGET = "legal_target"  # for the effect that is redirected
    APPROPRIATE = "appropriate"  # it suits the card that the text pairs it with
    CAN_BE_ACTIVATED = "can_be_activated"
    TOSSES_COIN = "tosses_coin"  # this and the next five: it has an effect that does so
    ROLLS_DIE = "rolls_die"
    PLACES_COUNTERS = "places_counters"
    FUSION_SUMMONS = "fusion_summons"
    SPECIAL_SUMMONS = "special_summons"
    EQUIPS_ITSELF = "equips_itself"
    BETWEEN_SCALES = "between_scales"  # its Level, and your Pendulum Scales
    HIGHEST_LEVEL = "highest_level"  # these: among the cards that fit the rest of the filter
    LOWEST_LEVEL = "lowest_level"
    HIGHEST_RANK = "highest_rank"
    LOWEST_RANK = "lowest_rank"
    LOWEST_DEF = "lowest_def"
    HIGHEST_ORIGINAL_ATK = "highest_original_atk"
    LOWEST_ORIGINAL_ATK = "lowest_original_atk"
