"""The rules of activating and resolving, in our own words."""

from app.wording.language import N_

TITLES_AND_STATEMENTS = {
    "chain.spell-speed": (
        N_("Spell Speed"),
        N_(
            "A response needs Spell Speed 2 or more, and no less than the Chain Link before it. Quick "
            "Effects, Quick-Play Spells and Traps have 2; Counter Traps have 3."
        ),
    ),
    "act.open-state": (
        N_("Speed 1 needs an open Main Phase"),
        N_(
            "Spells other than Quick-Plays, Ignition Effects and summons without a chain need your own Main "
            "Phase, with nothing waiting to be answered."
        ),
    ),
    "act.location": (
        N_("Where a card is activated from"),
        N_(
            "Only its holder activates a card, from the place that its text implies. Where the text names "
            "none, a monster has to be face-up on the field, and a Trap has to be Set."
        ),
    ),
    "act.set-this-turn": (
        N_("Set this turn"),
        N_("A Trap or Quick-Play Spell cannot be activated in the turn it was Set."),
    ),
    "act.quick-play-hand": (
        N_("Spells from the hand"),
        N_(
            "A Quick-Play Spell is activated from the hand only in your own turn. Any Spell from the hand "
            "needs a free zone."
        ),
    ),
    "act.once-per-turn": (
        N_("Once per turn"),
        N_(
            "“Once per turn” binds one copy; a limit that quotes the name binds all of yours. A negated "
            "activation spends a “use” limit, but not an “activate 1” limit."
        ),
    ),
    "act.condition": (
        N_("Conditions"),
        N_("An effect's condition must hold, and the effect must be able to do something."),
    ),
    "act.cost": (N_("Costs"), N_("The whole cost must be payable at activation.")),
    "act.target": (
        N_("Targets"),
        N_("Every target must exist at activation. A mandatory effect activates even with no target."),
    ),
    "act.prohibited": (
        N_("Bans in force"),
        N_(
            "A restriction stops the activation, cost or summon that it names. An effect that is only "
            "negated can still be activated."
        ),
    ),
    "act.may-have-to": (
        N_("A summon that may follow"),
        N_(
            "A player who cannot Special Summon cannot activate an effect that would make them do so if a "
            "drawn or excavated card turns out to fit. Likewise for an effect that grants a further Normal "
            "Summon, while they cannot Normal Summon."
        ),
    ),
    "chain.direct-response": (
        N_("Direct responses"),
        N_(
            "“When ... is activated” responds only to the last Chain Link. A restriction on responding "
            "applies only to the next Chain Link."
        ),
    ),
    "chain.includes": (
        N_("“Includes an effect that”"),
        N_(
            "This reads the whole effect, with its optional and delayed parts, but not parts ruled out at "
            "activation or effects that it copies."
        ),
    ),
    "chain.would-destroy": (
        N_("“Would destroy”"),
        N_("The Chain Link must be certain, at activation, to destroy a card on the field as it resolves."),
    ),
    "chain.resolve": (
        N_("How a chain resolves"),
        N_(
            "A chain resolves from its last Chain Link to its first, with no activations in between. A "
            "trigger that is met by a Chain Link or a cost goes in the next chain."
        ),
    ),
    "chain.response-order": (
        N_("Who responds first"),
        N_(
            "After a Chain Link the other player may respond first; otherwise the turn player. Waiting "
            "triggers go before fast effects."
        ),
    ),
    "trigger.order": (
        N_("Simultaneous triggers"),
        N_(
            "Mandatory triggers chain before optional ones, and in each kind the turn player goes first. In "
            "the OCG, triggers in a hidden hand wait until fast effects."
        ),
    ),
    "trigger.missed-timing": (
        N_("Missing the timing"),
        N_(
            "An optional “when” effect needs its event to be the last thing that happened. “If” effects and "
            "mandatory effects never miss."
        ),
    ),
    "trigger.left-location": (
        N_("Moving before the trigger"),
        N_("If the card changes location again before its trigger is activated, the trigger is lost."),
    ),
    "trigger.phase": (
        N_("Triggers in a phase"),
        N_(
            "Effects that wait for a phase do not activate together. Each starts its own chain, once "
            "the last has resolved and any summon has been answered."
        ),
    ),
    "trigger.each-event": (
        N_("Once for each event"),
        N_(
            "A mandatory trigger whose event happened several times during one chain activates that "
            "many times in the next."
        ),
    ),
    "trigger.from-hand": (
        N_("One summon from the hand"),
        N_(
            "In the OCG a player can put only one trigger that summons its own monster from the hand "
            "on a chain."
        ),
    ),
    "summon.proper": (
        N_("Properly summoned first"),
        N_(
            "An Extra Deck or Ritual Monster, or one that “must first be” summoned in some way, comes "
            "back from the GY or banishment only if it was summoned in that way. A negated summon "
            "does not count."
        ),
    ),
    "summon.negation-window": (
        N_("Negating a summon"),
        N_(
            "“Would be Summoned” responds only to a Summon made without a chain. Responses to a "
            "successful Summon come afterwards."
        ),
    ),
    "summon.procedure": (
        N_("Summoning without a chain"),
        N_(
            "You must have a free zone, and whatever the summon takes: Tributes, materials, scales or the "
            "condition on the card. You get one Normal Summon or Set a turn."
        ),
    ),
    "resolve.outcome": (
        N_("What becomes of a Chain Link"),
        N_(
            "Its activation is negated, or its effect is negated, or it can do nothing, or it resolves, if "
            "only in part. The first that fits decides."
        ),
    ),
    "resolve.destroy": (N_("Destroying is not negating"), N_("Removing a card does not negate its effect.")),
    "resolve.stay-face-up": (
        N_("Cards that must stay face-up"),
        N_(
            "A Continuous, Field, Equip or Pendulum Zone card must still be face-up as it resolves, unless "
            "its own cost moved it."
        ),
    ),
    "resolve.negate-activation": (
        N_("A negated activation"),
        N_(
            "The chain passes over that Chain Link. If it was the activation of a Spell or Trap Card, "
            "that card is sent to the GY; any other card moves only if the text says so."
        ),
    ),
    "resolve.negate-effect": (
        N_("A negated effect"),
        N_(
            "The Chain Link was activated and takes its turn, but does nothing. The card moves only if "
            "the text says so."
        ),
    ),
    "resolve.negated-monster": (
        N_("Negating a monster"),
        N_(
            "A one-off negation needs the monster face-up, and then holds even if it leaves. A continuous"
            " one needs it face-up on the field as its Chain Link resolves."
        ),
    ),
    "resolve.same-name": (
        N_("Negating by name"),
        N_(
            "Once the card is banished, activated effects of cards with its name are negated anywhere, for "
            "both players."
        ),
    ),
    "resolve.negated-negation": (N_("Negating a negation"), N_("A negated Chain Link negates nothing.")),
    "resolve.target": (
        N_("Lost targets"),
        N_(
            "A target that has moved is lost. “That target” must still qualify; “both” needs every target, "
            "and “them” takes those that are left."
        ),
    ),
    "resolve.this-card": (
        N_("“This card” has moved"),
        N_("Once the card has changed location, what its effect would do to “this card” fails."),
    ),
    "resolve.unaffected": (
        N_("Unaffected cards"),
        N_(
            "An effect passes over an unaffected card, though it can target it. What has already applied "
            "stays."
        ),
    ),
    "resolve.cost-paid": (
        N_("Costs stay paid"),
        N_("Whatever becomes of the Chain Link, its cost is not returned."),
    ),
    "resolve.conjunction": (
        N_("“Then”, “also” and “and”"),
        N_(
            "After “then” or “and if you do”, the second part needs the first. With “also” neither needs the "
            "other; with “and” it is both or neither."
        ),
    ),
    "resolve.condition": (
        N_("Conditions are checked once"),
        N_(
            "An activation condition is not checked again as the Chain Link resolves, unless the text "
            "says so."
        ),
    ),
    "summon.zones": (
        N_("Which zone"),
        N_(
            "A card needs a free zone. From the Extra Deck, a Link Monster or a face-up Pendulum Monster "
            "needs the Extra Monster Zone, or a zone that a Link Monster points to."
        ),
    ),
    "turn.sequence": (
        N_("The order of a turn"),
        N_(
            "A turn goes through its phases in order. The turn player draws in the Draw Phase, and discards "
            "down to 6 cards at the end. Mandatory effects are activated in the phase that they name."
        ),
    ),
    "turn.duration": (
        N_("How long an effect lasts"),
        N_(
            "An effect lasts until the moment that its text names. “This turn” takes in the End Phase, and "
            "what may be done once per turn may be done again in the next."
        ),
    ),
    "resolve.replacement": (
        N_("Instead"),
        N_(
            "A card that banishes instead stops applying as it leaves, so those that are destroyed "
            "with it go to the GY. It does not apply while cards cannot be banished. Damage is "
            "changed or prevented before any LP are lost."
        ),
    ),
    "resolve.no-change": (
        N_("Nothing left to change"),
        N_(
            "An effect does not negate a card that a continuous effect is already negating, and cannot "
            "lower a number that is as low as it goes. What depends on that step is not done."
        ),
    ),
    "resolve.decision": (
        N_("Choices on resolution"),
        N_(
            "What an effect does not target is chosen as it resolves, among the cards that then fit its "
            "text. A part that says “you can” may be left out."
        ),
    ),
}
