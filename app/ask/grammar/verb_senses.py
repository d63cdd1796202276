"""Which words are verbs: a card's name may be one, and "have" may only help another."""

from app.ask.grammar.around import NOUN_STARTS, NOUN_WORDS, Around
from app.ask.grammar.lexicon import ING, PAST, THIRD, Term
from app.ask.grammar.persons import HOLDER, HOLDERS_OPPONENT
from app.ask.grammar.phrases import ACTS
from app.ask.grammar.phrasing.aspects import names_an_effect
from app.ask.staging.hints import activated, performs
from app.ask.story import Act

_LENT = (Act.DESTROY, Act.FLIP, Act.BANISH, Act.BOUNCE, Act.STEAL, Act.SUMMON, Act.SEND, Act.SEARCH, Act.DRAW)
_CARD_FORMS = {"ed": PAST, "able": PAST, "ing": ING, "s": THIRD}
_BEFORE_AN_OWNER = ("aux", "can", "prep", "verb", "card")  # the name is then no subject of an "is"


def card_as_verb(here: Around) -> list[Term]:
    """ "I ash his search", "it got veilered": the card is used, on whatever follows."""
    term, before, after = here.term, here.before, here.at(1)
    if term.sort != "card":
        return [term]
    if deed := _deed_of_another_card(here):
        return [term.like("verb", deed, PAST if term.form == "ed" else "")]
    plain = Term("card", "", "", term.start, term.end, card=term.card)
    if after.sort == "poss":
        return [plain]
    if term.form == "'s" and not (
        before.sort == "who" and after.sort in (*NOUN_STARTS, "who", "stop", "join")
    ):
        is_owning = after.sort in (*NOUN_WORDS, "ordinal", "prep", "quality", "num") or (
            after.sort == "verb" and after.form not in (PAST, ING)
        )
        is_owning |= after.is_("player", HOLDER, HOLDERS_OPPONENT)
        is_owning &= after.sort != "position" and not after.is_("prep", "in")
        is_owning |= here.at(-1).sort in _BEFORE_AN_OWNER and after.sort not in ("", "stop", "join")
        return [plain, term.like("poss") if is_owning else term.like("aux", "be")]
    has_object = after.sort in NOUN_STARTS - {"aspect", "stat"} or after.word in ("me", "him", "us")
    if term.form not in ("ed", "ing", "able") and not _is_in_a_verbs_place(here, has_object):
        is_owning = (
            _owns_an_effect(here) if term.form else before.is_("aux", "be") and _is_before_its_deed(here)
        )
        return [plain, term.like("poss")] if is_owning else [plain]
    ability = [term.like("can")] if term.form == "able" else []
    is_cut_short = before.is_("aux", "have") and term.form == "ing"
    verb = term.like("verb", "use", _CARD_FORMS.get(term.form, "") if not is_cut_short else "")
    verb.word = "card"
    return [*ability, verb, plain, *([term.like("prep", "on")] if has_object else [])]


def _deed_of_another_card(here: Around) -> Act | None:
    """A well-known Spell lends its name to what a monster does: "its End Phase Raigeki effect"."""
    known, before, after = here.term.card, here.at(-1), here.at(1)
    monsters = (each for each in here.terms[: here.index] if each.card and each.card.card.is_monster)
    is_owned = before.sort in ("phase", "its", "poss") or before.form == "'s"
    is_an_effect = is_owned and after.is_("aspect", "effect")
    is_an_effect |= before.sort == "card" and after.word == "everything"
    is_an_effect |= before.sort == "card" and here.term.form == "ed" and after.sort in ("det", "whose")
    is_a_purpose = before.is_("prep", "to") and here.at(-2).sort == "card" and after.sort in ("det", "whose")
    if known is None or known.card.is_monster or not (is_an_effect or is_a_purpose):
        return None
    doers = [effect for each in monsters if each.card for effect in activated(each.card)]
    deeds = (act for act in _LENT if any(performs(each, act) for each in activated(known)))
    return next((act for act in deeds if any(performs(each, act) for each in doers)), None)


def _owns_an_effect(here: Around) -> bool:
    """With no apostrophe: "does Omegas GY effect target?"."""
    after, is_governed = here.at(1), here.at(-1).sort in _BEFORE_AN_OWNER
    is_an_effect = after.sort in ("zone", "phase") or (after.sort == "verb" and not after.form)
    return (
        after.sort == "aspect"
        or _is_before_its_deed(here)
        or (is_governed and is_an_effect and here.words_before_effect() is not None)
    )


def _is_before_its_deed(here: Around) -> bool:
    """In "does Fenrirs search start a chain?", something more is said of the search."""
    after, rest, known = here.at(1), here.clause(1)[1:], here.term.card
    if known is None or not names_an_effect(after):
        return False
    is_said_of = any(each.sort in ("quality", "that") or each.is_("aspect", "cost") for each in rest)
    is_said_of |= any(each.sort in ("verb", "aux") for each in rest[:1])
    return is_said_of and any(performs(each, ACTS[after.value]) for each in known.reading.effects)


def _is_in_a_verbs_place(here: Around, has_object: bool) -> bool:
    before, after = here.before, here.at(1)
    earlier = here.clause(-1)
    opener = here.at(here.offset_past_adverbs(-1, here.offset_past_adverbs(-1)))
    if before.sort == "who":
        return opener.sort not in ("prep", "verb") and not opener.is_("aux", "be", "was")
    if here.at(-1).sort == "want" or (before.sort in ("can", "must") and opener.sort in ("who", "player")):
        return True
    if before.is_("prep", "to") and opener.sort == "legal":
        return True
    has_verb = any(each.sort == "verb" for each in earlier)
    if before.sort == "player" and not has_verb and opener.sort != "prep":
        is_last_verb = all(each.sort not in ("verb", "aux", "legal") for each in here.clause(1))
        return has_object or here.term.form == "s" or (opener.sort == "can" and is_last_verb)
    is_opening = not earlier or before.sort == "link"
    if (
        not earlier
        and here.at(-1).is_("join", "and")
        and after.is_("det", "the")
        and here.at(2).is_("det", "another")
    ):
        return True
    return is_opening and after.sort in ("it", "whose") and here.at(2).sort not in ("turn", "phase")


def helping_verb(here: Around) -> list[Term]:
    """ "Have", "get" and "do" are verbs in their own right where no other follows."""
    term, after = here.term, here.after
    if term.is_("verb", "declare") and any(each.is_("aspect", "attack") for each in here.clause(1)[:2]):
        return [term.like("verb", "use", term.form)]
    if term.sort != "aux" or term.value not in ("have", "get", "got", "do"):
        return [term]
    following = here.at(here.offset_past_adverbs(1) + 1)
    is_participle = after.sort == "verb" and (after.form == PAST or after.value in ("set", "hit"))
    if is_participle and following.sort == "method":
        following = here.at(here.offset_past_adverbs(1) + 2)
    is_adjective = is_participle and after.value == "set" and following.sort in NOUN_WORDS - {"zone"}
    if term.value == "do":
        return (
            [term.like("verb", "damage")]
            if after.sort in ("stat", "cause", "num") and here.before.sort
            else [term]
        )
    if (is_participle and not is_adjective) or after.sort in ("aux", "can") or after.is_("state", "applying"):
        return [term]
    if term.value == "have":
        rest = here.clause(1)
        is_inverted = not here.clause(-1) and any(each.word == "been" for each in rest)
        return [term] if is_inverted else [term.like("verb", "have")]
    return [term.like("verb", "get", PAST if term.value == "got" else "")]
