"""What is said of a card in passing is lifted out, so that its clause reads as if it were not there."""

from app.ask.grammar.lexicon import PAST, Term
from app.ask.grammar.phrases import Moment, Noun, Phrase, is_term

_PREDICATE_STARTS = ("verb", "aux", "can", "must", "want", "legal")
_OF_A_STATE = ("position", "state", "ability", "method", "not")
_BEFORE_ITS_VERB = ("aux", "when", "not", "flag")
_TAKE_AN_OBJECT = ("discard", "tribute", "destroy", "send", "summon", "use", "draw", "search", "detach")
_FETCH = ("summon", "revive", "search", "steal", "set", "banish", "negate", "send", "destroy")
_LEAVE_A_STATE = ("set", "summon", "revive", "banish", "negate", "steal", "flip")


def with_asides_lifted(phrases: list[Phrase]) -> list[Phrase]:
    row, at = list(phrases), 0
    while at < len(row):
        noun = row[at]
        is_lifted = isinstance(noun, Noun) and (_interruption(row, at, noun) or _relative(row, at, noun))
        at += not is_lifted
    return row


def _at(row: list[Phrase], index: int) -> Phrase | None:
    return row[index] if 0 <= index < len(row) else None


def _is_any(phrase: Phrase | None, sorts: tuple[str, ...]) -> bool:
    return isinstance(phrase, Term) and phrase.sort in sorts


def _clause_start(row: list[Phrase], at: int) -> int:
    while at and not _is_any(row[at - 1], ("stop", "join")):
        at -= 1
    return at


def _interruption(row: list[Phrase], at: int, noun: Noun) -> bool:
    """Words between commas or brackets, after which the clause goes on."""
    if not is_term(_at(row, at + 1), "stop", ","):
        return False
    end = next((index for index in range(at + 2, len(row)) if is_term(row[index], "stop")), len(row))
    start, inner = _clause_start(row, at), row[at + 2 : end]
    if not inner or not is_term(_at(row, end), "stop", ",") or not _goes_on(row, start, at, end + 1):
        return False
    if all(isinstance(each, Moment) or is_term(each, "when") for each in inner):
        row[at + 1 : end + 1] = inner
    elif noun.is_thing and _is_an_apposition(noun, inner):
        row[at : end + 1] = _in_its_place(noun, inner)
    elif noun.is_thing and _is_about_it(inner):
        noun.asides.append(inner[1:] if is_term(inner[0], "join", "which") else inner)
        del row[at + 1 : end + 1]
    elif _is_any(_at(row, end + 1), _PREDICATE_STARTS) and not is_term(inner[0], "verb"):
        row[start : end + 1] = [*inner, row[end], *row[start : at + 1]]
    else:
        return False
    return True


def _goes_on(row: list[Phrase], start: int, at: int, index: int) -> bool:
    """Whether what stands at `index` belongs to the clause that was broken off at `at`."""
    following, has_a_verb = _at(row, index), any(is_term(each, "verb") for each in row[start:at])
    if has_a_verb:
        is_a_complement = isinstance(following, Moment) or (
            isinstance(following, Noun) and bool(following.prep)
        )
        return is_a_complement and is_term(_at(row, index + 1) or Term("stop"), "stop")
    if _is_any(following, ("flag", "when", "not")):
        return _goes_on(row, start, at, index + 1)
    then = _at(row, index + 1)
    opens_a_question = _is_any(following, ("aux", "can")) and isinstance(then, Noun) and not then.prep
    is_a_copula = is_term(following, "aux", "be", "was") and not _is_a_pronoun(then)
    is_asked_of = is_a_copula and _is_any(_at(row, index + 2), (*_PREDICATE_STARTS, "flag", "quality"))
    has_helper = any(_is_any(each, ("aux", "can")) for each in row[start:at])
    if is_term(following, "verb") and not has_helper and isinstance(following, Term) and not following.form:
        return False
    return _is_any(following, _PREDICATE_STARTS) and (
        not opens_a_question or (is_a_copula and not is_asked_of)
    )


def _is_a_pronoun(phrase: Phrase | None) -> bool:
    return isinstance(phrase, Noun) and phrase.head in ("it", "player")


def _is_an_apposition(noun: Noun, inner: list[Phrase]) -> bool:
    """ "My only other cards, Waboku and Mirror Force, are Set"."""
    names = [each for each in inner if not is_term(each, "join", "and")]
    are_named = all(isinstance(each, Noun) and each.card and not each.prep for each in names)
    return are_named and noun.card is None and not noun.aspect and noun.head != "it"


def _in_its_place(noun: Noun, inner: list[Phrase]) -> list[Phrase]:
    for name in (each for each in inner if isinstance(each, Noun)):
        name.owner, name.place, name.prep = noun.owner, name.place or noun.place, noun.prep
        name.traits += noun.traits
        name.dets |= {"everything"} if "only" in noun.dets and noun.head == "some" else noun.dets & {"only"}
    return inner


