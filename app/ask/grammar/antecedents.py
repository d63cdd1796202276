"""Which card, of those already spoken of, a noun stands for."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from app.ask.grammar.doubts import Matter
from app.ask.grammar.fitting import Test, anything, can_act, fits, is_in_play, is_lasting
from app.ask.grammar.phrases import NotUnderstood, Noun
from app.ask.grammar.roles import aimed_card, battler, beside_the_target, fellow_target
from app.ask.grammar.traits import made_of
from app.ask.staging.abilities import own_triggers
from app.ask.staging.hints import activated, best_cues, pays, performs
from app.ask.staging.parts import cast_of
from app.ask.story import ASKER, Act, Replaying, Summoning, Thing, Use, across, is_present
from app.cards.folding import words_of
from app.effects.effect import KnownCard
from app.effects.happening import Happening
from app.effects.terms import Zone
from app.engine.situation import Seat

if TYPE_CHECKING:
    from app.ask.grammar.referents import Referents

_MOST_SENSES = 3
_ITS = ("his", "her")
_OF_MONSTERS = ("her", "him", "he", "she")


def antecedent_of(refs: "Referents", noun: Noun, tests: tuple[Test, ...], seat: Seat | None) -> Thing | None:
    is_other = "another" in noun.dets or (noun.ordinal or 1) > 1
    if noun.card:
        return _named(refs, noun, seat, is_other)
    if called := _called_by_a_word(refs, noun, seat):
        return called
    if noun.head in ("attacker", "defender", "battler"):
        return battler(refs, noun, seat)
    if ranked := _strongest_or_weakest(refs, noun, seat):
        return ranked
    if noun.head == "among" or _is_one_of_a_pile(refs, noun):
        return _some_of_them(refs, noun)
    if noun.head == "aim":
        return aimed_card(refs, seat)
    if noun.head == "itself":
        return next(iter(refs.in_clause), None) or _pronoun(refs, noun, tests)
    if noun.head == "it" or (not noun.head and noun.aspect):
        return _owner_of(refs, noun, tests, seat) if noun.aspect else _pronoun(refs, noun, tests, seat)
    if noun.head in ("one", "copy") and not (noun.traits or noun.figures):
        return _one(refs, noun, tests, seat, is_other)
    if named := _called_for_short(refs, noun):
        return named
    is_definite = noun.owner or noun.dets & {"the", "same"} or noun.word in ("stuff",)
    if not is_definite or noun.dets & {"a", "no"} or (noun.ordinal or 1) > 1:
        return None
    return _described(refs, noun, tests, seat, is_other)


def _called_by_a_word(refs: "Referents", noun: Noun, seat: Seat | None) -> Thing | None:
    """Once Branded Fusion has been played, "my Fusion" is that card."""
    if noun.head != "one" or len(noun.traits) != 1 or noun.dets - {"the"} or noun.count or noun.is_plural:
        return None
    used = (each for each in _pool(refs) if each.known and not each.is_monster and refs.story.uses_of(each))
    word, theirs = noun.traits[0].word, (each for each in used if seat in (None, each.seat))
    called = next(
        (it for it in theirs if it.known and it.known.card.name.casefold().endswith(f" {word}")), None
    )
    noun.traits = [] if called else noun.traits
    return called


def _called_for_short(refs: "Referents", noun: Noun) -> Thing | None:
    """After Wall of Illusion, a bare "wall" is that card."""
    is_bare = noun.head == "monster" and not (
        noun.dets or noun.owner or noun.is_plural or noun.word == "monster"
    )
    named = (each for each in _pool(refs) if each.known and each.is_monster)
    return next(
        (it for it in named if is_bare and it.known and noun.word in words_of(it.known.card.name)), None
    )


def _named(refs: "Referents", noun: Noun, seat: Seat | None, is_other: bool) -> Thing | None:
    same = [each for each in reversed(refs.recent) if each.known is noun.card]
    same = [each for each in same if each not in refs.in_clause and each in refs.story.things]
    if is_other:
        return same[0] if len(same) > 1 and not refs.story.uses_of(same[0]) else None
    if "a" in noun.dets and same and (refs.story.uses_of(same[0]) or _is_spent(refs, same[0])):
        return None
    summoned = [play.card for play in refs.story.plays if isinstance(play, Summoning)]
    if "a" in noun.dets and same and same[0] in summoned:
        return None
    if "fresh" in noun.dets:
        if same and _is_spent(refs, same[0]):
            refs.recent = [each for each in refs.recent if not _is_spent(refs, each)]
        same = [each for each in same if not _is_spent(refs, each)]
    return next((each for each in same if not (seat and each.seat) or each.seat == seat), None)


def _is_spent(refs: "Referents", thing: Thing) -> bool:
    """It was used up in an earlier turn."""
    is_gone = not (thing.is_placed or is_in_play(thing))
    return is_gone and any(play.time.turns_ago and thing in cast_of(play) for play in refs.story.plays)


def _described(
    refs: "Referents", noun: Noun, tests: tuple[Test, ...], seat: Seat | None, is_other: bool
) -> Thing | None:
    """ "The monster", "my Set card", "the other monster"."""
    pool = [each for each in _pool(refs) if each not in refs.yet_to_come or not noun.owner]
    fitting = [each for each in pool if fits(refs.story, each, noun, seat)]
    if not (fitting or noun.owner or noun.place or is_other):  # "That monster" may be off the field.
        blanks = (each for each in pool if each.known is None and each.kind in (None, made_of(noun).kind))
        fitting = [each for each in blanks if _is_plain(noun) and (each.kind or _is_aimed_at(refs, each))]
        fitting = [each for each in fitting if not each.is_another]
    if is_other:
        idle = [each for each in fitting if not refs.takes_part(each)]
        unnamed = [each for each in idle if each.known is None]
        return next(iter(unnamed or idle[1:] or idle), None) if len(fitting) > 1 else None
    if noun.owner:  # "His monster" is not the card that was only named, with no word of whose it is.
        acting = [
            each
            for play in refs.story.plays
            if not play.time.turns_ago and not play.time.is_earlier
            for each in cast_of(play)
        ]
        if any(isinstance(play, Replaying) for play in refs.story.plays):
            acting = [each for each in acting if each in refs.spoken]
        fitting = [each for each in fitting if each.seat or (each in acting and not noun.is_plural)]
    sure = [each for each in fitting if seat and each.seat == seat]
    apt = [each for each in fitting if tests and tests[0](each)]
    return next(iter(sure or apt or fitting), None)


def _is_plain(noun: Noun) -> bool:
    return noun.head == "monster" and not (noun.traits or noun.figures or noun.aspect or noun.is_plural)


def _is_aimed_at(refs: "Referents", thing: Thing) -> bool:
    return any(isinstance(play, Use) and play.on is thing for play in refs.story.plays)


def _pool(refs: "Referents") -> list[Thing]:
    """The likeliest to be spoken of again comes first."""
    pool = [each for each in reversed(refs.recent) if each not in refs.in_clause and not each.is_absent]
    return sorted(pool, key=lambda each: (each in refs.background, _is_used_up(refs, each)))


def _named_later(refs: "Referents", pronoun: Noun) -> list[Thing]:
    """ "If I Set it this turn, can I activate Book of Moon?"."""
    in_clause, refs.in_clause = refs.in_clause, []
    later = [refs.bind(noun) for noun in refs.names_ahead if noun.thing is None and noun is not pronoun]
    refs.in_clause = in_clause
    return sorted(later, key=lambda each: each.is_monster and not is_in_play(each))


def _is_used_up(refs: "Referents", thing: Thing) -> bool:
    """It was a material, and leaving the field does nothing for it."""
    summons = (play for play in refs.story.plays if isinstance(play, Summoning))
    waits = (it for each in (own_triggers(thing.known) if thing.known else ()) for it in each.triggers)
    is_idle = all(each.happening is Happening.SUMMONED for each in waits)
    return any(thing in each.materials for each in summons) and is_idle


def _pronoun(refs: "Referents", noun: Noun, tests: tuple[Test, ...], seat: Seat | None = None) -> Thing:
    pool = _pool(refs) or _named_later(refs, noun)
    if noun.word in _OF_MONSTERS:
        pool = [each for each in pool if each.is_monster] or pool
    if noun.word == "she":
        pool = [each for each in pool if each.known] or pool
    if noun.word in ("them", "em", "those", "these"):
        pool = [each for each in pool if each.count > 1] or pool
    passing = ([each for each in pool if test(each)] for test in tests)
    tested = next(filter(None, passing), None)
    if _is_of_a_product(refs, tested or pool, is_fitting=tested is not None) and (
        made := refs.product(anything)
    ):
        return made
    if not (likely := tested or pool):
        raise NotUnderstood
    likely.sort(key=lambda each: each not in refs.spoken)
    likely = [each for each in likely if seat is None or each.seat in (None, seat)] or likely
    if noun.start == noun.end:
        return likely[0]
    if refs.topic in likely and noun is refs.subject:
        likely.sort(key=lambda each: each is not refs.topic)
        tested = None
    rivals = [each for each in likely if each not in refs.background and each in refs.spoken]
    rivals = [each for each in rivals if not _is_used_up(refs, each)]
    rivals = [each for each in rivals if (each in refs.just_told) == (likely[0] in refs.just_told)]
    is_even = tested is not None and len(rivals) > 1 and rivals[0] is likely[0]
    senses = rivals if is_even else [*likely, *(each for each in pool if each not in likely)]
    return refs.doubts.among(senses[:_MOST_SENSES], Matter.PRONOUN, (noun.start, noun.end), is_even=is_even)


def _is_of_a_product(refs: "Referents", likely: list[Thing], *, is_fitting: bool) -> bool:
    """The card that brought another out is long spent, or is not the kind of card that is wanted."""
    maker = refs.products[-1][0] if refs.products else None
    if maker is None or likely[:1] != [maker.card]:
        return False
    if is_lasting(maker.card):
        return refs.products[-1][2].head == "token" and maker.card in refs.just_told and not refs.is_asking
    return not is_fitting or (not is_present(maker) and refs.products[-1][1] is not Act.SUMMON)


def _owner_of(refs: "Referents", noun: Noun, tests: tuple[Test, ...], seat: Seat | None) -> Thing | None:
    """ "Its effect", "his negate", "the summon", "an effect"."""
    if noun.owner == "its":
        noun.dets.discard("another")  # "Its other effect" is that card's still.
    if noun.dets & {"a", "another"} or (not noun.owner and not noun.dets and noun.is_plural):
        noun.is_plural = False  # One stands for all.
        return None
    if noun.aspect == "summon":
        summons = (play.card for play in reversed(refs.story.plays) if isinstance(play, Summoning))
        is_its_own = noun.owner == "its" or (noun.word in _ITS and not refs.is_personal)
        is_its_own |= "the" in noun.dets and any(it.thing and is_in_play(it.thing) for it in refs.names_ahead)
        return next(summons, None) or (refs.last(*tests, is_in_play) if is_its_own else None)
    is_answered = (
        noun.prep in ("to", "response", "on")
        and len(set(refs.in_clause)) == 1
        and any(map(can_act, _pool(refs)))
    )
    if noun.owner == "its" and refs.in_clause and not is_answered:
        return refs.in_clause[0]

    def is_told_of(thing: Thing) -> bool:
        summons = (play for play in refs.story.plays if isinstance(play, Summoning))
        return thing in refs.spoken or any(play.card is thing for play in summons)

    def has_it(thing: Thing) -> bool:
        if thing.known is None or not can_act(thing):
            is_its_own = thing.is_monster and noun.owner == "its" and is_told_of(thing)
            uses = refs.story.uses_of(thing)
            told = {*thing.hint.acts, *(act for each in uses for act in each.hint.acts)}
            is_as_told = thing.known is None and told.issuperset(noun.hint.acts) and not noun.hint.used_from
            return (is_its_own or bool(uses) or thing.means_effect) and (is_as_told or not noun.hint)
        is_its_deed = seat is None or all(_has_act(thing.known, act) for act in noun.hint.acts)
        return is_its_deed and best_cues(thing.known, noun.hint).fits

    def is_theirs(thing: Thing) -> bool:
        return has_it(thing) and seat in (None, thing.seat)

    both = [_both(test, is_theirs) for test in tests]
    is_loose = noun.word in ("his", "her") or seat is None
    free = has_it if is_loose else lambda thing: has_it(thing) and thing.seat is None
    pool = _pool(refs)
    if noun.is_plural and noun.owner == "its":  # "Its effects" is said of a monster.
        both.insert(0, is_in_play)
    if seat and noun.word not in _ITS:
        both.insert(0, lambda thing: has_it(thing) and thing.seat == seat and thing.known is None)
    found = next((each for test in (*both, is_theirs, free) for each in pool if test(each)), None)
    found = found or (refs.last(anything, but=refs.in_clause) if seat is None else None)
    if found is None and noun.word in ("that", "this") and not noun.hint:
        raise NotUnderstood
    return found


def _both(first: Test, second: Test) -> Test:
    return lambda thing: first(thing) and second(thing)


def _one(
    refs: "Referents", noun: Noun, tests: tuple[Test, ...], seat: Seat | None, is_other: bool
) -> Thing | None:
    """ "Another one", "a second copy", "mine"."""
    is_a_possessive = seat is not None and not is_other and noun.head == "one"
    battlers = (attack.attacker, attack.target) if (attack := refs.story.attack) else ()
    if is_a_possessive and refs.recent and refs.recent[-1] in battlers:
        return next((each for each in battlers if each and each.seat == seat), None)
    if noun.count == 1 and not is_other and (made := refs.product(lambda thing: thing.is_monster)):
        return made
    if is_other and "the" in noun.dets and (fellow := fellow_target(refs) or beside_the_target(refs)):
        return fellow
    last = next(reversed(refs.story.plays), None)
    if is_other and "the" in noun.dets and isinstance(last, Summoning) and last.card.is_another:
        return last.card  # "the new one"
    model = refs.last(*_likely_models(refs, noun, tests, seat, is_other))
    if model is None and noun.word == "mine":
        raise NotUnderstood
    if model and is_a_possessive and model.seat not in (None, seat):
        own = [each for each in _pool(refs) if each.seat == seat and can_act(each)]
        own = [each for each in own if each.is_monster or is_in_play not in tests]
        model = next((it for it in own if bool(refs.story.uses_of(it)) == (model.known is None)), model)
    return _it_or_its_like(refs, noun, model, seat, is_other) if model else None


def _likely_models(
    refs: "Referents", noun: Noun, tests: tuple[Test, ...], seat: Seat | None, is_other: bool
) -> Iterator[Test]:
    is_at_risk = noun.prep == "on" or ("the" in noun.dets and is_in_play in tests)
    is_to_be_used = (is_other and not is_at_risk) or noun.head == "copy"
    if is_to_be_used:
        own = [each for each in refs.recent if each.seat == (seat or ASKER) and can_act(each)]
        yield lambda thing: thing in own and refs.takes_part(thing) and not is_in_play(thing)
        yield lambda thing: thing in own and (seat is not None or noun.head == "copy")
        yield lambda thing: bool(refs.story.uses_of(thing)) and thing.seat != across(seat or ASKER)
    if is_other:
        yield from tests
    elif seat:
        yield lambda thing: thing.seat == seat and thing.known is None and thing.is_monster
    yield lambda thing: thing not in refs.in_clause


def _it_or_its_like(refs: "Referents", noun: Noun, model: Thing, seat: Seat | None, is_other: bool) -> Thing:
    twin = refs.last(
        lambda thing: thing.known is model.known and thing is not model and not refs.story.uses_of(thing)
    )
    if model.known and twin and (is_other or noun.head == "copy"):
        return twin
    is_the_same = not is_other and noun.count is None and (seat is None or model.seat in (None, seat))
    if noun.head == "copy" and "same" not in noun.dets and refs.story.uses_of(model):
        is_the_same = False
    is_the_same |= noun.count == 1 and model.count == 1 and model in refs.makers
    if is_the_same and not noun.dets & {"a", "no"}:
        return model
    return refs.new(Thing(model.known, seat or (model.seat if is_other else None), model.kind, model.tags))


def _strongest_or_weakest(refs: "Referents", noun: Noun, seat: Seat | None) -> Thing | None:
    """ "The bigger one", of monsters whose ATK is known."""
    word = next((each for each in noun.traits if each.value in ("stronger", "weaker")), None)
    if word is None or refs.story.attack or not (noun.owner or "the" in noun.dets):
        return None
    pool = [each for each in _pool(refs) if is_in_play(each) and seat in (None, each.seat)]
    atk = {each: each.known.card.atk if each.atk is None and each.known else each.atk for each in pool}
    if len(atk) < 2 or None in atk.values():
        return None
    noun.traits.remove(word)
    return (max if word.value == "stronger" else min)(atk, key=lambda each: atk[each] or 0)


def _is_one_of_a_pile(refs: "Referents", noun: Noun) -> bool:
    """ "I had five in my GY, but he banished one"."""
    is_a_count = noun.head == "one" and not (noun.dets or noun.traits or noun.owner or noun.place)
    pile = refs.last(lambda thing: thing.known is None and thing.count > 1) if is_a_count else None
    return pile is not None and pile.zone is Zone.GRAVEYARD and pile.count > (noun.count or pile.count)


def _some_of_them(refs: "Referents", noun: Noun) -> Thing:
    """ "Two of which are DARK": they are parted from the others that were counted."""
    count = noun.count or 1
    least = count if "the" in noun.dets else max(count, 2)  # "one card, counting Evenly"
    whole = refs.last(lambda thing: thing.known is None and thing.count >= least)
    if whole is None:
        return _pronoun(refs, noun, ())
    if whole.count == count:
        return whole
    whole.count -= count
    return refs.new(replace(whole, count=count))


def _has_act(known: KnownCard, act: Act) -> bool:
    return any(performs(each, act) or pays(each, act) for each in activated(known))
