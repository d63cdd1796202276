"""Facts that one tap adds to a question, for when its words could not carry them."""

from collections.abc import Callable, Iterator
from itertools import islice

from app.ask.answers import follow_ups
from app.ask.reply import Answer, Choice
from app.ask.staging.abilities import only_lingers, stays_in_play
from app.ask.staging.hints import activated
from app.ask.staging.parts import asked_about
from app.ask.story import ASKER, Story, Thing
from app.cards.model import CardKind, Tag
from app.effects.terms import Zone
from app.engine.ruling import Verdict

_MOST_TRIED = 30
_MOST_OFFERED = 8


def that_change(story: Story, answer: Answer, retry: Callable[[Choice], Answer]) -> list[Choice]:
    """Only those after which there is a yes or a no, and another one than now."""
    wanted = {Verdict.YES, Verdict.NO} - {answer.headline.verdict}
    tried = islice(_candidates(story), _MOST_TRIED)
    changing = (each for each in tried if retry(each).headline.verdict in wanted)
    return [*answer.premises, *islice(changing, _MOST_OFFERED)]


def _candidates(story: Story) -> Iterator[Choice]:
    named = [
        each for each in story.things if each.known and f"is{story.things.index(each)}" not in story.settled
    ]
    if "turn" not in story.settled and story.now.turn is None:
        yield from follow_ups.turns()
    if "when" not in story.settled:
        yield from (*follow_ups.windows(), *follow_ups.phases()[:3])
    for thing in named[:4]:
        yield from (follow_ups.state_of(story, thing, state) for state in _states_of(story, thing))


def _states_of(story: Story, thing: Thing) -> Iterator[str]:
    known = thing.known
    assert known
    effects, card = activated(known), known.card
    is_in_force = any(effect.modifiers for effect in known.reading.effects)
    if any(effect.limits or only_lingers(effect) for effect in effects):
        yield "used"
    if card.kind is CardKind.TRAP or Tag.QUICK_PLAY in card.tags:
        yield from ("fresh", "hand")
    if is_in_force and thing not in asked_about(story):
        yield from ("absent", "negated", "mine" if thing.seat != ASKER else "theirs")
    if stays_in_play(known) and not story.uses_of(thing):
        yield from ("set", "graveyard") if thing.zone is not Zone.GRAVEYARD else ()
        yield from ("field", "hand") if card.is_monster else ("field",)
