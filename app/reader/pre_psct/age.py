"""Whether a text is worded the old way."""

from app.reader.grammar.cues import Cue
from app.reader.text import Text

_NEW_TERMS = Cue("lp | , also | and if you do", "you can only (activate 1 | use (this | each) effect of)")
_SELECTS = Cue("select~ | selected | selecting")
_OLD_OFFER = Cue(
    "you can",
    unless=[r"can (only | also | special summon this card \( | normal | tribute summon | activate | choose)"],
)
_FLIP = Cue("flip :")
_LONGEST_HEADING = 30
_ANNOUNCING = ("flip", "this effect", "following effect", "effects")


def has_old_wording(box: Text) -> bool:
    """Texts since 2011 mark every activation with a colon or semicolon."""
    if ";" in box.words or _has_a_colon_of_activation(box):
        return False
    return not has_new_terms(box) or (_OLD_OFFER.is_in(box) and not _FLIP.is_in(box))


def _has_a_colon_of_activation(box: Text) -> bool:
    """Old text has colons too, but only after a heading or before a list."""
    *stretches, _ = box.words.split(":")
    at = -1
    for stretch in stretches:
        at += len(stretch) + 1
        follows = box.words[at + 1 :]
        _, bullet, heading = stretch.rpartition("●")
        is_heading = bullet and len(heading) <= _LONGEST_HEADING and "\n" not in heading
        opens_a_list = follows.startswith("\n") or follows.lstrip().startswith("●")
        if not (is_heading or opens_a_list or stretch.endswith(_ANNOUNCING)):
            return True
    return False


def has_new_terms(box: Text) -> bool:
    return ("GY" in box.raw or _NEW_TERMS.is_in(box)) and not _SELECTS.is_in(box)
