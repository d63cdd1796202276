"""What lasts: continuous effects, and what an activated effect leaves in force."""

from enum import StrEnum

from app.effects.selection import Measure


class Lasting(StrEnum):
    """`cards` are the cards affected; `against` narrows the other card involved."""

    GAIN = "gain"  # `stats` change by `amount`, negative for a loss
    BECOME = "become"  # `stats` become `amount`
    BECOME_ORIGINAL = "become_original"
    SCALE = "scale"  # `stats` times amount.value over amount.divisor
    SWAP_STATS = "swap_stats"
    EXCHANGE_STATS = "exchange_stats"  # the two `cards` trade `stats`
    REVERSE_GAINS = "reverse_gains"  # every GAIN of ATK or DEF counts the other way
    CHANGE_TRAITS = "change_traits"  # to those in `traits`: name, Type, Attribute, Level
    ADD_TRAITS = "add_traits"  # "is also DARK"
    NEGATED = "negated"  # the effects of face-up `cards`
    NEGATE_LINKS = "negate_links"  # every activated effect that fits `activations`
    NEGATE_SAME_NAME = "negate_same_name"  # effects of cards named as `cards` are
    UNAFFECTED = "unaffected"  # by the effects of `against`
    PLAYER_UNAFFECTED = "player_unaffected"  # `party` is, by the effects of `against`
    UNTARGETABLE = "untargetable"  # by the effects of `against`
    EFFECT_INDESTRUCTIBLE = "effect_indestructible"
    BATTLE_INDESTRUCTIBLE = "battle_indestructible"  # by battle with `against`
    SUBSTITUTE = "substitute"  # something else happens instead of battle destruction
    PIERCING = "piercing"
    DOUBLE_PIERCING = "double_piercing"
    # Battle damage that `party` takes, from battles that involve `cards` if those are given.
    BOTH_TAKE_DAMAGE = "both_take_damage"
    DAMAGE_TOO = "damage_too"  # the other player takes it as well
    DAMAGE_INSTEAD = "damage_instead"
    NO_BATTLE_DAMAGE = "no_battle_damage"
    HALF_DAMAGE = "half_damage"
    DOUBLE_DAMAGE = "double_damage"
    FIXED_DAMAGE = "fixed_damage"
    NO_DAMAGE_UP_TO = "no_damage_up_to"
    CANNOT_ATTACK = "cannot_attack"  # with `against`: cannot attack those
    CANNOT_DECLARE_ATTACK = "cannot_declare_attack"
    CANNOT_ATTACK_DIRECTLY = "cannot_attack_directly"
    DIRECT_ATTACK = "direct_attack"
    CANNOT_BE_ATTACKED = "cannot_be_attacked"
    CANNOT_BE_ATTACK_TARGET = "cannot_be_attack_target"  # chosen by `against`
    NO_BAR_TO_DIRECT_ATTACK = "no_bar_to_direct_attack"
    CAN_ONLY_ATTACK = "can_only_attack"  # `cards` can only attack `against`
    ATTACKS_PER_TURN = "attacks_per_turn"  # `amount` in all; on monsters if `against` is given
    ATTACK_ALL = "attack_all"
    ATTACK_IN_DEFENSE = "attack_in_defense"  # with the stat in `stats`
    BATTLES_WITH_DEF = "battles_with_def"
    ATTACK_COST = "attack_cost"  # `amount` LP, or with `deeds`, so many cards of the attacker's
    CANNOT_ACTIVATE = "cannot_activate"  # what fits `activations`
    CANNOT_RESPOND = "cannot_respond"  # with `activations`, to this effect or to `cards`' effects
    CANNOT = "cannot"  # `party` cannot do `deeds`; with an `amount`, more than so many times a turn
    CANNOT_BE_NEGATED = "cannot_be_negated"
    BANISH_INSTEAD = "banish_instead"  # of `cards` going to the GY
    ACTIVATE_FROM_HAND = "activate_from_hand"  # this and the next: by paying `amount` LP, if given
    ACTIVATE_WHEN_SET = "activate_when_set"
    EXTRA_NORMAL_SUMMON = "extra_normal_summon"
    EXTRA_PENDULUM_SUMMON = "extra_pendulum_summon"  # of `cards`
    SUMMON_SIZE = "summon_size"  # the summons in `deeds` can be of only `amount` monsters at once
    FEWER_TRIBUTES = "fewer_tributes"  # by `amount`, to Normal Summon `cards`
    SKIP = "skip"  # `party` skips `phases`
    CANNOT_BE_MATERIAL = "cannot_be_material"  # for the summons in `deeds`
    POSITION_LOCKED = "position_locked"  # no manual change
    MUST_ATTACK = "must_attack"  # `against`, if those are given
    DESTROYED_WITH = "destroyed_with"  # `cards` are destroyed when `against` leaves the field
    SELF_DESTRUCTS = "self_destructs"  # `cards` are destroyed once the conditions hold
    BANISH_ON_LEAVING = "banish_on_leaving"  # `cards` are banished when they leave the field
    GOES_ELSEWHERE = "goes_elsewhere"  # `cards` leaving the field go to the zone in `traits`
    REDIRECTED = "redirected"  # `cards` bound for the zone in `against` go to that in `traits`
    EFFECT_SUBSTITUTE = "effect_substitute"  # as SUBSTITUTE, for destruction by effects
    EFFECT_DAMAGE = "effect_damage"  # the effect damage that `party` takes is changed in another way
    # Effect damage that `party` takes, from the effects of `against` if that is given.
    NO_EFFECT_DAMAGE = "no_effect_damage"  # with an `amount`: of that much or less
    SCALE_EFFECT_DAMAGE = "scale_effect_damage"  # times amount.value over amount.divisor, then amount.plus
    EFFECT_DAMAGE_INSTEAD = "effect_damage_instead"  # the other player takes it
    EFFECT_DAMAGE_TOO = "effect_damage_too"
    EFFECT_DAMAGE_HEALS = "effect_damage_heals"  # `party` gains that many LP instead
    BATTLE_DAMAGE_HEALS = "battle_damage_heals"
    GAINS_HURT = "gains_hurt"  # LP that `party` would gain are taken as damage instead
    ONE_ATTACKER = "one_attacker"  # only one of `cards` can attack each turn
    SUMMON_CANNOT_BE_NEGATED = "summon_cannot_be_negated"  # of `cards`, by the methods in `deeds`
    CANNOT_ANSWER_SUMMON = "cannot_answer_summon"  # with `activations`, when `cards` are summoned
    COUNTS_AS_TRIBUTES = "counts_as_tributes"  # `amount` of them, for the summon of `against`
    EASES_SUMMON = "eases_summon"  # the summons in `deeds` may use more than their printed materials
    MONSTER_LIMIT = "monster_limit"  # no summon may leave `party` with more than `amount` monsters
    UNIQUE = "unique"  # `party` may control only one of `cards`
    FORCED_POSITION = "forced_position"  # `cards` are turned to the position in `traits`
    ACTIVATION_COST = "activation_cost"  # `party` pays `amount` LP for what fits `activations`
    SUMMON_COST = "summon_cost"  # `party` does `steps` for each card that is summoned or Set from the hand
    COST_SUBSTITUTE = "cost_substitute"  # for `activations`, `steps` or nothing may stand in for `deeds`
    NORMAL_DRAW = "normal_draw"  # it is of `amount` cards
    COPIES_EFFECTS = "copies_effects"  # `cards` gain effects that are not printed on them
    BLOCKS_ZONES = "blocks_zones"  # some zones, which no board shows, cannot be used
    TRAIT_LIMIT = "trait_limit"  # `party` cannot add or keep a monster that fits `traits`
    RECURRING = "recurring"  # `deeds` are done outside any chain, each time something happens
    OTHER_MATERIALS = "other_materials"  # used for a summon in `deeds`, it needs the rest to fit `traits`
    CONTROLS = "controls"  # `party` has control of `cards`
    CHOOSES_ATTACK_TARGETS = "chooses_attack_targets"  # `party` does, for the attacks of `cards`
    SECOND_BATTLE_PHASE = "second_battle_phase"  # `party` conducts it twice
    QUICK_EFFECTS = "quick_effects"  # the Ignition Effects that fit `activations` are Quick Effects
    NEED_NOT_ACTIVATE = "need_not_activate"  # the mandatory effects of `cards` that do `deeds` are optional
    HAND_REVEALED = "hand_revealed"
    HAND_LIMIT = "hand_limit"  # `amount` cards, or none
    REMAINS = "remains"  # a Spell or Trap stays on the field once it has resolved, until `moment`
    # These stand only in a reading's `permissions`.
    SUMMONED_ONLY_BY = "summoned_only_by"  # the summons in `deeds` (with its cards), or `against`'s effects
    RITUAL_SUMMONED_WITH = "ritual_summoned_with"  # `against` can Ritual Summon it
    SUMMON_LIMIT = "summon_limit"  # `cards` can be summoned as in `deeds` only `times` in each `per`
    SET_AS_SPELL = "set_as_spell"
    EQUIP_LIMIT = "equip_limit"  # `amount` monsters at a time can be equipped to it
    PRINTED_AS = "printed_as"  # its original `stats` are always `amount`
    OTHER = "other"  # understood, and of no weight in a ruling


STAT_CHANGES = frozenset({Lasting.GAIN, Lasting.BECOME, Lasting.BECOME_ORIGINAL, Lasting.SCALE})
BATTLE_STATS = frozenset({Measure.ATK, Measure.DEF, Measure.ORIGINAL_ATK, Measure.ORIGINAL_DEF})


class Duration(StrEnum):
    INDEFINITE = "indefinite"  # while the affected card stays face-up
    SOURCE = "source"  # while this card stays face-up
    CALCULATION = "calculation"
    DAMAGE_STEP = "damage_step"
    BATTLE_PHASE = "battle_phase"
    CHAIN = "chain"
    PHASE = "phase"
    TURN = "turn"  # to the end of this turn
    UNTIL = "until"  # from now until the modifier's `moment`
    LATER = "later"  # only during the modifier's `moment`
    DUEL = "duel"
