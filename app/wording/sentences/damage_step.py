"""Reasons about what can be activated in the Damage Step."""

from app.wording.language import N_

SENTENCES = {
    "ds.sequence": {
        "": N_("an attack goes through its steps in a fixed order"),
        "attack_declaration": N_("the attacker and its target are chosen, and one chain can respond to that"),
        "battle_step": N_("any number of fast effects can be activated, and a replay can still happen"),
        "start_of_damage_step": N_("the Damage Step begins, and a Set target is still face-down"),
        "before_damage_calculation": N_(
            "a Set target is turned face-up, and this is the last chance to change ATK or DEF with most cards"
        ),
        "during_damage_calculation": N_(
            "effects for damage calculation resolve, then ATK or DEF are compared and battle damage is dealt"
        ),
        "after_damage_calculation": N_(
            "Flip Effects and triggers on battle damage activate, while destroyed monsters are still on the"
            " field"
        ),
        "end_of_damage_step": N_("monsters destroyed by battle go to the GY, and triggers on that activate"),
        "delayed_action": N_("the delayed part of the effect of %(card)s now applies"),
    },
    "ds.doomed": {
        "": N_("%(card)s has lost the battle, and stays on the field only until the end of the Damage Step"),
        "no_quick_effect": N_(
            "%(card)s is already marked as destroyed by battle, so it cannot use an optional Quick Effect"
        ),
        "cannot_pay": N_(
            "%(card)s is already marked as destroyed by battle, so it cannot leave the field as a cost"
        ),
    },
    "ds.closed": {
        "": N_(
            "%(card)s cannot be activated in the Damage Step, as it neither changes ATK or DEF, "
            "nor negates an activation, nor is a Counter Trap"
        ),
        "speed_one": N_("%(card)s is Spell Speed 1, and cannot be activated in the Damage Step"),
        "negates_effect": N_(
            "%(card)s negates an effect and not an activation, so it cannot be activated in the Damage Step"
        ),
        "other_time": N_("%(card)s has its timing outside the Damage Step, so it cannot be activated there"),
    },
    "ds.counter-trap": {
        "": N_("%(card)s is a Counter Trap, and those can be activated in the Damage Step"),
    },
    "ds.negate-activation": {
        "": N_("%(card)s negates an activation, and such effects can be activated in the Damage Step"),
    },
    "ds.atk-def": {
        "": N_(
            "%(card)s changes ATK or DEF, so it can be activated in the Damage Step until damage "
            "calculation begins"
        ),
        "other_window": N_(
            "%(card)s changes ATK or DEF, and in the Damage Step such effects can be activated "
            "only %(windows)s"
        ),
    },
    "ds.text-allows": {
        "": N_("the text of %(card)s itself allows it in the Damage Step"),
        "other_window": N_("the text of %(card)s allows it only %(windows)s"),
    },
    "ds.mandatory": {
        "": N_("the effect of %(card)s is mandatory, so it activates even in the Damage Step"),
        "may_activate": N_("the mandatory effect of %(card)s may activate on the way, and change the result"),
        "assumed_used": N_("the mandatory effect of %(card)s activates and resolves on the way"),
    },
    "ds.battle-trigger": {
        "": N_("%(card)s is triggered by the battle itself, so it can be activated in the Damage Step"),
        "other_window": N_("%(card)s is triggered by the battle itself, and that happens %(windows)s"),
    },
    "ds.self-trigger": {
        "": N_(
            "%(card)s is triggered by what happens to that card itself, so it can be activated in the "
            "Damage Step"
        ),
    },
    "ds.flip": {
        "": N_(
            "%(card)s is triggered by being flipped, so when an attack flips it, it activates after damage "
            "calculation"
        ),
        "other_window": N_("when an attack flips %(card)s, its effect waits until after damage calculation"),
    },
    "ds.continuous": {
        "": N_("a continuous effect is not activated, and applies throughout the Damage Step"),
        "not_activated": N_(
            "this effect of %(card)s is not activated; it simply applies, in the Damage Step too"
        ),
        "nothing_to_activate": N_("%(card)s has no effect to activate"),
        "changes_stats": N_("%(source)s changes the ATK or DEF of %(card)s"),
        "battles_with_def": N_("%(source)s makes %(card)s battle with its DEF"),
        "not_destroyed": N_("%(card)s cannot be destroyed by this battle, by the effect of %(source)s"),
        "not_destroyed_own": N_("%(card)s cannot be destroyed by this battle"),
        "changes_stats_own": N_("the effect of %(card)s changes its ATK or DEF"),
        "not_destroyed_by_event": N_("an effect keeps %(card)s from being destroyed by this battle"),
        "substitute": N_(
            "by the effect of %(source)s, something else happens instead of %(card)s being destroyed"
        ),
    },
    "ds.other-card-trigger": {
        "": N_(
            "%(card)s is an optional trigger on what happens to another card, so it cannot be activated in "
            "the Damage Step"
        ),
        "card_by_card": N_(
            "%(card)s has an old wording about another card being destroyed, "
            "and Konami rules on those card by card"
        ),
    },
    "ds.excluded-by-text": {
        "": N_("the text of %(card)s says that it cannot be activated in the Damage Step"),
    },
    "ds.exception": {
        "": N_("%(card)s has been ruled unusable in the Damage Step, despite its wording"),
        "allowed": N_("%(card)s has been ruled usable in the Damage Step, despite its wording"),
        "answers_link": N_(
            "%(card)s responds to an activation without negating it, so changing ATK or DEF does not make "
            "it usable in the Damage Step"
        ),
        "summons_it": N_(
            "%(card)s changes only the ATK or DEF of the monster that it Summons, which does not make it "
            "usable in the Damage Step"
        ),
        "performs_summon": N_("%(card)s performs a kind of Summon that cannot be made in the Damage Step"),
        "disputed": N_("the sources disagree on whether %(card)s can be activated in the Damage Step"),
    },
    "ds.one-chain": {
        "": N_(
            "%(card)s is for this part of the Damage Step alone, so it had to go in the first chain, which "
            "has resolved"
        ),
    },
    "ds.further-chains": {
        "": N_("%(card)s is not limited to one part of the Damage Step, so it can go in a later chain too"),
        "nothing_to_answer": N_(
            "from damage calculation on, %(card)s can only be activated in response, and there is nothing "
            "to respond to"
        ),
    },
    "ds.forced-calculation": {
        "": N_("an effect performs damage calculation at once, so the steps before it are skipped"),
        "no_replay": N_("an effect performs damage calculation at once, so there is no replay"),
    },
    "ds.battler-left": {
        "": N_(
            "a battling monster is gone or can no longer battle, so play skips to the end of the Damage Step"
        ),
        "no_damage": N_(
            "a battling monster is gone or can no longer battle, so there is no damage calculation"
        ),
    },
    "conflict.one-chain": {
        "": N_(
            "the one-chain limit comes from OCG sources, and no current TCG text confirms it for the whole "
            "Damage Step"
        ),
    },
    "conflict.battler-left": {
        "": N_(
            "one source ends the Damage Step on the spot; Konami's later answer, followed here, "
            "still has its end"
        ),
    },
}

GENERAL = {
    "other_window": N_("in the Damage Step, %(card)s can be activated only %(windows)s"),
}
