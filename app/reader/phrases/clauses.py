"""One clause with one verb: who does what."""

import re

from msgspec.structs import replace

from app.effects.action import Action
from app.effects.selection import Selection
from app.effects.terms import Party
from app.effects.verb import Verb
from app.reader.phrases import changing, holding, moving, summoning  # noqa: F401  (they fill the table of verbs)
from app.reader.phrases.rewording import in_usual_words
from app.reader.phrases.verbs import PLAYER, VERBS, player_named
from app.reader.scope import Scope
from app.reader.text import Text

_SUBJECT = re.compile(
    rf"(?:you can (?=make|have))?(?:(?:make |have )?(?P<who>{PLAYER}) )?(?:(?:then|each|also) )?"
    r"(?:(?P<can>can|may) |must )?(?:(?:also|then|immediately|either|randomly|only) )*"
)
_EVENTS = [
    (re.compile(pattern), meaning)
    for pattern, meaning in (
        (
            r"(?:the|that|your opponent's) (?:activated |monster's )?effect (?:of that [\w ]+ )?becomes "
            r"\"_+\"?.*",
            Verb.REPLACE_EFFECT,
        ),
        (
            r"(?:this card's|this) effect becomes th(?:at|e) [\w/ -]+'s (?:activation |activated )?effect"
            r"(?: that [\w ]+?)?(?: when (?:it|th(?:at|e) card) is activated)?",
            Verb.COPY_EFFECT,
        ),
        (r"make the activated effect become \"_+\"?.*", Verb.REPLACE_EFFECT),
        (r"it becomes the end phase(?: of this turn)?", Verb.END_BATTLE_PHASE),
        (
            r"(?:it|this card|that (?:effect )?(?:monster|card)) (?:also )?gains "
            r"(?:this|these|the following) effects?",
            Verb.OTHER,
        ),
        (
            r"that (?:card|effect|attack)(?:(?:/| or )(?:effect|attack))* now targets "
            r"(?:the new target|it|this card)",
            Verb.OTHER,
        ),
    )
]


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
        usual = in_usual_words(text)
        steps = usual and opening_verb(usual) and read_clause(usual, scope)
        return [replace(step, span=text.span) for step in steps] if steps else _event(text)
    subject, word = opening
    doer = player_named(subject["who"] or "")
    for build, found in VERBS[_PLAIN_FORMS[word[0]]].matches(text.cut(word.end()).strip(" ,"), scope):
        if meaning := build(found):
            actions = [meaning] if isinstance(meaning, Action) else meaning
            return [
                _finished(action, text, doer, bool(subject["can"]) or subject[0].startswith("you can"))
                for action in actions
            ]
    return None


def _event(text: Text) -> list[Action] | None:
    """Clauses that tell of something happening, with no one doing it."""
    for pattern, meaning in _EVENTS:
        if pattern.fullmatch(text.words):
            return [Action(verb=meaning, span=text.span)]
    return None


def _finished(action: Action, text: Text, doer: Party, optional: bool) -> Action:
    cards = action.cards and replace(action.cards, span=text.span)
    action = replace(action, cards=cards, optional=optional, span=text.span)
    return action if doer is Party.YOU else done_by(action, doer, text)


def done_by(action: Action, doer: Party, text: Text) -> Action:
    """Verb rules take "you" for the doer and "their" for the opponent's; put the real doer in."""
    places = action.verb in (Verb.SPECIAL_SUMMON, Verb.NORMAL_SUMMON, Verb.SET, Verb.PLACE)
    return replace(
        action,
        party=doer if action.party is Party.YOU else action.party,
        side=_holder(action.side, doer, text) if places else action.side,
        cards=action.cards and held_by(action.cards, doer, text),
        materials=action.materials and held_by(action.materials, doer, text),
    )


def held_by(selection: Selection, doer: Party, text: Text) -> Selection:
    if selection.cards.ref is not None:
        return selection
    return replace(
        selection, cards=replace(selection.cards, party=_holder(selection.cards.party, doer, text))
    )


def _holder(party: Party, doer: Party, text: Text) -> Party:
    if party is Party.YOU and not re.search(r"\byour(?! opponent)|\byou control", text.words):
        return doer
    if "their opponent" in text.words:
        return {Party.OPPONENT: Party.YOU, Party.BOTH: Party.BOTH}.get(doer, Party.ANY)
    return doer if party is Party.OPPONENT and "opponent's" not in text.words else party
