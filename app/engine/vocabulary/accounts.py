"""What the engine does with each field and each enum member of `app.effects`.

Whatever is not named here is doubted (see `screening`), so the reader may say more at any time. To apply
a fact, write its rule and name it here; `tests/engine/vocabulary` then checks that it changes a ruling.
"""

from enum import StrEnum

from app.effects.action import Action, Body, Join, Modifier
from app.effects.condition import (
    Activated,
    AllOf,
    AnyOf,
    Compare,
    During,
    Exists,
    Happened,
    Not,
    Only,
    Since,
    Unseen,
)
from app.effects.effect import (
    Effect,
    EffectKind,
    Exemption,
    Limit,
    Option,
    Part,
    Procedure,
    Reading,
    TurnCount,
    Unread,
)
from app.effects.happening import Cause, Happening
from app.effects.lasting import Duration, Lasting
from app.effects.mention import Mention, Reach
from app.effects.response import Deed, Response
from app.effects.selection import Amount, Bound, CardFilter, Likeness, Past, Relation, Selection, Tie, Trait
from app.effects.terms import (
    DeckPlace,
    Moment,
    Party,
    Period,
    Phase,
    Position,
    Step,
    SummonMethod,
    Window,
    Zone,
)
from app.effects.trigger import Timing, Trigger
from app.engine.vocabulary.lasting_kinds import BEARS_ON


def _each(words: str) -> frozenset[str]:
    return frozenset(words.split())


_OF_EVERY_STEP = _each("""verb followed_by join recalls optional conditions glimpsed settled negates_this
    delayed delayed_until delayed_to delayed_for""")  # fmt: skip

# Any other field of a step is read only by the handlers of some verbs.
_TAKING_CARDS = """destroy banish send discard tribute add_to_hand return_to_deck special_summon normal_summon
    flip_summon set place equip attach detach add_counter remove_counter change_position take_control
    switch_control choose reveal excavate apply attack_again move unequip retarget redirect_attack
    calculate_damage"""
_ON_LP = "damage pay_lp gain_lp lose_lp set_lp"
_RECOUNTING = "detach add_counter remove_counter"
_BY_CHANCE = "toss_coin call_coin roll_die"
APPLIED_BY: dict[str, frozenset[str]] = {
    "cards": _each(f"{_TAKING_CARDS} copy_effect"),
    "party": _each(f"{_TAKING_CARDS} {_ON_LP} {_BY_CHANCE} draw either win"),
    "chooser": _each(f"{_TAKING_CARDS} either"),
    "random_from": _each(_TAKING_CARDS),
    "amount": _each(f"{_ON_LP} {_RECOUNTING} {_BY_CHANCE} draw declare count"),
    "or_more": _each(f"{_RECOUNTING} pay_lp draw declare"),
    "at_most": _each(f"{_RECOUNTING} pay_lp declare equip"),
    "in_multiples": _each("pay_lp"),
    "as_possible": _each("detach remove_counter"),
    "to": _each("place set return_to_deck discard destroy"),
    "side": _each("special_summon place set add_to_hand return_to_deck"),
    "to_zone": _each("special_summon place set"),
    "deck_place": _each("return_to_deck"),
    "position": _each("special_summon normal_summon change_position banish destroy place"),
    "positions": _each("special_summon normal_summon change_position"),
    "keeps_position": _each("special_summon place"),
    "mutes_flips": _each("change_position"),
    "method": _each("special_summon normal_summon"),
    "modifiers": _each("apply equip special_summon"),
    "onto": _each("equip attach"),
    "transfers_materials": _each("special_summon attach"),
    "placed_as": _each("place set"),
    "activates": _each("place"),
    "undone_at": _each("take_control banish"),
    "undone_with": _each("take_control"),
    "stops_at": _each("excavate"),
    "declares": _each("declare"),
    "declared_among": _each("declare"),
    "becomes": _each("replace_effect"),
    "copied": _each("copy_effect"),
    "copied_trigger": _each("copy_effect"),
    "alternatives": _each("either"),
    **dict.fromkeys(
        _each("""body summoned_as summons_properly materials further_materials materials_verb counts_as_by
            ignores_conditions pointed_to_by"""),
        _each("special_summon"),
    ),
}  # fmt: skip
NO_BEARING_BY: dict[str, frozenset[str]] = {
    # What is negated is what the link answers, and the order of hidden cards is never shown.
    "cards": _each("negate_activation negate_effect negate_summon negate_attack shuffle put_back"),
    "method": _each("negate_summon"),  # its trigger says the same
    "party": _each("declare shuffle negate_effect"),  # it comes to the same whoever does it
    "side": _each("send"),  # a card goes to its owner's GY
    "position": _each("return_to_deck"),  # a Pendulum Monster in the Extra Deck is taken to be face-up
    "deck_place": _each("special_summon"),  # of its materials, which may then be drawn at any time
    "counts_as_by": _each("equip"),  # an Equip Card is taken to be equipped by the effect that it names
    "undone_at": _each("reveal"),  # a situation lists hands openly
    "at_most": _each("draw"),  # with `or_more`, the number is in doubt anyway
    # Which zone is chosen no situation shows, so a card that moves has no known column.
    "to_zone": _each("move choose_zones"),
    "amount": _each("choose_zones"),
    "or_more": _each("choose_zones"),
}

