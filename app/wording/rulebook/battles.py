"""The rules of attacks, the Damage Step and replays, in our own words."""

from app.wording.language import N_

TITLES_AND_STATEMENTS = {
    "attack.declare": (
        N_("Declaring an attack"),
        N_(
            "Only the turn player can attack, in the Battle Phase of any turn but the first. Each of their "
            "face-up Attack Position monsters attacks once, unless an effect forbids it."
        ),
    ),
    "attack.target": (
        N_("Attack targets"),
        N_(
            "Choose one of your opponent's monsters that can be attacked. You can attack directly only if "
            "they have no monsters, or if an effect says so."
        ),
    ),
    "attack.declaration-window": (
        N_("“Declares an attack”"),
        N_("These effects fit only in the first chain after the declaration."),
    ),
    "attack.stopped": (
        N_("A stopped attack"),
        N_(
            "There is no Damage Step if the attack is negated first, or the attacker leaves, changes "
            "control, turns to Defense Position or can no longer attack."
        ),
    ),
    "ds.sequence": (
        N_("The order of a battle"),
        N_(
            "An attack runs through the declaration, the Battle Step and the five windows of its own Damage "
            "Step."
        ),
    ),
    "ds.doomed": (
        N_("Destroyed, but still on the field"),
        N_(
            "A monster that lost the battle stays until the end of the Damage Step. Its triggers work, but "
            "its continuous effects stop, and it cannot be targeted, pay a cost by leaving, or use an "
            "optional Quick Effect."
        ),
    ),
    "battle.calculation": (
        N_("Damage calculation"),
        N_(
            "Against Attack Position, the lower ATK is destroyed and its side takes the difference; a tie "
            "destroys both, unless at 0. Against Defense Position, higher ATK destroys it, with damage only "
            "if piercing; lower ATK costs the attacker's side the difference."
        ),
    ),
    "battle.damage-order": (
        N_("Changes to battle damage"),
        N_(
            "Doubled piercing comes first, followed by damage to both players, damage to the opponent "
            "instead, no damage, halving, doubling, fixed amounts and thresholds. Redirecting, halving and "
            "doubling each apply once."
        ),
    ),
    "ds.closed": (
        N_("The Damage Step is closed"),
        N_(
            "Nothing is activated in the Damage Step but Counter Traps, effects that negate an activation"
            " or change ATK or DEF, mandatory effects, triggers on the battle or on their own card, and "
            "effects whose text allows it. Their own conditions still apply."
        ),
    ),
    "ds.counter-trap": (
        N_("Counter Traps"),
        N_(
            "A Counter Trap Card can be activated in every window. Its effects in the GY do not share that "
            "right."
        ),
    ),
    "ds.negate-activation": (
        N_("Negating an activation"),
        N_(
            "An effect that negates an activation works in every window. One that only negates an effect "
            "does not."
        ),
    ),
    "ds.atk-def": (
        N_("ATK and DEF changes"),
        N_(
            "A fast effect that changes ATK or DEF works at the start of the Damage Step and before damage "
            "calculation, whatever else it does."
        ),
    ),
    "ds.text-allows": (
        N_("The text allows it"),
        N_("An effect that permits the Damage Step, or names one of its windows, works as it says."),
    ),
    "ds.mandatory": (
        N_("Mandatory effects"),
        N_("A mandatory effect activates whenever it is met, in the Damage Step too."),
    ),
    "ds.battle-trigger": (
        N_("Battle triggers"),
        N_(
            "Triggers on battle damage activate after damage calculation; those on destruction by battle, at "
            "the end of the Damage Step."
        ),
    ),
    "ds.self-trigger": (
        N_("Triggers on “this card”"),
        N_(
            "A trigger on this card itself moving, being Special Summoned or changing position works in the "
            "Damage Step."
        ),
    ),
    "ds.flip": (
        N_("Flip effects"),
        N_(
            "A monster flipped by an attack activates its effect after damage calculation. It was not Flip "
            "Summoned."
        ),
    ),
    "ds.continuous": (
        N_("Continuous effects"),
        N_("Continuous and lingering effects are not activated, so they apply in every window."),
    ),
    "ds.other-card-trigger": (
        N_("Triggers on another card"),
        N_(
            "An optional trigger on another card being summoned, moved or destroyed by an effect cannot be "
            "activated in the Damage Step."
        ),
    ),
    "ds.excluded-by-text": (
        N_("“Except during the Damage Step”"),
        N_(
            "Text that rules out the Damage Step, in English or Japanese, overrides every rule that would"
            " allow it."
        ),
    ),
    "ds.exception": (
        N_("Exceptions by ruling"),
        N_(
            "Konami refuses a few effects that look admissible, such as those that change only the stats of "
            "a monster they summon, or that perform a summon with materials."
        ),
    ),
    "ds.one-chain": (
        N_("One chain a window"),
        N_(
            "Effects that name one window all go in its first chain. Once that resolves, negated or not, "
            "neither side can use another there."
        ),
    ),
    "ds.further-chains": (
        N_("Later chains"),
        N_(
            "New triggers can start later chains in any window, and so can ATK and DEF changes in the first "
            "two. From damage calculation on, other fast effects can only respond."
        ),
    ),
    "ds.forced-calculation": (
        N_("“Perform damage calculation”"),
        N_(
            "The battle jumps straight to comparing values, with no replay. Only the last two windows are "
            "left for effects."
        ),
    ),
    "ds.battler-left": (
        N_("A battler leaves"),
        N_(
            "If either monster leaves or changes control, or the attacker turns to Defense Position, before "
            "values are compared, there is no damage calculation. Play goes to the end of the Damage Step."
        ),
    ),
    "replay.count-changed": (
        N_("The defending monsters change"),
        N_(
            "Any monster arriving on or leaving the defending field before the Damage Step causes a replay, "
            "however briefly, even if the total ends the same."
        ),
    ),
    "replay.target-illegal": (
        N_("The target is no longer allowed"),
        N_("There is a replay if the attacker can still attack, but not this target, or no longer directly."),
    ),
    "replay.gains-direct": (
        N_("Gaining a direct attack"),
        N_("There is a replay if a monster that is attacking a monster becomes able to attack directly."),
    ),
    "replay.no-cause": (
        N_("What causes no replay"),
        N_(
            "Changes to the attacking field, to Spells and Traps, to stats or to the target's position cause "
            "no replay. Nor does a stopped attack."
        ),
    ),
    "replay.redirect": (
        N_("A redirected attack"),
        N_(
            "When an effect changes the attack target, the attacker does not get to choose, even where that "
            "effect summoned the new target."
        ),
    ),
    "replay.timing": (
        N_("When the replay happens"),
        N_("It waits until the chain, and any chain that answers its result, is over."),
    ),
    "replay.damage-step": (
        N_("No replay in the Damage Step"),
        N_("Once the Damage Step has begun there is never a replay."),
    ),
    "replay.choices": (
        N_("The choices in a replay"),
        N_(
            "Pick any legal target, the old one too; attack directly if that is allowed; or cancel the "
            "attack."
        ),
    ),
    "replay.not-declaration": (
        N_("A replay is not a declaration"),
        N_(
            "“Declares an attack” effects cannot respond to the new choice, but the chosen monster is "
            "“targeted for an attack”."
        ),
    ),
    "replay.cancelled": (
        N_("A cancelled attack"),
        N_(
            "The monster has declared an attack, so it cannot attack again or change position this turn. It "
            "has not “attacked”."
        ),
    ),
    "replay.history": (
        N_("Replays before May 2006"),
        N_("The TCG once let a monster attack again later after cancelling. It no longer does."),
    ),
}
