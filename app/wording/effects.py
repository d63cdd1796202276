"""An effect in our own words, from its facts, for when the card's text is not at hand.

It is an outline, and says so wherever the text is narrower than the words given here.
"""

from collections.abc import Iterable, Iterator

from app.cards.model import CardKind
from app.effects.action import Action, Modifier
from app.effects.effect import Effect, EffectKind, Option
from app.effects.happening import Cause, Happening
from app.effects.lasting import BATTLE_STATS, Lasting
from app.effects.response import Response
from app.effects.selection import Bound, CardFilter, Measure, Relation, Selection
from app.effects.terms import ON_FIELD, WINDOWS, Party, Phase, Zone
from app.effects.trigger import Timing, Trigger
from app.effects.verb import Verb
from app.wording.effect_terms import DEEDS, HAPPENINGS, LASTING, REFERENCES
from app.wording.grammar import all_of, one_of, say
from app.wording.labels import phase_label, step_label, summon_label, trait_label, windows_phrase, zone_phrase
from app.wording.language import N_, _, current_language

_NOUNS = {CardKind.MONSTER: N_("monster"), CardKind.SPELL: N_("Spell"), CardKind.TRAP: N_("Trap")}
_OWNERS = {Party.YOU: N_("%(cards)s of yours"), Party.OPPONENT: N_("%(cards)s of your opponent's")}
_CONTROLLERS = {
    Party.YOU: N_("%(cards)s you control"),
    Party.OPPONENT: N_("%(cards)s your opponent controls"),
}
_OWN_PLACES = {
    (Party.YOU, Zone.HAND): N_("in your hand"),
    (Party.YOU, Zone.DECK): N_("in your Deck"),
    (Party.YOU, Zone.EXTRA): N_("in your Extra Deck"),
    (Party.YOU, Zone.GRAVEYARD): N_("in your GY"),
    (Party.OPPONENT, Zone.HAND): N_("in your opponent's hand"),
    (Party.OPPONENT, Zone.DECK): N_("in your opponent's Deck"),
    (Party.OPPONENT, Zone.EXTRA): N_("in your opponent's Extra Deck"),
    (Party.OPPONENT, Zone.GRAVEYARD): N_("in your opponent's GY"),
}
_TURNS = {Party.YOU: N_("your turn"), Party.OPPONENT: N_("your opponent's turn")}
_AMOUNTS = {
    Verb.DRAW: N_("draw %(amount)s"),
    Verb.PAY_LP: N_("pay %(amount)s LP"),
    Verb.DAMAGE: N_("inflict %(amount)s damage"),
}
_NUMBERS = {Measure.LEVEL: N_("Level"), Measure.ATK: "ATK", Measure.DEF: "DEF"}
_BOUNDS = {
    Relation.EQUAL: N_("%(cards)s whose %(measure)s is %(amount)s"),
    Relation.AT_MOST: N_("%(cards)s whose %(measure)s is %(amount)s or less"),
    Relation.AT_LEAST: N_("%(cards)s whose %(measure)s is %(amount)s or more"),
}
_SAID_OF_A_FILTER = (
    "party",
    "zones",
    "kinds",
    "attributes",
    "types",
    "names",
    "archetypes",
    "face_up",
    "other",
)


def describe(effect: Effect) -> str:
    is_off_the_field = effect.kind is not EffectKind.ACTIVATION and not effect.zones <= ON_FIELD
    sentences = [say("Used %(where)s.", where=_places(effect.zones))] if is_off_the_field else []
    sentences += _parts(effect)
    if effect.options:
        sentences.append(say("It has %(count)s choices.", count=len(effect.options)))
        sentences += [f"({number}) {' '.join(_parts(each))}" for number, each in enumerate(effect.options, 1)]
    if lasting := _listed(map(_lasting, effect.modifiers)):
        sentences.append(say("While it applies: %(what)s.", what=lasting))
    if effect.limits:
        sentences.append(_("Its use each turn is limited."))
    if sentences:
        return " ".join(sentences)
    if effect.kind is EffectKind.ACTIVATION:
        return _("Activating the card puts it face-up on the field.")
    return _("See the card's text for this effect.")


def gist_of(effect: Effect) -> str:
    """The first thing that it does; empty if none was read."""
    actions = (*effect.actions, *(action for option in effect.options for action in option.actions))
    return next(filter(None, (*_deeds(actions), *map(_lasting, effect.modifiers))), "")


def _parts(effect: Effect | Option) -> Iterator[str]:
    occasions = [*map(describe_trigger, effect.triggers), *map(_response, effect.responses)]
    if time := _time(effect.timing):
        yield say("Time: %(what)s.", what=time)
    if occasions:
        yield say("When: %(what)s.", what=one_of(dict.fromkeys(occasions)))
    if effect.conditions:
        yield _("It has a condition.")
    if costs := _listed(_deeds(effect.costs)):
        yield say("Cost: %(what)s.", what=costs)
    if effect.targets:
        yield say("Target: %(what)s.", what=all_of(map(_selection, effect.targets)))
    if actions := _listed(_deeds(effect.actions)):
        yield say("Effect: %(what)s.", what=actions)


def _listed(phrases: Iterable[str | None]) -> str:
    return ("、" if current_language() == "ja" else "; ").join(dict.fromkeys(filter(None, phrases)))


