"""Reasons about activating a card or effect, and about summoning."""

from app.wording.language import N_

SENTENCES = {
    "chain.spell-speed": {
        "": N_("a response needs Spell Speed 2 or more, and at least that of the Chain Link before it"),
        "too_slow": N_("%(card)s is Spell Speed %(speed)s, and a response here needs Spell Speed %(needed)s"),
        "can_chain": N_("%(card)s is Spell Speed %(speed)s, which is fast enough to be chained here"),
        "fast": N_(
            "%(card)s is Spell Speed %(speed)s, so it can be activated in either player's turn, "
            "in the Battle Step too"
        ),
    },
    "act.open-state": {
        "": N_(
            "it is its player's Main Phase, with no chain and nothing to respond to, so %(card)s can be used"
        ),
        "not_your_turn": N_("%(card)s is Spell Speed 1, so it waits for its own player's turn"),
        "not_main_phase": N_("%(card)s is Spell Speed 1, so it can be activated only in a Main Phase"),
        "not_open": N_(
            "%(card)s is Spell Speed 1, so it waits until both players have passed on what just happened"
        ),
        "summon_not_your_turn": N_("%(card)s can be Summoned without a chain only in its own player's turn"),
        "summon_not_now": N_(
            "%(card)s can be Summoned that way only in a Main Phase, while the game state is open"
        ),
        "set": N_("%(card)s may be Set in its player's Main Phase"),
        "set_not_now": N_("%(card)s can be Set only in its own player's Main Phase, with no chain open"),
        "position_changed": N_("%(card)s may change its battle position once in its controller's Main Phase"),
        "position_not_now": N_(
            "%(card)s can change its battle position only in its controller's Main Phase, with no chain open"
        ),
        "position_after_attack": N_(
            "%(card)s has declared an attack this turn, so its battle position cannot be changed manually"
        ),
        "position_too_soon": N_(
            "%(card)s arrived or changed position this turn, "
            "so its battle position cannot be changed manually"
        ),
        "position_impossible": N_("%(card)s cannot be put in that position manually"),
    },
    "act.location": {
        "cannot_be_set": N_("%(card)s is not a Spell or Trap in the hand, so it cannot be Set as one"),
        "": N_("this effect of %(card)s cannot be used from where the card is"),
        "wrong_zone": N_("%(card)s is %(zone)s, and this effect cannot be used from there"),
        "permission_unmet": N_("the condition for using %(card)s from the hand is not met"),
        "trap_in_hand": N_("%(card)s is a Trap, so it must be Set before it can be activated"),
        "already_face_up": N_("%(card)s is already face-up, so the card cannot be activated again"),
        "face_down": N_("%(card)s is face-down, and this effect needs it face-up"),
        "not_the_holder": N_("%(seat)s does not hold %(card)s, and only its holder can activate it"),
        "granted_to_none": N_(
            "%(card)s gives this effect to other cards, and no card on this board has it now"
        ),
    },
    "act.set-this-turn": {
        "": N_("%(card)s was Set this turn, so it must wait until the next turn"),
    },
    "act.quick-play-hand": {
        "": N_("a Quick-Play Spell can be activated from the hand only in its own player's turn"),
        "not_your_turn": N_(
            "%(card)s is a Quick-Play Spell, so it can be activated from the hand only in its own player's "
            "turn"
        ),
        "no_free_zone": N_("%(card)s needs a free zone to be activated from the hand, and there is none"),
    },
    "act.once-per-turn": {
        "": N_("%(card)s has been used as often as its text allows"),
        "already_on_chain": N_("this effect of %(card)s is already on the chain"),
        "by_name": N_(
            "this effect of %(card)s has been used this turn, "
            "and the limit covers all of that player's copies"
        ),
        "this_copy": N_("this copy of %(card)s has already used this effect this turn"),
        "not_spent": N_("the earlier use does not count against the limit on this effect of %(card)s"),
    },
    "act.condition": {
        "duel_over": N_("the Duel has already been won, so %(card)s cannot be activated"),
        "": N_("%(card)s can be activated only when its condition is met"),
        "trigger_met": N_("the trigger of %(card)s has been met"),
        "trigger_unmet": N_("nothing has just happened to trigger %(card)s"),
        "can_be_met": N_("the trigger of %(card)s can be met at that point"),
        "cannot_be_met": N_("the trigger of %(card)s cannot be met at that point"),
        "condition_unmet": N_("the activation condition of %(card)s is not met"),
        "action_unmet": N_("%(card)s could not do what its effect says, so it cannot be activated"),
        "nothing_to_answer": N_("%(card)s only responds to an activation, and there is none to respond to"),
        "right_time": N_("this is when the text of %(card)s says that it can be activated"),
        "wrong_turn": N_("the text of %(card)s does not allow it in this player's turn"),
        "wrong_phase": N_("the text of %(card)s allows it only in another phase"),
        "wrong_step": N_("the text of %(card)s allows it only in another step of the Battle Phase"),
        "other_window": N_("the text of %(card)s allows it only %(windows)s"),
    },
    "act.cost": {
        "": N_("the whole cost of %(card)s must be payable"),
        "cost_unmet": N_("the cost of %(card)s cannot be paid"),
        "wrong_counters": N_("those counters do not pay the cost of %(card)s"),
        "not_a_cost": N_("%(other)s cannot be used to pay the cost of %(card)s"),
    },
    "act.target": {
        "": N_("%(card)s needs legal targets to be activated"),
        "target_unmet": N_("%(card)s has no legal target"),
        "not_a_target": N_("%(other)s is not a legal target for %(card)s"),
        "wrong_count": N_("%(card)s was given the wrong number of targets"),
    },
    "act.prohibited": {
        "set_banned": N_("%(source)s forbids Setting %(card)s"),
        "": N_("a restriction stops %(card)s"),
        "banned": N_("%(source)s forbids the activation of %(card)s"),
        "no_response": N_("%(source)s does not allow %(card)s to be activated in response"),
        "cost_banned": N_("%(source)s keeps the cost of %(card)s from being paid"),
        "action_banned": N_("%(source)s forbids what %(card)s would do, so it cannot be activated"),
        "summon_banned": N_("%(source)s forbids that Summon of %(card)s"),
        "on_resolution": N_("%(source)s forbids that as the effect resolves, so it is not done"),
        "position_locked": N_("%(source)s keeps %(card)s from changing its battle position"),
        "oath_broken": N_(
            "%(card)s has a restriction for the whole turn, and its player has already done what it forbids"
        ),
    },
    "chain.direct-response": {
        "": N_("%(card)s must be chained directly to the activation that it responds to"),
        "fits": N_(
            "%(other)s is the last Chain Link, and is the kind of activation that %(card)s responds to"
        ),
        "not_next": N_(
            "%(card)s responds to %(other)s but is not chained directly to it, so it does nothing"
        ),
        "does_not_fit": N_(
            "%(card)s does not respond to an activation like that of %(other)s, the last Chain Link"
        ),
    },
    "chain.includes": {
        "": N_("%(card)s responds only to an effect that includes one of the things that it lists"),
        "fits": N_("%(other)s includes one of the effects that %(card)s lists"),
        "does_not_fit": N_("%(other)s includes none of the effects that %(card)s lists"),
    },
    "chain.would-destroy": {
        "": N_("%(card)s responds only to an effect that is certain to destroy a card on the field"),
        "fits": N_("%(other)s is certain to destroy what %(card)s protects"),
        "does_not_fit": N_("%(other)s is not certain, at activation, to destroy what %(card)s protects"),
    },
    "chain.response-order": {
        "": N_("the right to respond goes in the order %(seats)s"),
        "jumped": N_("the mandatory effect of %(other)s had to go on the chain before %(card)s"),
    },
    "trigger.order": {
        "": N_(
            "mandatory triggers go on the chain before optional ones, "
            "and within each kind the turn player's go first"
        ),
        "jumped": N_("the mandatory effect of %(other)s had to go on the chain before %(card)s"),
        "in_order": N_("the trigger of %(card)s can follow Chain Link %(link)s in the order of triggers"),
        "too_late": N_("the trigger of %(card)s had to go on the chain before Chain Link %(link)s"),
    },
    "trigger.missed-timing": {
        "": N_('an optional "when" effect needs its event to be the last thing that happened'),
        "missed": N_(
            '%(card)s misses the timing, as it is an optional "when" effect and its event was not the '
            "last thing to happen"
        ),
        "in_time": N_("its event was the last thing to happen, so %(card)s does not miss the timing"),
        "cannot_miss": N_(
            'its event was not the last thing to happen, but %(card)s is an "if" or mandatory effect, '
            "which never misses the timing"
        ),
    },
    "trigger.left-location": {
        "": N_("%(card)s moved again before its effect could be activated, so the effect is lost"),
    },
    "trigger.phase": {
        "": N_("this effect of %(card)s starts a chain of its own, so it waits until the game state is open"),
    },
    "trigger.each-event": {
        "": N_("its trigger was met more than once, so %(card)s activates again"),
    },
    "act.may-have-to": {
        "": N_("%(card)s may come to a summon, so it needs its player to be able to make one"),
    },
    "trigger.from-hand": {
        "": N_(
            "another trigger that Summons its monster from the hand is on this chain, so %(card)s cannot "
            "join it"
        ),
    },
    "summon.proper": {
        "": N_("%(card)s was not properly Summoned, so it cannot be brought back"),
    },
    "summon.negation-window": {
        "": N_("%(card)s responds only to a Summon that does not start a chain, before it succeeds"),
        "trigger_met": N_("a monster is being Summoned without a chain, so %(card)s can respond to that"),
        "trigger_unmet": N_(
            "%(card)s responds only to a Summon that does not start a chain, and none is being attempted"
        ),
        "not_yet_summoned": N_(
            "the Summon has not yet succeeded, and until then only effects that negate it can be activated"
        ),
    },
    "summon.procedure": {
        "": N_("a Summon without a chain needs its Tributes, materials or condition, and a free zone"),
        "no_tributes_met": N_("%(card)s can be Normal Summoned with no Tribute"),
        "tributes_met": N_("there are enough monsters to Tribute for %(card)s"),
        "tributes_unmet": N_("there are not enough monsters to Tribute for %(card)s"),
        "flip_met": N_("%(card)s can be Flip Summoned"),
        "flip_unmet": N_("%(card)s was Set or declared an attack this turn, so it cannot be Flip Summoned"),
        "procedure_met": N_("the requirements for the %(method)s of %(card)s are met"),
        "procedure_unmet": N_("the requirements for the %(method)s of %(card)s are not met"),
        "scales_met": N_("the Level of %(card)s is between the Pendulum Scales"),
        "scales_unmet": N_("the Level of %(card)s is not between the Pendulum Scales"),
        "cannot_be_normal_summoned": N_("%(card)s cannot be Normal Summoned or Set"),
        "normal_summon_spent": N_("this turn's Normal Summon has been used, so %(card)s must wait"),
        "pendulum_summon_spent": N_("this turn's Pendulum Summon has been used, so %(card)s must wait"),
        "no_free_zone": N_("there is no free zone for %(card)s"),
        "wrong_position": N_("%(card)s cannot be Summoned that way in that position"),
        "no_way": N_("%(card)s has no way to be Summoned from there without an effect"),
    },
    "summon.zones": {
        "": N_("a card needs a free zone that it is allowed to use"),
        "occupied": N_("%(other)s is already in the zone that %(card)s is played to"),
        "not_extra_zone": N_("%(card)s cannot be Summoned to the Extra Monster Zone"),
        "not_linked": N_("%(card)s needs the Extra Monster Zone or a zone that a Link Monster points to"),
    },
    "turn.sequence": {
        "": N_("the phases of a turn come in order, and mandatory effects are activated on the way"),
        "draw": N_("%(seat)s draws for the turn, and the card is not known"),
        "hand_limit": N_("%(seat)s must discard down to 6 cards, and has not chosen which"),
        "skipped": N_("%(source)s makes that player skip the %(phase)s"),
        "no_battle_yet": N_("there is no Battle Phase this early in the Duel"),
    },
    "turn.duration": {
        "": N_("an effect lasts until the moment that its text names"),
        "this_turn": N_("the effect of %(source)s ends with the turn in which it resolved"),
        "count_unknown": N_("%(card)s counts turns, and the turn of its activation is not known"),
    },
    "note.correction": {
        "": N_("a correction by this site's administrator applies to %(card)s"),
        "allows": N_('the correction "%(title)s" allows %(card)s to be activated %(window)s'),
        "forbids": N_('the correction "%(title)s" does not allow %(card)s to be activated %(window)s'),
    },
    "reader.unread": {
        "": N_("part of the text of %(card)s was not understood, and it may decide this"),
        "unread_card": N_("part of the text of %(source)s was not understood, and it may change this"),
        "resolution": N_("part of what %(card)s does was not understood, so it was not applied"),
        "unnamed": N_("%(card)s could be any card, so its text cannot be checked"),
    },
}

