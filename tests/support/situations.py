"""Situations that the tests of several ways in share."""


def listed(card_id, card, seat, zone, **more):
    return {"id": card_id, "card": card, "seat": seat, "zone": zone, **more}


def crane(**changes):
    """Bujingi Crane is activated during damage calculation, and Divine Wrath can answer it."""
    situation = {
        "rules": "ocg",
        "cards": [
            listed("yamato", "Bujin Yamato", "1", "monster"),
            listed("crane", 68601507, "1", "hand"),
            listed("wall", "Mystical Elf", "2", "monster", position="set"),
            listed("wrath", "Divine Wrath", "2", "spell_trap"),
        ],
        "attack": {"attacker": "yamato", "target": "wall"},
        "events": [{"at": "during_damage_calculation", "do": "activate", "card": "crane"}],
    }
    return {**situation, **changes}


def replay():
    return {
        "cards": [
            listed("yamato", "Bujin Yamato", "1", "monster"),
            listed("elf", "Mystical Elf", "2", "graveyard"),
        ],
        "attack": {"attacker": "yamato", "target": None},
        "events": [{"do": "summon", "card": "elf", "how": "special"}],
    }


def trap_set_this_turn():
    return {
        "cards": [
            listed("elf", "Mystical Elf", "2", "monster"),
            listed("hole", "Compulsory Evacuation Device", "1", "spell_trap", set_this_turn=True),
        ],
        "events": [{"do": "activate", "card": "hole", "targets": ["elf"]}],
    }


def tag_duel():
    return {"format": "tag", "cards": [listed("barrel", "Secret Barrel", "1A", "spell_trap")]}
