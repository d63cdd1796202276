"""Japanese and Korean put a particle after its noun and the verb last. This puts them as English has them."""

from collections.abc import Iterator

from app.ask.grammar.lexicon import PAST, Term

_OF_THE_VERB = frozenset({"verb", "method", "can", "not", "passive", "past", "legal", "wh", "quality"})
_TIMES = frozenset({"phase", "window", "turn", "when", "step", "flag", "edge"})
_NOUNS = frozenset({"card", "noun", "zone", "aspect"})


def reordered(terms: list[Term]) -> list[Term]:
    result: list[Term] = []
    clause: list[Term] = []
    for term in terms:
        is_after_a_time = bool(clause) and clause[-1].sort in _TIMES and term.is_("ends", "when")
        if is_after_a_time:
            continue
        if term.sort not in ("ends", "stop"):
            clause.append(term)
            continue
        lead = [term.like("join", term.value)] if term.sort == "ends" and term.value != "and" else []
        result += [*lead, *_clause(clause), term if term.sort == "stop" else term.like("stop", ",")]
        clause = []
    return result + _clause(clause)


def _clause(terms: list[Term]) -> list[Term]:
    cut = len(terms)
    while cut and (terms[cut - 1].sort in _OF_THE_VERB or _is_between_verbs(terms, cut - 1)):
        cut -= 1
    group = [each for each in terms[cut:] if each.sort != "post"]
    parts = list(_parts(terms[:cut]))
    is_passive = any(each.sort == "passive" for each in group)
    is_able = any(each.sort in ("can", "legal") for each in group)
    subjects = [part for part in parts if part[0] in ("subject", "topic") and part[1][-1].sort not in _TIMES]
    if is_able and not is_passive and subjects and not any(role == "object" for role, _ in parts):
        subjects = [part for part in subjects if part[1][-1].sort == "player" or len(subjects) > 1][:1]
    subject = subjects[0] if subjects else None
    rest = sorted((part for part in parts if part is not subject), key=_rank)
    head = subject[1] if subject else []
    if head and head[-1].sort == "player":
        head = [*head[:-1], head[-1].like("who", head[-1].value)]
    predicate = _predicate(group, is_passive) or ([terms[-1].like("aux", "be")] if subject and rest else [])
    return [*head, *predicate, *(term for part in rest for term in _marked(*part))]


def _is_between_verbs(terms: list[Term], index: int) -> bool:
    """As in 発動はできる and 발동이 가능."""
    is_inside = 0 < index < len(terms) - 1 and terms[index].sort == "post"
    return is_inside and terms[index - 1].sort in ("verb", "method")


def _parts(terms: list[Term]) -> Iterator[tuple[str, list[Term]]]:
    part: list[Term] = []
    for index, term in enumerate(terms):
        following = terms[index + 1] if index + 1 < len(terms) else None
        if term.is_("post", "of"):
            part += [term.like("poss")] if part and part[-1].sort == "card" else []
        elif term.is_("post", "and"):
            part.append(term.like("join", "and"))
        elif term.sort == "post":
            yield from [(term.value, part)] if part else []
            part = []
        elif term.sort in ("past", "passive") and part and part[-1].sort == "verb":
            part[-1] = part[-1].like("verb", part[-1].value, PAST)
        else:
            part.append(term)
            if term.sort in _TIMES and following and following.sort not in (*_TIMES, "post"):
                yield "", part
                part = []
    if part:
        yield "", part


def _rank(part: tuple[str, list[Term]]) -> int:
    role, terms = part
    is_object = role in ("object", "", "subject", "topic") and terms[-1].sort not in _TIMES
    return 0 if is_object else 1


def _marked(role: str, terms: list[Term]) -> list[Term]:
    last = terms[-1]
    if last.sort in _TIMES or role in ("", "object", "subject", "topic"):
        return terms
    if last.sort == "zone":
        role = "from" if role == "from" else "in"
    return [terms[0].like("prep", role), *terms]


def _predicate(group: list[Term], is_passive: bool) -> list[Term]:
    is_past = any(each.sort == "past" for each in group)
    helpers = [each for sort in ("wh", "can", "not") for each in group if each.sort == sort][:3]
    helpers += [each.like("aux", "was" if is_past else "get") for each in group if each.sort == "passive"][:1]
    words = []
    for term in group:
        if term.is_("verb", "exist"):
            words += (
                []
                if any(each.sort == "verb" and each is not term for each in group)
                else [term.like("aux", "be")]
            )
        elif term.sort == "verb":
            words.append(term.like("verb", term.value, PAST if is_past or is_passive else ""))
        elif term.sort in ("method", "quality"):
            words.append(term)
        elif term.sort == "legal":
            words.insert(0, term)
    return [*helpers, *words]