ASSUMPTIONS = {
    "act.once-per-turn": {
        "other_choice_assumed": N_("a different one of the effects of %(card)s is chosen this time"),
        "uses_left_assumed": N_("%(card)s has not used this effect as often as it may this turn"),
    },
    "act.location": {
        "permission_assumed": N_("the condition for using %(card)s from the hand is met"),
    },
    "act.set-this-turn": {
        "permission_assumed": N_("the condition for using %(card)s in the turn that it was Set is met"),
    },
    "act.quick-play-hand": {
        "permission_assumed": N_("the condition for using %(card)s from the hand is met"),
    },
    "act.condition": {
        "trigger_assumed": N_("what just happened meets the trigger of %(card)s"),
        "condition_assumed": N_("the condition of %(card)s is met"),
        "action_assumed": N_("%(card)s has a card to use its effect on"),
    },
    "act.cost": {
        "cost_assumed": N_("the cost of %(card)s can be paid"),
    },
    "act.target": {
        "target_assumed": N_("%(card)s has a legal target"),
    },
    "act.prohibited": {
        "ban_assumed_off": N_("the restriction of %(source)s does not apply to %(card)s"),
    },
    "chain.direct-response": {
        "fit_assumed": N_("%(other)s is the kind of activation that %(card)s responds to"),
    },
    "chain.includes": {
        "fit_assumed": N_("%(other)s includes one of the effects that %(card)s lists"),
    },
    "chain.would-destroy": {
        "fit_assumed": N_("%(other)s is certain to destroy what %(card)s protects"),
    },
    "summon.zones": {
        "unblocked_assumed": N_("%(source)s leaves a zone that %(card)s can use"),
    },
    "summon.procedure": {
        "tributes_assumed": N_("there are enough monsters to Tribute for %(card)s"),
        "procedure_assumed": N_("the requirements for the %(method)s of %(card)s are met"),
        "scales_assumed": N_("the Level of %(card)s is between the Pendulum Scales"),
    },
}

GENERAL = {
    "may_apply": N_("%(source)s may change this, and the board does not show whether it applies"),
    "may_apply_by_event": N_(
        "an earlier effect may change this, and the board does not show whether it applies"
    ),
    "text_permits": N_("the text of %(card)s makes an exception to this rule"),
    "card_permits": N_("%(source)s makes an exception to this rule for %(card)s"),
}
