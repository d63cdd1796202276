"""What can happen in a duel, and why."""

from enum import StrEnum


class Happening(StrEnum):
    """`subject` is the card that it happens to, or the one that does it where noted."""

    ATTACK_DECLARED = "attack_declared"  # subject attacks other
    TARGETED_FOR_ATTACK = "targeted_for_attack"  # subject, by other
    BATTLES = "battles"  # subject with other, in the windows that the timing names
    BATTLE_DAMAGE = "battle_damage"  # party takes it; subject inflicts it; other is their monster
    WOULD_TAKE_BATTLE_DAMAGE = "would_take_battle_damage"  # likewise, during calculation
    EFFECT_DAMAGE = "effect_damage"  # party takes it
    DESTROYS_BY_BATTLE = "destroys_by_battle"  # subject destroys other
    DESTROYED = "destroyed"
    SENT_TO_GY = "sent_to_gy"
    BANISHED = "banished"
    TRIBUTED = "tributed"
    DISCARDED = "discarded"
    LEAVES = "leaves"  # its `origins`; the field by default
    ADDED_TO_HAND = "added_to_hand"
    DRAWN = "drawn"
    RETURNED_TO_DECK = "returned_to_deck"
    USED_AS_MATERIAL = "used_as_material"
    SUMMONED = "summoned"
    WOULD_BE_SUMMONED = "would_be_summoned"
    FLIPPED = "flipped"
    POSITION_CHANGED = "position_changed"
    CONTROL_CHANGED = "control_changed"
    SET = "set"
    EQUIPPED = "equipped"
    DETACHED = "detached"  # a material, from subject
    LP_GAINED = "lp_gained"
    LP_PAID = "lp_paid"
    ATTACK_NEGATED = "attack_negated"
    LINK_NEGATED = "link_negated"
    LINK_RESOLVED = "link_resolved"  # a trigger, not a response, on subject being activated
    TIME = "time"  # no event: the trigger's own `timing` has come, as one alternative among others
    OTHER = "other"  # understood, but no event of a situation shows it


class Cause(StrEnum):
    BATTLE = "battle"
    EFFECT = "effect"
    COST = "cost"
    MATERIAL = "material"  # a Tribute or material for a summon
    RULE = "rule"
