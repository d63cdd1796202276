"""Verbs of damage and Life Points."""

import re

from app.effects.action import Action
from app.effects.selection import Amount, Measure
from app.effects.terms import Party
from app.effects.verb import Verb
from app.reader.phrases.nouns import LP, UNSEEN_AMOUNT, read_amount
from app.reader.phrases.phrasebook import Found, joined, take_out
from app.reader.phrases.verbs import PLAYER, Meaning, player_named, verb

_TO_PLAYER = re.compile(rf"(?:^| )to (?P<who>{PLAYER})(?:(?:'s?|(?<=you)r) {LP})?(?![\w'])(?! controls?)")


def points_in(found: Found) -> Amount | None:
    """ "500", "500 for each ...", or what follows "equal to"."""
    if found["amount"]:
        return read_amount(found.part("amount"), found.scope)
    return read_amount(joined(found.part("n"), found.part("per")), found.scope)


def _quantity(unit: str) -> tuple[str, ...]:
    return (
        rf"(?:an additional |another |exactly )?(?P<n>\d[\d,]*) (?:points of )?{unit}(?: each)?"
        r"(?P<per>,? (?:for each|for every|x|times)(?: .+)?)?",
        rf"(?:an amount of )?{unit}(?: \(max\. \d+\))?,? (?:exactly )?equal (?:to )?(?P<amount>.+)",
        rf"(?P<amount>that much|th(?:at|e same) amount)(?: of)? {unit}",
        rf"(?P<amount>(?:double|twice|half) the {unit} you took)",
    )


_DAMAGE = r"(?:direct |effect )?damage"
_DAMAGE_FORMS = [re.compile(form) for form in _quantity(_DAMAGE)]


@verb("inflict", r".+")
def _inflict(found: Found) -> Meaning:
    to, text = take_out(_TO_PLAYER, found.text)
    for form in _DAMAGE_FORMS:
        if (
            to
            and (match := form.fullmatch(text.words))
            and (amount := points_in(Found(text, match, found.scope)))
        ):
            return Action(verb=Verb.DAMAGE, party=player_named(to["who"]), amount=amount)
    return None


def _life(name: str, meaning: Verb, *patterns: str) -> None:
    @verb(name, *patterns)
    def change(found: Found) -> Meaning:
        amount = points_in(found)
        return Action(verb=meaning, amount=amount) if amount else None


_life("take", Verb.DAMAGE, *_quantity(_DAMAGE))
_life("gain", Verb.GAIN_LP, *_quantity(LP))
_life("lose", Verb.LOSE_LP, *_quantity(LP), rf"(?P<amount>half (?:of )?(?:your|their) {LP})")
_life("pay", Verb.PAY_LP, *_quantity(LP), rf"(?P<amount>half (?:of )?(?:your|their) {LP})")


@verb(
    "pay",
    rf"(?:(?:any number of )?{LP} in|any|a) multiples? of (?P<n>\d+)(?: {LP})?"
    r"(?: \((?:min\. \d+, )?max\.? \d+\))?",
    rf"up to \d+ {LP},? in multiples of (?P<n>\d+)",
)
def _pay_multiples(found: Found) -> Meaning:
    return Action(verb=Verb.PAY_LP, amount=Amount(value=int(found["n"])))


@verb(
    "pay",
    rf"{LP} (?:so that|until) you (?:only )?have (?:only )?\d+(?: left)?",
    rf"all but \d+ (?:of your )?{LP}",
)
def _pay_down(found: Found) -> Meaning:
    return Action(verb=Verb.PAY_LP, amount=UNSEEN_AMOUNT)


_WHOSE_LIFE = {"your": Party.YOU, "both players'": Party.BOTH, "each player's": Party.BOTH}
_LIFE_OF = rf"(?P<whose>your|your opponent's|their|both players'|each player's) {LP}"


def _life_by(name: str, meaning: Verb) -> None:
    @verb(name, rf"{_LIFE_OF} by (?P<amount>.+)", rf"the {LP} of (?P<both>both) players by (?P<amount>.+)")
    def change(found: Found) -> Meaning:
        party = Party.BOTH if found["both"] else _WHOSE_LIFE.get(found["whose"], Party.OPPONENT)
        amount = points_in(found)
        return Action(verb=meaning, party=party, amount=amount) if amount else None


_life_by("increase", Verb.GAIN_LP)
_life_by("decrease|reduce", Verb.LOSE_LP)


@verb("make", rf"{_LIFE_OF} (?:become )?\d+")
def _set_life(found: Found) -> Meaning:
    """Whether that is up or down depends on the LP, so the change is not worked out."""
    return Action(
        verb=Verb.LOSE_LP, party=_WHOSE_LIFE.get(found["whose"], Party.OPPONENT), amount=UNSEEN_AMOUNT
    )


@verb("halve", rf"(?P<whose>your|your opponent's|their) {LP}")
def _halve_life(found: Found) -> Meaning:
    party = Party.YOU if found["whose"] == "your" else Party.OPPONENT
    return Action(verb=Verb.LOSE_LP, party=party, amount=Amount(measure=Measure.LP, party=party, divisor=2))
