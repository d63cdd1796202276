"""The rule book's words: each rule's title and statement, and the names of its sections."""

from app.engine.rulebook import Section
from app.wording.language import N_, _
from app.wording.rulebook import basics, battles, chains, doubts, tag

TITLES_AND_STATEMENTS = (
    chains.TITLES_AND_STATEMENTS
    | battles.TITLES_AND_STATEMENTS
    | basics.TITLES_AND_STATEMENTS
    | tag.TITLES_AND_STATEMENTS
    | doubts.TITLES_AND_STATEMENTS
)

_SECTIONS = {
    Section.ACTIVATING: N_("Activating"),
    Section.ATTACK: N_("The attack"),
    Section.DAMAGE_STEP: N_("Activating in the Damage Step"),
    Section.REPLAY: N_("Replays"),
    Section.TAG: N_("Tag Duels"),
    Section.RESOLVING: N_("Resolving"),
    Section.BASICS: N_("Basics"),
    Section.CONFLICTS: N_("Where the sources disagree"),
    Section.LIMITS: N_("Corrections and unread text"),
}


def title_of(rule_id: str) -> str:
    return _(TITLES_AND_STATEMENTS[rule_id][0])


def statement_of(rule_id: str) -> str:
    return _(TITLES_AND_STATEMENTS[rule_id][1])


def section_title(section: Section) -> str:
    return _(_SECTIONS[section])