def _is_about_it(inner: list[Phrase]) -> bool:
    first = inner[0]
    if isinstance(first, Noun):
        is_a_kind = first.is_thing and not (first.card or first.owner or first.prep) and len(inner) == 1
        is_its_effect = bool(first.aspect) and not first.head and first.owner in ("", "its")
        return (
            is_a_kind
            or is_its_effect
            or first.head == "figure"
            or (first.head == "zone" and bool(first.prep))
        )
    if isinstance(first, Moment):
        return False
    if first.is_("prep", "in") and is_term(_at(inner, 1), "position"):
        return True
    return first.is_("join", "which") or first.sort in (*_OF_A_STATE, "verb", "aux", "flag", "when")


def _relative(row: list[Phrase], at: int, noun: Noun) -> bool:
    """ "That was Link Summoned", "which is Level 7", "you Set last turn", "he controls"."""
    if not noun.is_thing or noun.head in ("it", "itself", "") or noun.aspect not in ("", "effect", "summon"):
        return False
    start = at + 1 + (is_term(_at(row, at + 1), "stop", ",") and is_term(_at(row, at + 2), "join", "which"))
    is_marked = is_term(_at(row, start), "join", "which")
    start += is_marked
    end = 0
    if noun.aspect != "effect":
        end = _end_of_a_deed(row, start, is_marked, "the" in noun.dets and bool(noun.prep or at))
        end = end or _end_of_a_cards_deed(row, start, noun) or _end_of_an_activation(row, start, noun)
        end = end or (_end_of_a_state(row, start) if is_marked else 0)
    end = end or _end_of_a_participle(row, at, start) or _end_before_its_verb(row, at, start)
    if not end:
        return False
    if not _says_whose(noun, row[start:end]):
        noun.asides.append(row[start:end])
    del row[at + 1 : end]
    return True


def _says_whose(noun: Noun, said: list[Phrase]) -> bool:
    """ "A card he has in hand" is "his card in hand"."""
    player, verb, tail = _at(said, 0), _at(said, 1), said[2:]
    if not (
        isinstance(player, Noun)
        and player.head == "player"
        and isinstance(verb, Term)
        and verb.is_("verb", "have")
    ):
        return False
    traits = [each for each in tail if isinstance(each, Term) and each.sort in ("position", "state", "verb")]
    places = [each for each in tail if isinstance(each, Noun)]
    if len(traits) + len(places) < len(tail):
        return False
    noun.owner, noun.place = player.owner, noun.place or next(iter(places), None)
    is_controlled = not noun.place and (noun.card is None or verb.word.startswith("control"))
    noun.traits += traits or ([verb.like("state", "field")] if is_controlled else [])
    return True


def _end_of_a_deed(row: list[Phrase], start: int, is_marked: bool, is_definite: bool) -> int:
    """A subject, and a verb whose object is the card."""
    doer, at = _at(row, start), start + 1
    if not (isinstance(doer, Noun) and doer.head in ("player", "it") and not doer.prep):
        return 0
    while _is_any(_at(row, at), _BEFORE_ITS_VERB):
        at += 1
    verb = _at(row, at)
    if not (isinstance(verb, Term) and verb.sort == "verb"):
        return 0
    end = _end_of_its_tail(row, at + 1)
    following = _at(row, end)
    is_of_a_monster = is_definite or (
        is_term(_at(row, start - 2), "verb", "attack") and verb.value != "attack"
    )
    if is_of_a_monster and verb.form == PAST and verb.value in (*_FETCH, "take") and _is_an_agent(following):
        return _end_of_its_tail(row, end + 1)  # "the monster I took with Mind Control"
    if (isinstance(following, Noun) and not following.prep and following.head != "player") or is_term(
        following, "det"
    ):
        return 0
    if doer.head == "it":
        return end if verb.value == "attack" and not isinstance(following, Noun) else 0
    is_done = verb.value in _LEAVE_A_STATE and (verb.form == PAST or (verb.value == "set" and not verb.form))
    is_before_its_predicate = verb.value in _TAKE_AN_OBJECT and is_term(
        following, "aux", "get", "be", "got", "was"
    )
    is_before_its_predicate &= not isinstance(_at(row, end + 1), Noun)
    is_before_its_predicate |= verb.value in _TAKE_AN_OBJECT and is_term(following, "verb", "go", "trigger")
    is_without_an_object = verb.value in _TAKE_AN_OBJECT[:6] and not _is_any(
        following, ("prep", "method", "cause")
    )
    is_before_its_predicate |= is_definite and is_without_an_object and not isinstance(following, Noun)
    is_its_state = (is_done and (is_marked or verb.value != "negate")) or verb.value == "have"
    return end if is_its_state or is_before_its_predicate else 0