APPLIED: dict[type, frozenset[str]] = {
    Reading: _each("""effects procedures permissions cannot_normal_summon cannot_special_summon
        must_be_summoned_properly not_summoned_from summon_conditions always_named always_archetypes
        never_archetypes mentions unread"""),
    Effect: _each("""label kind spell_speed mandatory zones timing triggers responses conditions
        costs targets actions options modifiers oaths limits quick_if stat_change must_stay
        granted_to turn_count exemption mentions unread"""),
    Option: _each("timing triggers responses conditions costs targets actions oaths limits"),
    Limit: _each("times by_name on_activation shared_with per per_chain per_option up_to"),
    Procedure: _each("method zones conditions costs materials side position to_zone times modifiers"),
    TurnCount: _each("turns party"),
    Exemption: _each("damage_step source"),
    Unread: _each("part topics cards bans permits spare outlined"),
    Mention: _each("reach zone"),
    Timing: _each("turn phases steps windows allows_damage_step excludes_damage_step"),
    Trigger: _each("""happening subject other party origins ends_in causes by by_card methods direct
        least_damage most_damage least most except_by except_as activation before ends_face_up
        normal_draw timing conditions misses_timing unseen"""),
    Response: _each("""party kinds card_only effect_only card includes would_destroy targets
        answers_yours paid_by unseen"""),
    Deed: _each("verb cards methods party"),
    Exists: _each("cards least most distinct_names alike unlike"),
    Only: _each("among fits"),
    Compare: _each("left relation right margin"),
    During: _each("turn phases windows at_start"),
    Happened: _each("""happening subject other party origins causes by methods ends_in by_card
        direct least_damage except_by except_as least most period unseen"""),
    Activated: _each("activations least most period"),
    Since: _each("moment event"),
    Unseen: _each("test"),
    Not: _each("condition"),
    AnyOf: _each("conditions"),
    AllOf: _each("conditions"),
    Action: _OF_EVERY_STEP.union(APPLIED_BY),
    Modifier: _each("kind cards party conditions duration moment survives_summon"),
    Body: _each("name tags type attribute level atk defense still_a_trap"),
    Moment: _each("phase turn nth next_turn at_end"),
    Selection: _each("""cards least most every distinct_names alike unlike total including plain
        plain_most wider_with size up_to_size as_possible one_each chooser at_random from_bottom
        from_top strict whole which rest alike_in_one"""),
    CardFilter: _each("""ref party zones kinds tags all_tags attributes types names archetypes
        mentions face_up positions summoned marks bounds likenesses other any_of none_of as_printed
        original history ties qualities unseen"""),
    Amount: _each("value measure of party divisor plus counter between highest most any_one as_in"),
    Bound: _each("measure relation amount counter"),
    Likeness: _each("trait to same original"),
    Tie: _each("bond to"),
    Past: _each("done methods causes by by_card using origin destination this_way period turn"),
}  # fmt: skip

# The other fields of a modifier mean something else for each kind, so each names the kinds that apply it.
_ON_BATTLE_DAMAGE = """no_battle_damage half_damage double_damage fixed_damage no_damage_up_to damage_too
    damage_instead both_take_damage battle_damage_heals"""
_ON_EFFECT_DAMAGE = """no_effect_damage scale_effect_damage effect_damage_instead effect_damage_too
    effect_damage_heals gains_hurt"""
_SHIELDS = "unaffected untargetable effect_indestructible effect_substitute"
_STATS = "gain become become_original scale"
APPLIED_FOR: dict[str, frozenset[str]] = {
    "against": _each(f"""{_SHIELDS} {_ON_BATTLE_DAMAGE} {_ON_EFFECT_DAMAGE} battle_indestructible
        substitute piercing double_piercing cannot_attack cannot_be_attacked cannot_be_attack_target
        can_only_attack must_attack attacks_per_turn attack_all cannot banish_instead destroyed_with
        counts_as_tributes copies_effects summoned_only_by goes_elsewhere redirected"""),
    "stats": _each(f"{_STATS} swap_stats attack_in_defense printed_as"),
    "amount": _each(f"""{_STATS} fixed_damage no_damage_up_to no_effect_damage scale_effect_damage
        attacks_per_turn attack_cost activation_cost cannot cannot_activate activate_from_hand
        activate_when_set extra_normal_summon fewer_tributes counts_as_tributes unique hand_limit
        printed_as equip_limit monster_limit"""),
    "traits": _each("""change_traits add_traits forced_position goes_elsewhere trait_limit
        other_materials summoned_only_by redirected"""),
    "activations": _each("""cannot_activate cannot_respond cannot_be_negated cannot_answer_summon
        negate_links activation_cost unaffected effect_indestructible redirected"""),
    "deeds": _each("""cannot cannot_be_material other_materials destroyed_with goes_elsewhere
        attack_cost summon_cannot_be_negated summon_limit summoned_only_by extra_normal_summon
        cannot_be_negated"""),
    "steps": _each("""recurring substitute effect_substitute negate_links self_destructs
        activate_from_hand activate_when_set activation_cost summon_cost"""),
    "triggers": _each("recurring"),
    "phases": _each("skip"),
    "activated_only": _each("unaffected effect_indestructible effect_substitute"),
    "untargeted_only": _each(_SHIELDS),
    "paid_kinds_only": _each("cannot_respond"),
    "exact": _each("gain"),
    "deck_place": _each("goes_elsewhere"),
    "optional": _each(f"""{_ON_BATTLE_DAMAGE} {_ON_EFFECT_DAMAGE} substitute effect_substitute
        goes_elsewhere negate_links recurring"""),
    "times": _each(f"""{_ON_BATTLE_DAMAGE} {_ON_EFFECT_DAMAGE} battle_indestructible
        effect_indestructible substitute effect_substitute negate_links recurring summon_limit
        activate_from_hand activate_when_set"""),
}  # fmt: skip
APPLIED_FOR["per"] = APPLIED_FOR["times"]

