"""What a card has: figures, a negated effect, a card tied to it."""

from dataclasses import replace

from app.ask.grammar.clauses import Clause
from app.ask.grammar.fitting import is_in_play
from app.ask.grammar.lexicon import Term
from app.ask.grammar.phrases import NotUnderstood, Noun, is_term
from app.ask.grammar.plays import verbs, wording
from app.ask.grammar.plays.reader import Plays
from app.ask.grammar.referents import Referents
from app.ask.grammar.traits import attribute, figures_in, measure
from app.ask.staging.abilities import stays_in_play
from app.ask.story import Act, Thing, Time, Use
from app.effects.terms import Position

_TIES = ("target", "equip", "negate", "attach")


def tie(card: Thing, monster: Thing) -> None:
    card.tied_to, card.position = monster, card.position or Position.FACE_UP


def read_holding(refs: Referents, clause: Clause, subject: Noun, time: Time) -> None:
    """ "It has 2000 ATK", "it had its effect negated", "my monster has Fiendish Chain on it"."""
    is_of_figures = all(noun.head == "figure" for noun in clause.nouns)
    thing = refs.bind(subject, *([is_in_play] if is_of_figures or not subject.card else []))
    nouns = clause.take_nouns("", test=lambda noun: noun.head != "player")
    values = [noun for noun in nouns if noun.head == "figure"]
    _measured(refs, thing, values, is_denied=clause.is_negated, is_plural=subject.is_plural)
    if clause.verb and clause.verb.word == "had" and thing.materials:
        subject.figures["materials"] = thing.materials  # as in "with 2 materials": before what is told next
    for noun in (each for each in nouns if each not in values):
        if noun.aspect:
            _has_an_effect(refs, clause, thing, noun)
        elif not thing.is_monster and thing.known:
            tie(thing, refs.bind(noun, is_in_play))
        elif noun.card:
            clause.take_noun("on", "to", "under", test=lambda noun: noun.head == "it")
            _has_on_it(refs, thing, refs.bind(noun), time)
        else:
            raise NotUnderstood
    while state := clause.take("state") or clause.take("ability"):
        attribute(refs, thing, state)
    clause.details = [each for each in clause.details if not _only_says_tied(each)]
    clause.negations *= not values or any(noun.figures or noun.count for noun in values)


def _has_on_it(refs: Referents, thing: Thing, card: Thing, time: Time) -> None:
    """A card that does not stay on the field was used on it."""
    if card.known and not card.is_monster and not stays_in_play(card.known):
        card.on_field = False
        refs.story.plays.append(Use(card, on=thing, time=replace(time, is_earlier=not time.turns_ago)))
    else:
        tie(card, thing)


def _only_says_tied(detail: Clause) -> bool:
    is_of_it = all(isinstance(each, Noun) and each.head == "it" for each in detail.rest)
    return detail.verb is not None and detail.verb.value in ("equip", "attach", "target") and is_of_it


def _measured(refs: Referents, thing: Thing, values: list[Noun], *, is_denied: bool, is_plural: bool) -> None:
    """In "his monsters have 1200 and 2600 ATK", each figure is another monster's."""
    told = [figures_in(noun, is_denied=is_denied) for noun in values]
    if not all(told):
        raise NotUnderstood
    seen: set[str] = set()
    for figures in told:
        if not seen.isdisjoint(figures):
            if not is_plural or thing.known:
                raise NotUnderstood
            thing.count, thing.on_field = 1, True
            thing = refs.new(replace(thing))
        seen |= set(figures)
        for stat, figure in figures.items():
            measure(thing, stat, figure)


def _has_an_effect(refs: Referents, clause: Clause, thing: Thing, noun: Noun) -> None:
    noun.thing = thing
    done = next((each for each in clause.details if each.verb and each.verb.value in ("negate", "use")), None)
    if done:
        clause.details.remove(done)
        done.subjects = [noun]
        refs.story.plays += filter(None, [verbs.read_verb(Plays(refs, done, Time(is_earlier=True)))])
        clause.rest += done.rest
    elif clause.is_negated or "no" in noun.dets or (Act.PROTECT in noun.hint.acts and not thing.known):
        raise NotUnderstood
    else:
        refs.bind(noun)


def read_details(refs: Referents, clause: Clause) -> None:
    """ "I have a Wyrm in my GY to banish", "Fiendish Chain is face-up targeting it"."""
    for detail in list(clause.details):
        thing = (detail.host.thing if detail.host else None) or next(iter(refs.in_clause), None)
        if detail.lead == "to" and not any(noun.card for noun in detail.nouns):
            detail.rest = [each for each in detail.rest if _is_unknown(each)]
        elif thing is None:
            continue
        elif detail.verb and detail.verb.value in _TIES and not thing.is_monster:
            if aimed := detail.take_noun("", "to", "on"):
                tie(thing, refs.bind(aimed, is_in_play))
        else:
            is_its_past = detail.lead == "past" and is_term(detail.verb, "verb", "revive", "summon", "steal")
            time = Time(is_earlier=True) if is_its_past else refs.story.now
            wording.describe(Plays(refs, clause, time), thing, detail)
        clause.details.remove(detail)
        clause.rest += detail.rest
    held = next((each for each in refs.in_clause if each.known and not each.is_monster), None)
    if held and (aimed := clause.take_noun("on")):
        tie(held, refs.bind(aimed, is_in_play))


def _is_unknown(phrase: object) -> bool:
    return isinstance(phrase, Term) and phrase.sort in ("unknown", "chatter")
