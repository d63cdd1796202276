"""One clause with one verb: who does what."""

import re
from functools import cache

from msgspec.structs import replace

from app.effects.action import Action
from app.effects.selection import CardFilter, Selection
from app.effects.terms import Party
from app.effects.verb import Verb
from app.reader.phrases import changing, moving, summoning  # noqa: F401  (they fill the table of verbs)
from app.reader.phrases.verbs import PLAYER, VERBS, player_named
from app.reader.scope import Scope
from app.reader.text import Text

_SUBJECT = re.compile(
    rf"(?:(?:make |have )?(?P<who>{PLAYER}) )?(?:(?:then|each|also) )?(?:(?P<can>can|may) |must )?(?:(?:also|then|immediately|either|randomly|only) )*"
)


def _forms(name: str) -> set[str]:
    """ "special summon" -> "special summons", "special summoning"."""
    head, _, particle = name.partition(" ") if name.endswith((" at", " up")) else (name, "", "")
    stem = head.removesuffix("e") + {"set": "t", "put": "t", "flip": "p", "equip": "p"}.get(head, "")
    return {f"{form} {particle}".strip() for form in (head, f"{head}s", f"{head}es", f"{stem}ing")}


_PLAIN_FORMS = {form: name for name in VERBS for form in _forms(name)}
VERB_WORD = "|".join(sorted(_PLAIN_FORMS, key=len, reverse=True))
_VERB = re.compile(rf"(?:{VERB_WORD})(?![\w'-])")


def opening_verb(text: Text) -> tuple[re.Match[str], re.Match[str]] | None:
    """The subject and the verb with which a clause opens."""
    subject = _SUBJECT.match(text.words)
    found = subject and _VERB.match(text.words, subject.end())
    return (subject, found) if subject and found else None


def read_clause(text: Text, scope: Scope) -> list[Action] | None:
    opening = opening_verb(text)
    if opening is None:
        return None
    subject, word = opening
    doer = player_named(subject["who"] or "")
    for build, found in VERBS[_PLAIN_FORMS[word[0]]].matches(text.cut(word.end()).strip(" ,"), scope):
        if meaning := build(found):
            actions = [meaning] if isinstance(meaning, Action) else meaning
            return [_finished(action, text, doer, bool(subject["can"])) for action in actions]
    return None


def _finished(action: Action, text: Text, doer: Party, optional: bool) -> Action:
    cards = action.cards and replace(action.cards, span=text.span)
    action = replace(action, cards=cards, optional=optional, span=text.span)
    return action if doer is Party.YOU else done_by(action, doer, text)


def done_by(action: Action, doer: Party, text: Text) -> Action:
    """Verb rules take "you" for the doer and "their" for the opponent's; put the real doer in."""
    named_yours = re.search(r"\byour(?! opponent)|\byou control", text.words) is not None

    def holder(party: Party) -> Party:
        return doer if (party is Party.YOU and not named_yours) or (party is Party.OPPONENT and "opponent's" not in text.words) else party

    def held(selection: Selection | None) -> Selection | None:
        if selection is None or selection.cards.ref is not None:
            return selection
        return replace(selection, cards=replace(selection.cards, party=holder(selection.cards.party)))

    party = doer if action.party is Party.YOU else action.party
    side = holder(action.side) if action.verb in (Verb.SPECIAL_SUMMON, Verb.SET, Verb.PLACE) else action.side
    return replace(action, party=party, side=side, cards=held(action.cards), materials=held(action.materials))
