"""Short names for the game's terms. Each function takes the enum or its stored string."""

from collections.abc import Callable, Mapping, Sequence

from app.effects.terms import DAMAGE_STEP
from app.wording.grammar import one_of, say
from app.wording.language import N_, _


def _labels(table: Mapping[str, str]) -> Callable[[str], str]:
    def label(term: str) -> str:
        return _(table[term]) if term in table else str(term).replace("_", " ")

    return label


window_label = _labels(
    {
        "attack_declaration": N_("Attack declaration"),
        "battle_step": N_("Battle Step"),
        "start_of_damage_step": N_("Start of the Damage Step"),
        "before_damage_calculation": N_("Before damage calculation"),
        "during_damage_calculation": N_("During damage calculation"),
        "after_damage_calculation": N_("After damage calculation"),
        "end_of_damage_step": N_("End of the Damage Step"),
    }
)

# For a strip of all seven on a phone.
window_short_label = _labels(
    {
        "attack_declaration": N_("Declare"),
        "battle_step": N_("Battle"),
        "start_of_damage_step": N_("Start"),
        "before_damage_calculation": N_("Before"),
        "during_damage_calculation": N_("During"),
        "after_damage_calculation": N_("After"),
        "end_of_damage_step": N_("End"),
    }
)

# As it stands in a sentence: "It can be activated ...".
window_phrase = _labels(
    {
        "attack_declaration": N_("when the attack is declared"),
        "battle_step": N_("in the Battle Step"),
        "start_of_damage_step": N_("at the start of the Damage Step"),
        "before_damage_calculation": N_("before damage calculation"),
        "during_damage_calculation": N_("during damage calculation"),
        "after_damage_calculation": N_("after damage calculation"),
        "end_of_damage_step": N_("at the end of the Damage Step"),
    }
)


def windows_phrase(windows: Sequence[str]) -> str:
    """Windows in their order, as they stand in a sentence."""
    if len(windows) == len(DAMAGE_STEP) and DAMAGE_STEP.issuperset(windows):
        return _("throughout the Damage Step")
    return one_of(map(window_phrase, windows))


window_status_label = _labels(
    {"past": N_("Past"), "current": N_("Now"), "ahead": N_("Ahead"), "skipped": N_("Skipped")}
)

verdict_label = _labels({"yes": N_("Yes"), "depends": N_("Depends"), "no": N_("No")})

outcome_label = _labels(
    {
        "resolves": N_("Resolves"),
        "activation_negated": N_("Activation negated"),
        "effect_negated": N_("Effect negated"),
        "no_effect": N_("Resolves with no effect"),
        "depends": N_("Depends"),
    }
)

zone_label = _labels(
    {
        "hand": N_("Hand"),
        "monster": N_("Monster Zone"),
        "spell_trap": N_("Spell & Trap Zone"),
        "field": N_("Field Zone"),
        "pendulum": N_("Pendulum Zone"),
        "graveyard": N_("GY"),
        "banished": N_("Banished"),
        "deck": N_("Deck"),
        "extra": N_("Extra Deck"),
        "none": N_("Out of play"),
    }
)

# As it stands in a sentence: "It is ...".
zone_phrase = _labels(
    {
        "hand": N_("in the hand"),
        "monster": N_("in a Monster Zone"),
        "spell_trap": N_("in a Spell & Trap Zone"),
        "field": N_("in the Field Zone"),
        "pendulum": N_("in a Pendulum Zone"),
        "graveyard": N_("in the GY"),
        "banished": N_("banished"),
        "deck": N_("in the Deck"),
        "extra": N_("in the Extra Deck"),
        "none": N_("out of play"),
    }
)

position_label = _labels(
    {
        "attack": N_("Attack Position"),
        "defense": N_("Defense Position"),
        "set": N_("Set"),
        "face_up": N_("Face-up"),
    }
)

phase_label = _labels(
    {
        "draw": N_("Draw Phase"),
        "standby": N_("Standby Phase"),
        "main1": N_("Main Phase 1"),
        "battle": N_("Battle Phase"),
        "main2": N_("Main Phase 2"),
        "end": N_("End Phase"),
    }
)

