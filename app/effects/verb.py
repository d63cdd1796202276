"""What costs and effects do."""

from enum import StrEnum


class Verb(StrEnum):
    DESTROY = "destroy"
    BANISH = "banish"
    SEND = "send"  # to the GY
    DISCARD = "discard"
    TRIBUTE = "tribute"
    ADD_TO_HAND = "add_to_hand"  # "return to the hand" too
    RETURN_TO_DECK = "return_to_deck"  # shuffle in, or place on the top or bottom
    DRAW = "draw"
    EXCAVATE = "excavate"
    REVEAL = "reveal"  # "look at" too
    SPECIAL_SUMMON = "special_summon"  # `method` marks Fusion, Ritual and so on; Tokens too
    NORMAL_SUMMON = "normal_summon"
    FLIP_SUMMON = "flip_summon"
    SET = "set"  # a Spell or Trap to its zone
    PLACE = "place"  # face-up in the zone `to`
    EQUIP = "equip"
    ATTACH = "attach"
    DETACH = "detach"
    ADD_COUNTER = "add_counter"
    REMOVE_COUNTER = "remove_counter"
    CHANGE_POSITION = "change_position"
    TAKE_CONTROL = "take_control"  # `party` gains it
    SWITCH_CONTROL = "switch_control"
    PAY_LP = "pay_lp"
    LOSE_LP = "lose_lp"
    GAIN_LP = "gain_lp"
    DAMAGE = "damage"  # `party` takes it
    NEGATE_ACTIVATION = "negate_activation"
    NEGATE_EFFECT = "negate_effect"  # of the link answered; a card's effects are Lasting.NEGATED
    NEGATE_SUMMON = "negate_summon"
    NEGATE_ATTACK = "negate_attack"
    END_BATTLE_PHASE = "end_battle_phase"
    REDIRECT_ATTACK = "redirect_attack"  # to `cards`; with none, it becomes direct
    CALCULATE_DAMAGE = "calculate_damage"
    ATTACK_AGAIN = "attack_again"
    CHOOSE = "choose"  # "take 1 from your Deck": picks `cards`, for the next action to act on
    DECLARE = "declare"
    APPLY = "apply"  # starts its `modifiers`: ATK changes, negation, bans, protection
    COPY_EFFECT = "copy_effect"  # applies an effect of `cards`
    REPLACE_EFFECT = "replace_effect"  # the link answered does something else instead
    WIN = "win"
    EITHER = "either"  # one of its `alternatives`
    OTHER = "other"  # understood, and of no weight in a ruling: a shuffle, a coin toss
