"""Reasons about how a chain resolves."""

from app.wording.language import N_

SENTENCES = {
    "chain.resolve": {
        "": N_("the chain resolves backwards from its last Chain Link, and nothing is activated meanwhile"),
        "trigger_waits": N_("%(card)s was triggered during this chain, so it waits for the next one"),
        "applied": N_("%(card)s is %(verb)s"),
        "lp_changed": N_("the LP of %(team)s change by %(amount)s"),
        "summons_unlisted": N_("%(source)s Summons a monster that is not shown here"),
        "lasts": N_("the lingering effect of %(source)s now applies"),
        "not_applied": N_("how this part of %(source)s was carried out is not known, so it was not applied"),
    },
    "resolve.outcome": {
        "": N_("a Chain Link resolves as far as it can, unless it is negated"),
        "resolves": N_("%(card)s is not negated, and resolves"),
        "nothing_to_do": N_("%(card)s resolves, but can no longer do anything"),
    },
    "resolve.destroy": {
        "": N_("removing a card does not negate its effect"),
        "not_negated": N_("%(card)s is destroyed, but destroying a card does not negate it"),
        "still_resolves": N_("%(card)s is gone from where it was activated, but its effect still resolves"),
    },
    "resolve.stay-face-up": {
        "": N_("%(card)s must stay face-up on the field to resolve, and it is no longer there"),
    },
    "resolve.negate-activation": {
        "": N_("the activation of %(card)s is negated, so it does not resolve"),
        "by_link": N_("%(other)s negates the activation of %(card)s, so it does not resolve"),
    },
    "resolve.negate-effect": {
        "": N_("the effect of %(card)s is negated, though it still counts as activated"),
        "by_link": N_("%(other)s negates the effect of %(card)s, though it still counts as activated"),
    },
    "resolve.negated-monster": {
        "": N_("the effects of %(card)s are negated as its Chain Link resolves"),
        "escaped": N_("%(card)s is no longer face-up on the field, so %(source)s does not negate it"),
    },
    "resolve.same-name": {
        "": N_("the effects of cards with that name are negated, wherever they are activated"),
        "same_name": N_(
            "%(source)s negates the effects of cards with the name of %(card)s, wherever they are activated"
        ),
    },
    "resolve.negated-negation": {
        "": N_("%(card)s is itself negated, so it negates nothing"),
    },
    "resolve.target": {
        "no_host": N_("%(card)s has no monster left to be equipped to, so it goes to the GY"),
        "": N_("a target must still be there, and still be legal, when the effect resolves"),
        "gone": N_("%(card)s has changed its location, so %(source)s can no longer act on it"),
        "no_longer_fits": N_("%(card)s is no longer a legal target for %(source)s"),
        "face_down": N_("%(card)s is now face-down, so %(source)s cannot apply to it"),
    },
    "resolve.this-card": {
        "": N_('a card that has changed its location is no longer "this card"'),
        "gone": N_("%(card)s has changed its location, so its effect can no longer act on it"),
    },
    "resolve.unaffected": {
        "": N_("an effect does nothing to a card that is unaffected by it"),
        "cannot_be_negated": N_("%(card)s cannot be negated, by the effect of %(source)s"),
        "unaffected": N_("%(card)s is unaffected, by the effect of %(source)s"),
        "unaffected_own": N_("%(card)s is unaffected by that effect"),
        "effect_indestructible_own": N_("%(card)s cannot be destroyed by that effect"),
        "effect_indestructible": N_(
            "%(card)s cannot be destroyed by that effect, by the effect of %(source)s"
        ),
    },
    "resolve.replacement": {
        "": N_("an effect that says “instead” changes what happens, before it happens"),
        "diverted": N_("%(card)s ends up %(zone)s instead, by the effect of %(source)s"),
        "substitute": N_("%(source)s replaces the destruction, so %(card)s is not destroyed"),
        "changed": N_("%(source)s changes that damage or LP gain"),
    },
    "resolve.no-change": {
        "": N_("%(card)s is already as this effect would make it, so that step is not done"),
    },
    "resolve.decision": {
        "": N_("a choice made as a Chain Link resolves must be one that its text allows"),
        "legal": N_("the text allows every choice that was made"),
        "open": N_("%(source)s leaves a choice here, and it has not been made"),
        "not_an_option": N_("%(card)s cannot choose %(other)s"),
        "not_offered": N_("%(card)s does not allow that choice"),
        "which_material": N_("it is not known which material was detached from %(card)s"),
    },
    "resolve.cost-paid": {
        "": N_("the cost of %(card)s stays paid"),
    },
    "resolve.conjunction": {
        "diverted": N_("the card ended up elsewhere, so this step does not count as done"),
        "": N_(
            'words such as "then", "and if you do" and "also" say whether one part of an effect needs another'
        ),
        "needs_previous": N_(
            "the earlier part of %(source)s was not done, so the part that needs it is not done either"
        ),
        "independent": N_("the earlier part of %(source)s was not done, but this part does not need it"),
        "both_or_neither": N_(
            'one of the two parts that %(source)s joins with "and" cannot be done, so neither is'
        ),
    },
    "resolve.condition": {
        "": N_("an activation condition is not checked again on resolution, unless the text says so"),
        "must_stay": N_("the text of %(card)s needs it face-up on the field to resolve, and it no longer is"),
        "not_checked_again": N_("the activation condition of %(card)s is not checked again as it resolves"),
    },
}

GENERAL = {
    "card_negated": N_("%(source)s negates the effects of %(card)s"),
    "card_negated_by_event": N_("an effect has negated the effects of %(card)s"),
    "link_negated": N_("%(source)s negates the effect of %(card)s as it resolves"),
}