step_label = _labels({"start": N_("Start Step"), "battle": N_("Battle Step"), "end": N_("End Step")})

kind_label = _labels(
    {
        "ignition": N_("Ignition Effect"),
        "trigger": N_("Trigger Effect"),
        "flip": N_("Flip Effect"),
        "quick": N_("Quick Effect"),
        "activation": N_("Card activation"),
        "continuous": N_("Continuous Effect"),
        "other": N_("Unclassified effect"),
    }
)

card_kind_label = _labels({"monster": N_("Monster"), "spell": N_("Spell"), "trap": N_("Trap")})

summon_label = _labels(
    {
        "normal": N_("Normal Summon"),
        "tribute": N_("Tribute Summon"),
        "flip": N_("Flip Summon"),
        "special": N_("Special Summon"),
        "ritual": N_("Ritual Summon"),
        "fusion": N_("Fusion Summon"),
        "synchro": N_("Synchro Summon"),
        "xyz": N_("Xyz Summon"),
        "pendulum": N_("Pendulum Summon"),
        "link": N_("Link Summon"),
    }
)


# What an action did to a card, as it stands in a sentence: "It is ...".
done_phrase = _labels(
    {
        "destroy": N_("destroyed"),
        "banish": N_("banished"),
        "send": N_("sent to the GY"),
        "discard": N_("discarded"),
        "tribute": N_("Tributed"),
        "add_to_hand": N_("added to the hand"),
        "return_to_deck": N_("returned to the Deck"),
        "draw": N_("drawn"),
        "special_summon": N_("Special Summoned"),
        "normal_summon": N_("Normal Summoned"),
        "flip_summon": N_("Flip Summoned"),
        "set": N_("Set"),
        "place": N_("placed on the field"),
        "equip": N_("equipped"),
        "attach": N_("attached as material"),
        "detach": N_("left with fewer materials"),
        "add_counter": N_("given counters"),
        "remove_counter": N_("left with fewer counters"),
        "change_position": N_("changed to another position"),
        "take_control": N_("now controlled by the other player"),
        "switch_control": N_("now controlled by the other player"),
    }
)


limit_label = _labels({"0": N_("Forbidden"), "1": N_("Limited"), "2": N_("Semi-Limited")})


def seat_label(seat: str) -> str:
    return say("Player %(seat)s", seat=seat)


def team_label(team: str) -> str:
    return say("Team %(team)s", team=team)


def effect_label(label: str) -> str:
    """An effect's label as cards print it: "2" is ②, "P1" is Pendulum Effect ①."""
    if label == "0":
        return _("Card activation")
    number, dot, part = label.removeprefix("P").partition(".")
    if number.isdecimal() and 1 <= int(number) <= 20:
        number = chr(ord("①") + int(number) - 1)
    if label.startswith("P"):
        return say("Pendulum Effect %(number)s", number=number + dot + part)
    return say("Effect %(number)s", number=number + dot + part)


ATTRIBUTES_AND_TYPES = (
    N_("DARK"), N_("DIVINE"), N_("EARTH"), N_("FIRE"), N_("LIGHT"), N_("WATER"), N_("WIND"), N_("Aqua"),
    N_("Beast"), N_("Beast-Warrior"), N_("Creator God"), N_("Cyberse"), N_("Dinosaur"),
    N_("Divine-Beast"), N_("Dragon"), N_("Fairy"), N_("Fiend"), N_("Fish"), N_("Illusion"), N_("Insect"),
    N_("Machine"), N_("Plant"), N_("Psychic"), N_("Pyro"), N_("Reptile"), N_("Rock"), N_("Sea Serpent"),
    N_("Spellcaster"), N_("Thunder"), N_("Warrior"), N_("Winged Beast"), N_("Wyrm"), N_("Zombie"),
)  # fmt: skip


def trait_label(printed: str) -> str:
    """An Attribute or a Type. One that is newer than this list stays in English."""
    return _(printed) if printed in ATTRIBUTES_AND_TYPES else printed
