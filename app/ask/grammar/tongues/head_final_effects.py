"""In Japanese and Korean a card's name, then all that an effect of it does, and only then "effect"."""

from dataclasses import replace

from app.ask.grammar.lexicon import ING
from app.ask.grammar.tongues.glosses import NONE, TIMES, Gloss
from app.ask.grammar.tongues.head_final_clauses import Clause
from app.ask.grammar.tongues.head_final_nouns import Nominal, Part


def is_an_effect(noun: Nominal) -> bool:
    """やつ, "the one that", is said of effects too."""
    return noun.head.is_("aspect", "effect") or noun.head.token.word == "やつ"


def _card_in(part: Part) -> Nominal | None:
    """The card whose effect may be about to be described. Korean often leaves "of" unsaid."""
    if not isinstance(part, Nominal):
        return None
    if part.sort == "card":
        return part if part.role in ("of", "") else None
    return part.whole if part.whole and part.whole.sort == "card" and not is_an_effect(part) else None


def describe_effect(effect: Nominal, verb: Gloss, clauses: list[Clause]) -> bool:
    """All between the card's name and the verb goes with the verb. False if no card stands before."""
    clause, means = clauses[-1], list[Gloss]()
    if effect.whole or verb.has("past"):
        return False
    if clause.verb is not NONE and _is_a_cost(clause):
        clauses.append(clause := Clause())
    if len(clauses) > 1 and not any(map(_card_in, clause.parts)) and _is_a_cost(clauses[-2]):
        clause, done = clauses[-2], clauses.pop().parts
        card, paid = _split_at_the_card(clause)
        means = [clause.verb.saying("by"), clause.verb.inflected(ING), *Clause(paid).complements(clause.verb)]
        clause.verb = NONE
    elif any(map(_card_in, clause.parts)) and clause.verb is NONE:
        card, done = _split_at_the_card(clause)
    else:
        return False
    effect.head, effect.whole = effect.head.saying("effect"), card
    effect.after += [*Clause(done, verb).as_what_it_does(), *means]
    return True


def _is_a_cost(clause: Clause) -> bool:
    return clause.verb.has("te") and not (clause.stop or clause.link) and any(map(_card_in, clause.parts))


def _split_at_the_card(clause: Clause) -> tuple[Nominal | None, list[Part]]:
    """Takes both from the clause."""
    index = next(at for at, part in enumerate(clause.parts) if _card_in(part))
    first, *rest = clause.parts[index:]
    del clause.parts[index:]
    card = _card_in(first)
    if isinstance(first, Nominal) and card is not first:
        rest.insert(0, replace(first, whole=None, before=[first.token.saying("an"), *first.before]))
    return card, rest


def _is_the_user(part: Part) -> bool:
    return isinstance(part, Nominal) and part.sort == "card" and part.role == "subject"


def _is_a_setting(part: Part) -> bool:
    return isinstance(part, Nominal) and part.sort in (*TIMES, "zone") and part.role in ("", "of")


def give_effects_their_cards(clause: Clause) -> None:
    """With no verb between them, as in "Eldlich's GY effect"."""
    for effect in [each for each in clause.nominals if is_an_effect(each) and not each.whole]:
        before = clause.parts[: clause.parts.index(effect)]
        users = (each for each in before if clause.verb.value == "use" and _is_the_user(each))
        first = next(filter(_card_in, before), None) or next(users, None)
        between = before[before.index(first) + 1 :] if first else []
        if isinstance(first, Nominal) and first.whole and first.role == "to" and not between:
            effect.after += [first.token.saying("when it is"), first.head.saying(f"{first.head.text}ed")]
            effect.whole = first.whole
        elif isinstance(first, Nominal) and _is_the_user(first):
            effect.whole = first
        elif isinstance(first, Nominal) and first.sort == "card" and all(map(_is_a_setting, between)):
            effect.whole = first
            effect.after += Clause(between).complements(NONE)
            clause.parts = [each for each in clause.parts if each not in between]
        else:
            continue
        clause.parts.remove(first)
