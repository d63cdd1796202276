"""The one-tap questions that a withheld verdict is replaced with."""

from typing import NamedTuple

from app.ask.answers.premises import Premise
from app.ask.reply import Choice
from app.ask.story import ASKER, OPPONENT, Story, Thing
from app.effects.effect import KnownCard
from app.effects.terms import Phase, Window
from app.wording.cards import card_name
from app.wording.grammar import capitalised, say
from app.wording.labels import phase_label, window_phrase
from app.wording.language import N_, _

_TURNS = {ASKER: N_("It is your turn"), OPPONENT: N_("It is your opponent's turn")}
_PHASES = (Phase.MAIN1, Phase.BATTLE, Phase.END, Phase.STANDBY)
_WINDOWS = (Window.BEFORE, Window.DURING, Window.AFTER)
STATES = {
    "hand": N_("%(card)s is in the hand"),
    "field": N_("%(card)s is face-up on the field"),
    "set": N_("%(card)s is face-down, since an earlier turn"),
    "graveyard": N_("%(card)s is in the GY"),
    "fresh": N_("%(card)s was Set this turn"),
    "used": N_("%(card)s was already used this turn"),
    "negated": N_("The effects of %(card)s are negated"),
    "absent": N_("%(card)s is not in play"),
    "mine": N_("%(card)s is yours"),
    "theirs": N_("%(card)s is your opponent's"),
}


class FollowUp(NamedTuple):
    question: str
    choices: list[Choice]
    shows_the_board: bool = False


def turns() -> list[Choice]:
    return [Choice(_(label), (f"turn:{seat}",)) for seat, label in _TURNS.items()]


def phases() -> list[Choice]:
    return [
        Choice(capitalised(say("in the %(phase)s", phase=phase_label(it))), (f"when:{it}",)) for it in _PHASES
    ]


def windows() -> list[Choice]:
    return [Choice(capitalised(window_phrase(each)), (f"when:{each}",)) for each in _WINDOWS]


def state_of(story: Story, thing: Thing, state: str) -> Choice:
    name = card_name(thing.known.card) if thing.known else _("That card")
    return Choice(say(STATES[state], card=name), (f"is{story.things.index(thing)}:{state}",))


def whose_turn() -> FollowUp:
    return FollowUp(_("Whose turn is it?"), turns())


def at_which_moment() -> FollowUp:
    return FollowUp(_("At which moment?"), [*phases(), *windows()[:2]])


def where_is(story: Story, thing: Thing) -> FollowUp:
    if thing.known is None or thing not in story.things:
        return is_this_the_board()
    choices = [state_of(story, thing, each) for each in ("hand", "field", "set", "graveyard")]
    return FollowUp(say("Where is %(card)s?", card=card_name(thing.known.card)), choices)


def does_it_hold(premise: Premise) -> FollowUp:
    question = say("That turns on this: “%(quote)s”. Which is so?", quote=premise.clause)
    return FollowUp(question, [premise.granted, premise.denied])


def activated_or_resolved(known: KnownCard) -> FollowUp:
    name = card_name(known.card)
    choices = [
        Choice(say("Can %(card)s be activated?", card=name), ("board:1",)),
        Choice(
            say("Does the effect of %(card)s go through?", card=name), (f"ask:resolves:{known.card.key}",)
        ),
    ]
    return FollowUp(
        say("%(card)s can be activated, but would be negated. Which do you ask?", card=name), choices
    )


def is_that_all() -> FollowUp:
    choices = [Choice(_("Those are all the cards there"), ("board:1",)), there_are_more()]
    return FollowUp(_("Are there other cards than those that you named?"), choices)


def there_are_more() -> Choice:
    return Choice(_("There are other cards there too"), ("more:1",))


def is_this_the_board(question: str = "") -> FollowUp:
    asked = question or _("Part of the question may not have reached the board.")
    text = say("%(doubt)s Is the board below the one that you mean?", doubt=asked)
    return FollowUp(text, [Choice(_("Judge it as the board shows it"), ("board:1",))], shows_the_board=True)
