"""The kinds of lasting effect that the engine applies. Any other counts as an unread clause."""

from app.effects.effect import Topic
from app.effects.lasting import Lasting

APPLIED = frozenset(
    {
        Lasting.GAIN,
        Lasting.BECOME,
        Lasting.BECOME_ORIGINAL,
        Lasting.SCALE,
        Lasting.SWAP_STATS,
        Lasting.REVERSE_GAINS,
        Lasting.CHANGE_TRAITS,
        Lasting.ADD_TRAITS,
        Lasting.NEGATED,
        Lasting.NEGATE_LINKS,
        Lasting.NEGATE_SAME_NAME,
        Lasting.UNAFFECTED,
        Lasting.UNTARGETABLE,
        Lasting.EFFECT_INDESTRUCTIBLE,
        Lasting.BATTLE_INDESTRUCTIBLE,
        Lasting.SUBSTITUTE,
        Lasting.PIERCING,
        Lasting.DOUBLE_PIERCING,
        Lasting.BOTH_TAKE_DAMAGE,
        Lasting.DAMAGE_TOO,
        Lasting.DAMAGE_INSTEAD,
        Lasting.NO_BATTLE_DAMAGE,
        Lasting.HALF_DAMAGE,
        Lasting.DOUBLE_DAMAGE,
        Lasting.FIXED_DAMAGE,
        Lasting.NO_DAMAGE_UP_TO,
        Lasting.CANNOT_ATTACK,
        Lasting.CANNOT_DECLARE_ATTACK,
        Lasting.CANNOT_ATTACK_DIRECTLY,
        Lasting.DIRECT_ATTACK,
        Lasting.CANNOT_BE_ATTACKED,
        Lasting.CANNOT_BE_ATTACK_TARGET,
        Lasting.NO_BAR_TO_DIRECT_ATTACK,
        Lasting.CAN_ONLY_ATTACK,
        Lasting.ATTACKS_PER_TURN,
        Lasting.ATTACK_ALL,
        Lasting.ATTACK_IN_DEFENSE,
        Lasting.BATTLES_WITH_DEF,
        Lasting.ATTACK_COST,
        Lasting.CANNOT_ACTIVATE,
        Lasting.CANNOT_RESPOND,
        Lasting.CANNOT,
        Lasting.CANNOT_BE_NEGATED,
        Lasting.BANISH_INSTEAD,
        Lasting.ACTIVATE_FROM_HAND,
        Lasting.ACTIVATE_WHEN_SET,
        Lasting.EXTRA_NORMAL_SUMMON,
        Lasting.FEWER_TRIBUTES,
        Lasting.SKIP,
        Lasting.CANNOT_BE_MATERIAL,
        Lasting.POSITION_LOCKED,
        Lasting.MUST_ATTACK,
        Lasting.DESTROYED_WITH,
        Lasting.SELF_DESTRUCTS,
        Lasting.BANISH_ON_LEAVING,
        Lasting.GOES_ELSEWHERE,
        Lasting.REDIRECTED,
        Lasting.EFFECT_SUBSTITUTE,
        Lasting.EFFECT_DAMAGE,
        Lasting.NO_EFFECT_DAMAGE,
        Lasting.SCALE_EFFECT_DAMAGE,
        Lasting.EFFECT_DAMAGE_INSTEAD,
        Lasting.EFFECT_DAMAGE_TOO,
        Lasting.EFFECT_DAMAGE_HEALS,
        Lasting.BATTLE_DAMAGE_HEALS,
        Lasting.GAINS_HURT,
        Lasting.ONE_ATTACKER,
        Lasting.SUMMON_CANNOT_BE_NEGATED,
        Lasting.CANNOT_ANSWER_SUMMON,
        Lasting.COUNTS_AS_TRIBUTES,
        Lasting.EASES_SUMMON,
        Lasting.MONSTER_LIMIT,
        Lasting.UNIQUE,
        Lasting.FORCED_POSITION,
        Lasting.ACTIVATION_COST,
        Lasting.SUMMON_COST,
        Lasting.COPIES_EFFECTS,
        Lasting.BLOCKS_ZONES,
        Lasting.TRAIT_LIMIT,
        Lasting.RECURRING,
        Lasting.OTHER,
        Lasting.CONTROLS,
        Lasting.REMAINS,
        Lasting.HAND_LIMIT,
        Lasting.OTHER_MATERIALS,
        Lasting.SUMMON_LIMIT,
    }
)

# Those that are not applied, with all that each could bear on. Any other could bear on anything.
BEARS_ON: dict[Lasting, frozenset[Topic]] = {
    Lasting.EXCHANGE_STATS: frozenset({Topic.STATS}),
    Lasting.COST_SUBSTITUTE: frozenset(),  # just the costs that it could pay are doubted, by their rule
    Lasting.NORMAL_DRAW: frozenset({Topic.MOVEMENT}),
    Lasting.PLAYER_UNAFFECTED: frozenset({Topic.ACTIVATION, Topic.NEGATION, Topic.MOVEMENT}),
    Lasting.EXTRA_PENDULUM_SUMMON: frozenset({Topic.SUMMON}),
    Lasting.SECOND_BATTLE_PHASE: frozenset(),  # a situation gives the phase, whichever of the two it is
    Lasting.QUICK_EFFECTS: frozenset({Topic.ACTIVATION}),
    Lasting.NEED_NOT_ACTIVATE: frozenset({Topic.MOVEMENT}),
    Lasting.SUMMON_SIZE: frozenset(),  # its rule is with the summons by an effect, which alone bring several
    Lasting.HAND_REVEALED: frozenset(),  # a situation lists hands openly
    Lasting.CHOOSES_ATTACK_TARGETS: frozenset(),  # a situation gives the target, whoever chose it
}

# The rules for these put in doubt just what a modifier would change, when it only may apply.
SHOWN_WHEN_UNSURE = frozenset({
    Lasting.GAIN, Lasting.BECOME, Lasting.BECOME_ORIGINAL, Lasting.SCALE, Lasting.SUBSTITUTE,
    Lasting.EFFECT_SUBSTITUTE, Lasting.ATTACK_ALL, Lasting.ACTIVATE_FROM_HAND, Lasting.ACTIVATE_WHEN_SET,
    Lasting.NO_EFFECT_DAMAGE,
})  # fmt: skip

# All that one of these could bear on, when it says more than is applied. Any other could bear on anything.
BEARS_ON_IN_PART: dict[Lasting, frozenset[Topic]] = {Lasting.CANNOT_ACTIVATE: frozenset({Topic.ACTIVATION})}