def _time(timing: Timing | None) -> str:
    if timing is None:
        return ""
    turn = _(_TURNS[timing.turn]) if timing.turn in _TURNS else None
    if timing.windows:
        return _listed([turn, windows_phrase([window for window in WINDOWS if window in timing.windows])])
    phases = one_of(phase_label(phase) for phase in Phase if phase in timing.phases)
    return _listed([turn, phases, one_of(map(step_label, sorted(timing.steps)))])


def describe_trigger(trigger: Trigger) -> str:
    if trigger.happening not in HAPPENINGS:
        return _("a certain event happens")
    event = say(HAPPENINGS[trigger.happening], cards=_counted(trigger.subject or CardFilter(), 1))
    if trigger.causes == {Cause.BATTLE} and trigger.happening is not Happening.DESTROYS_BY_BATTLE:
        return say("%(event)s by battle", event=event)
    if trigger.methods:
        return f"{event} ({one_of(map(summon_label, sorted(trigger.methods)))})"
    return event


def _response(response: Response) -> str:
    cards = _owned(_noun(response.kinds), response.party)
    if response.includes or response.would_destroy or response.targets or response.card or response.unseen:
        return say("a certain kind of effect of a %(cards)s is activated", cards=cards)
    return say("a %(cards)s is activated", cards=cards)


def _deeds(actions: Iterable[Action]) -> Iterator[str | None]:
    for action in actions:
        if action.alternatives:
            yield one_of(filter(None, _deeds(action.alternatives)))
        elif action.verb is Verb.APPLY:
            yield from map(_lasting, action.modifiers)
        elif action.verb in _AMOUNTS and action.amount and action.amount.measure is Measure.FIXED:
            yield say(_AMOUNTS[action.verb], amount=action.amount.value)
        elif action.verb in DEEDS:
            yield say(DEEDS[action.verb], cards=_selection(action.cards) if action.cards else _("cards"))


def _lasting(modifier: Modifier) -> str | None:
    if modifier.kind is Lasting.OTHER:
        return None
    if modifier.kind not in LASTING or (modifier.stats and modifier.stats.isdisjoint(BATTLE_STATS)):
        return _("make another lasting change")
    phrase = say(LASTING[modifier.kind], cards=_counted(modifier.cards or CardFilter(), None))
    return (
        say("%(what)s, in certain cases", what=phrase) if modifier.conditions or modifier.against else phrase
    )


def _selection(selection: Selection) -> str:
    if selection.every:
        return _counted(selection.cards, None)
    is_exact = selection.least == selection.most
    return _counted(
        selection.cards, selection.least if is_exact else f"{selection.least}–{selection.most or '…'}"
    )


def _counted(wanted: CardFilter, count: int | str | None) -> str:
    """With no count, every card that fits."""
    if wanted.ref in REFERENCES:
        return _(REFERENCES[wanted.ref])
    names = (f'"{name}"' for name in sorted(wanted.names | wanted.archetypes))
    traits = [
        one_of(names),
        *(one_of(map(trait_label, sorted(each))) for each in (wanted.attributes, wanted.types)),
    ]
    noun = _noun(wanted.kinds)
    if any(traits):
        noun = say("%(traits)s %(cards)s", traits=" ".join(filter(None, traits)), cards=noun)
    noun = _placed(noun, wanted)
    bounds = tuple(filter(_is_plain, wanted.bounds))[:1]
    for bound in bounds:
        measure = _(_NUMBERS[bound.measure])
        noun = say(_BOUNDS[bound.relation], cards=noun, measure=measure, amount=bound.amount.value)
    if wanted != CardFilter(bounds=bounds, **{name: getattr(wanted, name) for name in _SAID_OF_A_FILTER}):
        noun = say("%(cards)s that fits the card text", cards=noun)
    if count is None:
        return say("each %(cards)s", cards=noun)
    return say("1 %(cards)s", cards=noun) if count == 1 else f"{count} × {noun}"


def _is_plain(bound: Bound) -> bool:
    return bound.measure in _NUMBERS and bound.relation in _BOUNDS and bound.amount.measure is Measure.FIXED


def _placed(noun: str, wanted: CardFilter) -> str:
    """Whose it is and where, as card text puts it: "you control", "in your GY"."""
    party, zones = wanted.party, wanted.zones
    if not zones:
        return _owned(noun, party)
    if zones <= ON_FIELD:
        return say(_CONTROLLERS[party], cards=noun) if party in _CONTROLLERS else noun
    if all((party, zone) in _OWN_PLACES for zone in zones):
        where = one_of(_(_OWN_PLACES[party, zone]) for zone in Zone if zone in zones)
        return say("%(cards)s %(where)s", cards=noun, where=where)
    return say("%(cards)s %(where)s", cards=_owned(noun, party), where=_places(zones))


def _noun(kinds: frozenset[CardKind]) -> str:
    return (
        "/".join(_(_NOUNS[kind]) for kind in CardKind if kind in kinds) if 0 < len(kinds) < 3 else _("card")
    )


def _owned(noun: str, party: Party) -> str:
    return say(_OWNERS[party], cards=noun) if party in _OWNERS else noun


def _places(zones: frozenset[Zone]) -> str:
    places = (_("on the field") if zone in ON_FIELD else zone_phrase(zone) for zone in Zone if zone in zones)
    return one_of(dict.fromkeys(places))