def _end_of_a_cards_deed(row: list[Phrase], start: int, noun: Noun) -> int:
    """ "The monster Tour Guide summons", "a card that Stratos searched"."""
    doer, verb = _at(row, start), _at(row, start + 1)
    is_by_a_card = isinstance(doer, Noun) and doer.card is not None and not (doer.prep or doer.aspect)
    if noun.card or not (noun.dets & {"the", "a"} and is_by_a_card and is_term(verb, "verb", *_FETCH)):
        return 0
    end = _end_of_its_tail(row, start + 2)
    following = _at(row, end)
    return 0 if isinstance(following, Noun) and not following.prep else end


def _end_of_an_activation(row: list[Phrase], start: int, noun: Noun) -> int:
    """ "A Spell I activate"."""
    doer, following = _at(row, start), _at(row, start + 2)
    is_used = isinstance(doer, Noun) and doer.head == "player" and is_term(_at(row, start + 1), "verb", "use")
    is_over = following is None or _is_any(following, ("stop", "join"))
    return start + 2 if is_used and is_over and "a" in noun.dets and noun.card is None else 0


def _end_of_a_state(row: list[Phrase], start: int) -> int:
    at = start
    while _is_any(_at(row, at), _BEFORE_ITS_VERB):
        at += 1
    said, has_copula = _at(row, at), any(is_term(each, "aux", "be", "was", "got") for each in row[start:at])
    if is_term(said, "verb", "have") and isinstance(figure := _at(row, at + 1), Noun):
        return at + 2 if figure.head == "figure" else 0
    if not has_copula:
        return 0
    if isinstance(said, Noun):
        return at + 1 if said.head != "player" else 0
    is_participle = is_term(said, "verb", "set", "summon", "revive")
    end = _end_of_its_tail(row, at + is_participle)
    return end + (is_participle and _is_an_agent(_at(row, end))) if end > at else 0


def _is_an_agent(phrase: Phrase | None) -> bool:
    return isinstance(phrase, Noun) and phrase.prep in ("by", "with") and phrase.card is not None


def _end_of_a_participle(row: list[Phrase], at: int, start: int) -> int:
    """ "My only monster is Avramax Link Summoned": the clause has its verb already."""
    verb, earlier = _at(row, start), row[_clause_start(row, at) : at]
    if not (isinstance(verb, Term) and verb.is_("verb", "summon", "revive") and verb.form == PAST):
        return 0
    if any(is_term(each, "verb") for each in earlier) and _is_an_agent(
        _at(row, end := _end_of_its_tail(row, start + 1))
    ):
        return end + 1  # "negate a monster revived by Monster Reborn"
    is_said = any(is_term(each, "verb", "have") or is_term(each, "there") for each in earlier)
    is_said |= len(earlier) > 1 and is_term(earlier[-1], "aux", "be") and isinstance(earlier[-2], Noun)
    is_an_object = len(earlier) > 2 and is_term(earlier[0], "can")  # "can I use it on a monster summoned"
    is_said |= is_an_object and is_term(_at(row, start + 1), "when", "last_turn")
    end = _end_of_its_tail(row, start + 1)
    return end if is_said and not isinstance(_at(row, end), Noun) else 0


def _end_before_its_verb(row: list[Phrase], at: int, start: int) -> int:
    """ "Is a Spell activated later negated?", "does a monster destroyed by battle count?"."""
    verb, opener = _at(row, start), _at(row, at - 1)
    is_asked = at - 1 == _clause_start(row, at) and _is_any(opener, ("aux", "can"))
    if not (is_asked and isinstance(verb, Term) and verb.sort == "verb" and verb.form == PAST):
        return 0
    end = start + 1
    while _is_a_complement(_at(row, end)):
        end += 1
    is_a_verb = _is_any(_at(row, end), ("verb", "aux", "quality")) or is_term(_at(row, end), "flag", "still")
    return end if is_a_verb and end > start + 1 else 0


def _is_a_complement(phrase: Phrase | None) -> bool:
    is_governed = isinstance(phrase, Noun) and bool(phrase.prep)
    return is_governed or _is_any(phrase, ("when", "method", "cause", "state", "link"))


def _end_of_its_tail(row: list[Phrase], at: int) -> int:
    """Past the words that say how, where and how long ago."""
    while (phrase := _at(row, at)) is not None:
        if isinstance(phrase, Moment):
            belongs = phrase.order == "last" or bool(phrase.ago)
        elif isinstance(phrase, Noun):
            belongs = phrase.head == "zone" and phrase.prep in ("from", "in", "on")
        else:
            is_a_time = phrase.is_("when", "last_turn", "this_turn", "earlier", "just")
            is_a_stance = phrase.is_("prep", "in") and is_term(_at(row, at + 1), "position")
            is_its_place = phrase.is_("verb", "set") and is_term(row[at - 1], "verb", "have")
            belongs = is_a_time or is_a_stance or is_its_place or phrase.sort in _OF_A_STATE[:-1]
        if not belongs:
            break
        at += 1
    return at