# No ruling turns on these. A `span` only says what to quote.
NO_BEARING: dict[type, frozenset[str]] = {
    Effect: _each("japanese"),
    # A situation shows hidden cards openly and gives no order for a Deck; each bullet has its own condition.
    Action: _each("viewer order depends_on"),
    Selection: _each("called"),  # its ref says which card that is
    Likeness: _each("as_in"),  # a ref already gives a card as it last stood
    Modifier: _each("chosen"),  # the step that starts it has the same selection
}
NO_BEARING_FOR: dict[str, frozenset[str]] = {
    "deeds": _each("recurring substitute effect_substitute"),  # they outline its `steps`
    "activated_only": _each("untargetable"),  # no other effect targets
    "amount": _each("summon_cost"),  # its `steps` say the same
    "steps": _each("attack_cost"),  # its `amount` and `deeds` say the same
    "times": _each("fewer_tributes extra_normal_summon"),  # a Normal Summon is once a turn anyway
}

# These only narrow a test that is never taken as met: one that is `unseen`, or that no event shows.
LEFT_UNKNOWN: dict[type, frozenset[str]] = {
    Effect: _each("wider_if"),
    Trigger: _each("deed counter"),
    Activated: _each("meanwhile"),
    CardFilter: _each("counter"),
}

# Kinds whose own rule is a doubt, or that change nothing, whatever their fields hold.
WHOLLY_ACCOUNTED = frozenset(
    {
        Lasting.EASES_SUMMON,
        Lasting.EFFECT_DAMAGE,
        Lasting.BLOCKS_ZONES,
        Lasting.RITUAL_SUMMONED_WITH,
        Lasting.OTHER,
        *BEARS_ON,
    }
)

# A Ritual Monster's note of its Spell restricts nothing: the Spell's own text decides.
PERMISSIONS = _each("""activate_from_hand activate_when_set summon_limit summoned_only_by
    set_as_spell equip_limit printed_as ritual_summoned_with cannot""")  # fmt: skip

# The rules for verbs, kinds of lasting effect, measures, marks, qualities, bonds, refs and deeds done have
# a last case that answers "unknown". The members of every other enum have to be named.
OPEN_ENUMS = _each("Verb Lasting Measure Mark Quality Bond Ref Done Topic Order Tag CardKind")
MEMBERS: dict[type[StrEnum], frozenset[str]] = {
    Happening: _each("""attack_declared targeted_for_attack battles battle_damage
        would_take_battle_damage effect_damage destroys_by_battle destroyed sent_to_gy banished
        tributed discarded leaves added_to_hand drawn returned_to_deck used_as_material summoned
        would_be_summoned flipped position_changed control_changed set equipped detached lp_gained
        lp_paid attack_negated link_negated link_resolved time other"""),
    Cause: _each("battle effect cost material rule"),
    Join: _each("first and if_you_do then also after_that if_not otherwise"),
    Duration: _each("""indefinite source calculation damage_step battle_phase chain phase turn until
        later duel"""),
    Period: _each("turn last_turn phase battle chain face_up duel"),
    Party: _each("you opponent both any controller owner turn_player"),
    Relation: _each("< <= = >= > !="),
    Trait: _each("name type attribute kind frame level rank link_rating atk def"),
    EffectKind: _each("ignition trigger flip quick activation continuous other"),
    Part: _each("kind timing trigger condition cost target resolution continuous procedure"),
    Reach: _each("""opponent_field opponent_hand both_players everyone you_team you_self binds_you
        binds_opponent"""),
    DeckPlace: _each("top bottom top_or_bottom shuffled"),
    Zone: _each("hand monster spell_trap field pendulum graveyard banished deck extra none"),
    Position: _each("attack defense set face_up"),
    Phase: _each("draw standby main1 battle main2 end"),
    Step: _each("start battle end"),
    Window: _each("""attack_declaration battle_step start_of_damage_step before_damage_calculation
        during_damage_calculation after_damage_calculation end_of_damage_step"""),
    SummonMethod: _each("normal tribute flip special ritual fusion synchro xyz pendulum link"),
}  # fmt: skip
