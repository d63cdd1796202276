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
    SET_LP = "set_lp"  # the LP of `party` become `amount`
    END_PHASE = "end_phase"  # the Main Phase under way
    END_TURN = "end_turn"  # it becomes the End Phase
    TOSS_COIN = "toss_coin"  # `amount` times; this and those below are WEIGHTLESS
    CALL_COIN = "call_coin"
    ROLL_DIE = "roll_die"
    SHUFFLE = "shuffle"  # `cards` stay where they are: a Deck, a hand, Set cards
    PUT_BACK = "put_back"  # `cards` that were looked at, in `order`
    MOVE = "move"  # to another zone of the same row, `to_zone`; with none, `cards` trade places
    CHOOSE_ZONES = "choose_zones"  # `amount` of those that fit `to_zone`
    UNEQUIP = "unequip"
    COUNT = "count"  # `amount`, for the next step to call "that many"
    GIVE_UP_DRAW = "give_up_draw"  # the normal draw
    RETARGET = "retarget"  # the link answered now targets `cards`
    LISTED = "listed"  # `amount` of the bullets that follow, or all; it stands in for them
    OTHER = "other"  # nothing is done: the free side of a choice


# They move no card from its row and change no number, so they need nothing and set nothing off.
WEIGHTLESS = frozenset({
    Verb.TOSS_COIN, Verb.CALL_COIN, Verb.ROLL_DIE, Verb.SHUFFLE, Verb.PUT_BACK, Verb.MOVE, Verb.CHOOSE_ZONES,
    Verb.UNEQUIP, Verb.GIVE_UP_DRAW, Verb.RETARGET, Verb.COUNT, Verb.LISTED, Verb.OTHER,
})  # fmt: skip
