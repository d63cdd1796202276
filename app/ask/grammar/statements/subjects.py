"""Who or what a clause speaks of, where it leaves that out or says only "he"."""

from app.ask.grammar.clauses import SUBORDINATE, Clause
from app.ask.grammar.fitting import is_in_play
from app.ask.grammar.lexicon import ING, PAST, THIRD, Term
from app.ask.grammar.phrases import ACTS, Noun, is_term
from app.ask.grammar.plays.reader import does
from app.ask.grammar.referents import Referents
from app.ask.staging.hints import activated
from app.ask.story import ASKER, Thing
from app.effects.happening import Happening

_NEED_NO_OBJECT = frozenset({"attack", "search", "draw", "summon", "negate", "resolve", "get", "have"})
_GENDERED = frozenset({"he", "she", "hes", "shes"})


def _player(seat: str = ASKER) -> Noun:
    return Noun(0, 0, head="player", owner=seat)


def inherit(clause: Clause, before: Noun | None) -> None:
    """A verb with no subject goes on from the clause before, whose subject is `before`."""
    if clause.subject and clause.is_own_deed(clause.subject) and (when := clause.peek("when")):
        clause.rest.append(when.like("flag", "once"))  # It stays its deed once the time has been read.
    if not clause.subjects and clause.verb and not clause.is_inverted:
        if (
            clause.verb.value == "set"
            and not clause.helpers
            and not any(each.is_thing and not each.prep for each in clause.nouns)
        ):
            clause.helpers.append("was")  # "Set last turn"
        elif _is_a_bare_participle(clause, clause.verb):
            clause.helpers.append("be")
        clause.subjects = list(filter(None, [_left_out(clause, clause.verb, before)]))


def _is_a_bare_participle(clause: Clause, verb: Term) -> bool:
    """ "When attacked", "if negated"."""
    is_bare = not (clause.helpers or any(not noun.prep for noun in clause.nouns))
    return is_bare and clause.lead in ("if", "when", "while") and verb.form == PAST and verb.word != "card"


def _left_out(clause: Clause, verb: Term, before: Noun | None) -> Noun | None:
    player = before if before and before.head == "player" else None
    is_done_to_it = _is_done_to_it(clause, verb, before)
    if "can" in clause.helpers and not is_done_to_it and clause.lead != "and":
        return _player()
    if is_done_to_it and clause.peek("flag", "directly"):
        return player or _player()
    if is_done_to_it and verb.word != "card":
        return (
            before
            if before
            and before.is_thing
            and (clause.lead in ("and", "then", "but") or (not clause.lead and "get" in clause.helpers))
            else Noun(0, 0, head="it")
        )
    is_a_name_alone = verb.word == "card" and verb.form == PAST and len(clause.nouns) == 1
    if is_a_name_alone and before and before.is_thing and clause.lead in SUBORDINATE:
        return before  # "Does it trigger if MST'd?"
    goes_on = clause.lead in ("and", "then", "but") or verb.form in (THIRD, ING)
    is_of_the_card = before is not None and before.is_thing and verb.value in ("negate", "attack", "search")
    if before and (goes_on or (is_of_the_card and not clause.opens_sentence and verb.form == PAST)):
        return None if is_done_to_it and player else before
    is_a_noun = (
        verb.value in ("draw", "search") and clause.stop == "?" and not (clause.rest or clause.helpers)
    )
    if is_done_to_it or is_a_noun or verb.form == THIRD or clause.peek("replay"):
        return None
    return _player(player.owner) if player and not clause.opens_sentence and verb.form != PAST else _player()


def _is_done_to_it(clause: Clause, verb: Term, before: Noun | None) -> bool:
    has_object = any((noun.is_thing or noun.head == "figure") and not noun.prep for noun in clause.nouns)
    is_its_own_deed = before is not None and before.is_thing and clause.is_own_deed(before)
    needs_one = verb.value not in _NEED_NO_OBJECT or any(noun.prep == "by" for noun in clause.nouns)
    needs_one &= before is not None or not any(noun.prep == "with" and noun.card for noun in clause.nouns)
    is_participle = verb.form == PAST and not has_object and needs_one
    return clause.is_passive or (is_participle and not is_its_own_deed)


def ungender(clause: Clause, refs: Referents) -> None:
    """ "She has 1600 ATK" and "he dies" are said of a monster."""
    subject = clause.subject
    monster = refs.last(
        lambda thing: thing.known is not None and is_in_play(thing),
        lambda thing: thing.known is not None and thing.is_monster,
        lambda thing: thing.is_monster,
    )
    if subject is None or monster is None or subject.head != "player" or subject.word not in _GENDERED:
        return
    verb = clause.verb
    is_of_a_card = _has_a_cards_traits(clause) or is_of_a_held_monster(clause, refs)
    if verb:
        is_suffered = clause.is_passive and verb.word != "card" and verb.value not in ("attack", "hit")
        is_her_deed = (
            subject.word in ("she", "shes") and verb.value in ACTS and does(monster, ACTS[verb.value])
        )
        is_of_a_card |= verb.value == "attack" and clause.lead == "when" and _waits_to_attack(monster)
        is_of_a_card |= (
            is_suffered or is_her_deed or verb.value in ("die", "leave", "return_self", "survive", "trigger")
        )
    if is_of_a_card:
        is_the_only_one = sum(is_in_play(each) and bool(each.known) for each in refs.just_told) < 2
        subject.head, subject.owner, subject.thing = "it", "", monster if is_the_only_one else None


def _waits_to_attack(monster: Thing) -> bool:
    triggers = (it for effect in activated(monster.known) for it in effect.triggers) if monster.known else ()
    return any(it.happening is Happening.ATTACK_DECLARED and it.is_about_itself for it in triggers)


def is_of_a_held_monster(clause: Clause, refs: Referents) -> bool:
    """ "My guy is under Fiendish Chain, can he attack?"."""
    monster = refs.last(is_in_play)
    is_held = monster is not None and any(each.tied_to is monster for each in refs.story.things)
    return is_held and is_term(clause.verb, "verb", "attack") and not clause.nouns


def _has_a_cards_traits(clause: Clause) -> bool:
    figures = [noun for noun in clause.nouns if noun.head == "figure"]
    if any({*noun.figures, noun.stat} - {"lp", "damage", ""} for noun in figures):
        return clause.verb is None or clause.verb.value in ("have", "get")
    is_somewhere = any(noun.head == "zone" and noun.prep in ("in", "on") for noun in clause.nouns)
    return clause.verb is None and (is_somewhere or clause.peek("position") is not None)
