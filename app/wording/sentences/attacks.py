"""Reasons about attacks, replays and damage calculation."""

from app.wording.language import N_

SENTENCES = {
    "attack.declare": {
        "": N_("the turn player attacks in the Battle Phase, once with each face-up Attack Position monster"),
        "allowed": N_("%(card)s can declare an attack"),
        "not_in_attack_position": N_("%(card)s is not in face-up Attack Position, so it cannot attack"),
        "cannot_attack": N_("%(source)s keeps %(card)s from attacking"),
        "cannot_attack_own": N_("the text of %(card)s keeps it from attacking"),
        "cannot_attack_by_event": N_("an effect keeps %(card)s from attacking"),
        "cost_assumed_paid": N_("%(source)s sets a cost for the attack of %(card)s, which is taken as paid"),
        "cannot_declare": N_("%(source)s keeps %(card)s from declaring an attack"),
        "cannot_declare_own": N_("the text of %(card)s keeps it from attacking"),
        "wrong_phase": N_("%(card)s can attack only in the Battle Step of the Battle Phase"),
        "too_early": N_("no monster can attack before turn %(turn)s"),
        "not_turn_player": N_("it is the turn of %(seat)s, so %(card)s cannot attack"),
        "already_attacked": N_("%(card)s has used its attack this turn"),
    },
    "attack.target": {
        "": N_("a monster attacks an opponent's monster, or directly if there is none"),
        "allowed": N_("%(other)s is a legal target for %(card)s"),
        "allowed_direct": N_("%(card)s can attack directly"),
        "not_opposing": N_("%(other)s is not an opponent's monster, so %(card)s cannot attack it"),
        "cannot_be_chosen": N_("%(source)s keeps %(other)s from being chosen as the attack target"),
        "must_attack_another": N_(
            "%(source)s lets %(card)s attack only certain monsters, and this is not one of them"
        ),
        "cannot_be_attacked": N_("%(source)s keeps %(card)s from attacking %(other)s"),
        "cannot_be_attacked_by_event": N_("an effect keeps %(other)s from being attacked"),
        "cannot_attack_directly": N_("%(source)s keeps %(card)s from attacking directly"),
        "monsters_in_the_way": N_(
            "%(card)s cannot attack directly while the other player controls a monster (%(cards)s)"
        ),
    },
    "attack.declaration-window": {
        "": N_("%(card)s responds to an attack declaration, so it must go in the first chain after one"),
        "trigger_met": N_("an attack has just been declared, and that is the moment for %(card)s"),
        "trigger_unmet": N_(
            "%(card)s responds to an attack declaration, and no such attack has just been declared"
        ),
        "can_be_met": N_("%(card)s responds to an attack declaration, in the first chain after it"),
        "cannot_be_met": N_(
            "%(card)s responds to an attack declaration, and it is too late once the first chain has resolved"
        ),
    },
    "attack.stopped": {
        "": N_("the attack stops, so there is no Damage Step"),
        "negated": N_("the attack of %(card)s is negated, so there is no Damage Step"),
        "phase_ended": N_("the Battle Phase ends, so the attack stops"),
        "attacker_left": N_("%(card)s has left the field, so its attack stops"),
        "attacker_changed_control": N_("%(card)s has changed control, so its attack stops"),
        "attacker_turned": N_("%(card)s is no longer in Attack Position, so its attack stops"),
        "cannot_attack": N_("%(card)s can no longer attack, so its attack stops"),
    },
    "battle.calculation": {
        "": N_("the battling monsters' ATK or DEF are compared"),
        "direct": N_("%(card)s attacks directly with %(atk)s ATK"),
        "against_attack": N_("%(card)s battles with %(atk)s against the %(against)s ATK of %(other)s"),
        "against_defense": N_("%(card)s battles with %(atk)s against the %(against)s DEF of %(other)s"),
        "destroyed": N_("%(card)s is destroyed by battle"),
        "damage": N_("%(team)s takes %(amount)s battle damage"),
        "stat_unknown": N_("the %(stat)s of %(card)s is not known"),
    },
    "battle.damage-order": {
        "": N_("effects that change battle damage apply in a fixed order"),
        "piercing": N_("%(card)s inflicts piercing battle damage, by the effect of %(source)s"),
        "piercing_own": N_("%(card)s inflicts piercing battle damage"),
        "double_piercing_own": N_("%(card)s inflicts doubled piercing battle damage"),
        "piercing_by_event": N_("an effect makes %(card)s inflict piercing battle damage"),
        "double_piercing": N_(
            "%(card)s inflicts doubled piercing battle damage, by the effect of %(source)s"
        ),
        "both_take_damage": N_("%(source)s makes both players take the battle damage"),
        "damage_too": N_("%(source)s makes the other player take the battle damage as well"),
        "damage_instead": N_("%(source)s makes the other player take the battle damage instead"),
        "no_battle_damage": N_("%(source)s makes the battle damage 0"),
        "half_damage": N_("%(source)s halves the battle damage"),
        "double_damage": N_("%(source)s doubles the battle damage"),
        "fixed_damage": N_("%(source)s fixes the amount of the battle damage"),
        "no_damage_up_to": N_("%(source)s prevents battle damage up to a certain amount"),
    },
    "replay.count-changed": {
        "": N_("the monsters on the defending field changed before the Damage Step, which causes a replay"),
        "left": N_("%(card)s left the defending field before the Damage Step, which causes a replay"),
        "arrived": N_(
            "%(card)s arrived on the defending field before the Damage Step, which causes a replay"
        ),
    },
    "replay.target-illegal": {
        "": N_(
            "%(card)s can still attack, but no longer in the way that was declared, which causes a replay"
        ),
    },
    "replay.gains-direct": {
        "": N_("%(card)s has become able to attack directly, which causes a replay"),
    },
    "replay.no-cause": {
        "": N_("no monster arrived on or left the defending field, and the attack is still legal"),
        "attack_over": N_("the attack has stopped, so there is nothing to replay"),
    },
    "replay.redirect": {
        "": N_("an effect moved the attack, and that gives the attacker no new choice"),
    },
    "replay.timing": {
        "": N_("the choice is made once the chain, and any chain in response to its result, has resolved"),
        "no_replay": N_("there is no replay, so the attacker has no new choice to make"),
        "chain_open": N_("the chain must resolve before the attacker chooses again"),
    },
    "replay.damage-step": {
        "": N_("the Damage Step has begun, and no replay happens in it"),
    },
    "replay.choices": {
        "": N_(
            "the attacker may pick any legal target, attack directly if that is allowed, or stop the attack"
        ),
        "chosen": N_("in the replay, %(card)s now attacks %(other)s"),
        "chosen_direct": N_("in the replay, %(card)s now attacks directly"),
        "cancelled": N_("in the replay, %(card)s may stop its attack"),
        "not_offered": N_("that is not one of the choices that the replay gives %(card)s"),
        "not_chosen": N_("a replay is waiting, and the battle depends on what %(card)s attacks"),
    },
    "replay.not-declaration": {
        "": N_("picking a target in a replay is not a new attack declaration"),
        "no_declaration": N_(
            "picking a target in a replay is not a new attack declaration, so %(card)s has nothing to "
            "respond to"
        ),
        "targeted": N_(
            'the monster picked in a replay is "targeted for an attack", so %(card)s can respond to that'
        ),
    },
    "replay.cancelled": {
        "": N_(
            "%(card)s stopped its attack in a replay, so there is no Damage Step, "
            "and it cannot attack again this turn"
        ),
        "spent": N_("%(card)s declared an attack this turn, and that counts even though it was stopped"),
        "position_after_attack": N_(
            "%(card)s declared an attack this turn, so even though it stopped, "
            "it cannot change position manually"
        ),
    },
    "replay.history": {
        "": N_("before May 2006 the TCG let such a monster attack again later; it no longer does"),
    },
    "conflict.cannot-attack": {
        "": N_("one source calls this a replay; the others, followed here, say that the attack just stops"),
    },
    "conflict.gains-direct": {
        "": N_("only one source lists this as a cause of a replay, though none rules against it"),
    },
}
