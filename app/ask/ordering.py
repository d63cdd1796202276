"""The order of a chain that a question tells link by link."""

import re

from app.ask.question import Part, Question
from app.ask.roles import CARD, DESCRIBED, Roles
from app.ask.staging.abilities import can_target

# In each, the first card is used on, or in answer to, the second.
_ANSWERS = (
    rf"(?:i|opp) {DESCRIBED}([A-H]) {CARD}",
    rf"([A-H]) done {CARD}",
    rf"chain {CARD} (?:to|on|onto) {CARD}",
    rf"{CARD} (?:is )?chain to {CARD}",
)


def told_chain(roles: Roles, parts: list[Part]) -> list[Part] | None:
    """From link 1 up, if the wording places every one of these cards."""
    numbered = roles.numbered_links()
    if sorted(numbered) == list(range(1, len(parts) + 1)) and set(numbered.values()) == set(parts):
        return [numbered[number] for number in sorted(numbered)]
    pairs = _answers(roles)
    if not pairs or numbered:
        return None
    chain = [pairs[0][1], pairs[0][0]]
    for later, earlier in pairs[1:]:
        chain += [later] if earlier is chain[-1] and later not in chain else []
    # A card that is just said to be chained goes on top.
    chain += dict.fromkeys(part for part in roles.each(rf"(?:i|opp) chain {CARD}") if part not in chain)
    return chain if set(chain) == set(parts) and len(chain) == len(parts) else None


def _answers(roles: Roles) -> list[tuple[Part, Part]]:
    """In the order told."""
    found = (match for wording in _ANSWERS for match in re.finditer(rf"\b{wording}", roles.outline))
    in_order = sorted(found, key=lambda match: match.start())
    return [(roles.parts[each[1]], roles.parts[each[2]]) for each in in_order if each[1] != each[2]]


def used_in_order(question: Question, roles: Roles, parts: list[Part]) -> list[Part]:
    """Those of the parts that are activated, leaving out mere targets, from link 1 up."""
    numbered = {n: part for n, part in sorted(roles.numbered_links().items()) if part in parts}
    aims = [part.aimed_at for part in parts if can_target(part.known)]
    told = [
        part for part in parts if part not in numbered.values() and (part not in aims or _acts(part, roles))
    ]
    if len(told) == 2 and (
        earlier := roles.first(rf"chain[^,]*? to {CARD}", rf"[A-H] done {CARD}", among=told)
    ):
        told.sort(key=lambda part: part is not earlier)
    if numbered and min(numbered) > 1:
        question.first_link_unnamed = not told
        return [*told, *numbered.values()]
    return [*numbered.values(), *told]


def _acts(part: Part, roles: Roles) -> bool:
    return part in roles.each(rf"(?:use|used|chain|flip) {CARD}")
