"""Where the sources disagree, and where this program's own limits decide."""

from app.wording.language import N_

TITLES_AND_STATEMENTS = {
    "conflict.one-chain": (
        N_("One chain a window in the TCG"),
        N_(
            "OCG sources allow one such chain in each window; no current TCG text was found. We apply it in "
            "both games. For a fast effect that names only “before damage calculation”, the sources differ."
        ),
    ),
    "conflict.battler-left": (
        N_("Does the Damage Step end at once?"),
        N_(
            "The Korean article ends it as soon as a battler leaves. The OCG rule book, citing Konami, still "
            "allows end-of-Damage-Step effects. We follow the book."
        ),
    ),
    "conflict.cannot-attack": (
        N_("An attacker that cannot attack"),
        N_(
            "The Spanish article calls this a replay. Yugipedia, the OCG rule book and the simulator stop "
            "the attack, and so do we."
        ),
    ),
    "conflict.gains-direct": (
        N_("A replay for gaining a direct attack"),
        N_("Only the Spanish article lists this cause, and no source rules against it. We give the replay."),
    ),
    "conflict.tag-zones": (
        N_("The Tag field"),
        N_(
            "The Tag article has separate Pendulum Zones and no Extra Monster Zone. We use Konami's later "
            "field, with a Field Spell for each duelist; a fan summary allows one a team."
        ),
    ),
    "conflict.tag-your-hand": (
        N_("“Your” hand and Deck in a Tag Duel"),
        N_(
            "The Tag article counts the partner's; a fan summary never does. We count them in conditions and "
            "costs, but not when you draw or search."
        ),
    ),
    "conflict.tag-opponent-gy": (
        N_("The opponent's GY in a Tag Duel"),
        N_(
            "The Tag article means the duelist opposite; a fan summary means both opponents. We follow the "
            "article."
        ),
    ),
    "conflict.tag-honest": (
        N_("Who may use a battle effect"),
        N_(
            "The Tag article lets all four duelists use Honest. We still ask for its condition: a LIGHT "
            "monster battling on their side."
        ),
    ),
    "conflict.tag-match": (
        N_("Tag time limits"),
        N_(
            "The Tag article gives 40 minutes and three extra turns; a fan summary gives 30 and none. We "
            "follow the article: check your event's policy."
        ),
    ),
    "conflict.tag-ocg": (
        N_("Tag Duels in the OCG"),
        N_(
            "OCG events and the video games use other Tag rules. We rule on the four-field TCG format under "
            "both rule sets."
        ),
    ),
    "note.correction": (
        N_("An administrator's correction"),
        N_(
            "An administrator of this site can record, with a note, that an effect can or cannot be used in "
            "certain windows. The note then decides."
        ),
    ),
    "reader.unread": (
        N_("A clause that was not understood"),
        N_(
            "When a clause that could forbid a play is not understood, the answer is “depends” and quotes "
            "it. Read that clause yourself."
        ),
    ),
}
