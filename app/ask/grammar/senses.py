"""Small words with several senses, settled by their neighbours. The first rule that applies decides."""

from app.ask.grammar.around import DECK_LEADS, NOUN_STARTS, NOUN_WORDS, Around
from app.ask.grammar.lexicon import BOUNDED, ING, PAST, THIRD, Term

Sense = list[Term] | None  # None: the rule does not apply
_METHODS = frozenset({"synchro", "xyz", "link", "fusion", "pendulum", "ritual", "normal"})
_PEOPLE = ("guy", "dude")
_ABILITIES = {
    "unaffected": ("unaffected",),
    "immune": ("unaffected",),
    "indestructible": ("effect_indestructible", "battle_indestructible"),
    "piercing": ("piercing",),
}
_DONE_TO_CARDS = (
    *("switch", "destroy", "banish", "tribute", "bounce", "target", "flip", "summon", "revive", "set"),
    *("equip", "steal", "shuffle", "send", "remove", "protect", "material", "discard", "work", "use"),
)
_CLAUSE_EDGES = ("", "stop", "join")


def small_word(here: Around) -> list[Term]:
    rules = (
        _deck_name,
        _that,
        _its,
        _her,
        _who,
        _person,
        _number,
        _noun_or_verb,
        _ability,
        _method,
        _go,
        _particle,
        _time,
    )
    return next((sense for rule in rules if (sense := rule(here)) is not None), [here.term])


def _noun_follows(here: Around) -> bool:
    return here.at(1).sort in (*NOUN_WORDS, "num", "ordinal", "turn", "phase", "window", "quality", "ability")


def _deck_name(here: Around) -> Sense:
    """ "The Tenpai player", "a Branded deck"."""
    term, after = here.term, here.at(1)
    if term.sort in ("unknown", "chatter", "archetype", "type") and after.is_("flag", "player"):
        return [term.like("player", "2")]
    if term.is_("det", "the", "a") and here.at(2).is_("flag", "player") and after.sort != "who":
        return []
    if _names_a_matchup(here.at(-1), term, after) or _names_a_matchup(term, after, here.at(2)):
        return []
    return [] if term.sort in ("unknown", "archetype") and after.word == "deck" else None


def _names_a_matchup(lead: Term, name: Term, following: Term) -> bool:
    return lead.word in DECK_LEADS and name.sort == "archetype" and following.sort in _CLAUSE_EDGES


def _that(here: Around) -> Sense:
    if here.term.sort != "that":
        return None
    term, before, after = here.term, here.at(-1), here.after
    is_an_attack = (
        after.is_("verb", "attack") and not after.form and here.at(2).sort in ("verb", "aux", "flag")
    )
    is_an_attack &= before.sort in ("aux", "prep", "verb") and not here.at(2).is_("flag", "directly")
    goes_on = _noun_follows(here) or after.is_("det", "another") or is_an_attack
    if before.sort in ("true", "say") or (before.sort == "flag" and before.value == "whether"):
        return [] if before.sort != "true" else [term.like("join", "that")]
    if goes_on and term.word != "which" and before.sort not in ("card", "noun"):
        return [term.like("det", "the")]
    is_relative = before.sort in NOUN_WORDS or (before.sort == "stop" and term.word == "which")
    if is_relative and after.sort in ("verb", "aux", "who", "player", "can"):
        return [term.like("join", "which")]
    return [term.like("det", "the") if goes_on else term.like("it", "that")]


def _its(here: Around) -> Sense:
    """The apostrophe of "it's" is seldom typed."""
    term, before, after = here.term, here.at(-1), here.at(1)
    if term.sort != "its":
        return None
    is_governed = before.sort in ("verb", "prep")
    is_owned = after.sort in ("aspect", "stat", "noun", "ordinal", "zone", "quality", "player") or (
        after.sort == "verb" and after.form not in (PAST, ING) and after.value != "set"
    )
    is_a_figure = after.sort == "stat" and here.at(2).sort == "num" and after.value in ("level", "rank")
    is_a_turn = after.sort == "player" and here.at(2).sort in ("turn", "phase", "window")
    is_owning = (is_owned and not is_a_figure and not is_a_turn) or here.at(2).sort == "aspect"
    is_owning |= (
        after.sort == "phase" and Around(here.terms, here.index + 1).words_before_effect() is not None
    )
    if is_governed or (is_owning and after.sort != "det"):
        return [term]
    return [term.like("it", "it"), term.like("aux", "be")]


def _her(here: Around) -> Sense:
    term, after = here.term, here.at(1)
    is_a_means = here.at(-1).is_("prep", "with") and here.at(-2).is_("verb", "search", "negate", "attack")
    if term.word == "own" and here.at(-1).card and here.at(-1).form:
        return []
    if term.word == "him" and (is_a_means or here.at(-1).is_("verb", *_DONE_TO_CARDS)):
        return [term.like("it", "it")]
    if not term.is_("whose", "her"):
        return None
    is_owning = (
        _noun_follows(here) or (after.sort == "verb" and not after.form) or here.at(2).sort == "aspect"
    )
    is_on_summon = after.is_("prep", "on") and here.at(2).sort == "verb" and not here.at(2).form
    if after.sort == "aspect" or is_on_summon or (after.is_("verb", "negate", "search") and not after.form):
        return [term.like("its")]
    return [term.like("whose", "2") if is_owning else term.like("it", "it")]


def _who(here: Around) -> Sense:
    """ "My guy who's in Attack Position"."""
    term = here.term
    if not (term.is_("wh", "who") and here.at(-1).sort in ("noun", "card") and term.word in ("who", "whos")):
        return None
    is_stative = term.word == "whos" or here.at(1).is_("aux", "be", "was", "have")
    if not is_stative or here.at(1).sort in ("turn", "verb"):
        return None
    return [term.like("join", "which"), *([term.like("aux", "be")] if term.word == "whos" else [])]


def _person(here: Around) -> Sense:
    """With no article, "dude" is the opponent. "He's" before a deed is "he has"."""
    term, before, after = here.term, here.at(-1), here.after
    if (
        term.word in _PEOPLE
        and before.sort in _CLAUSE_EDGES
        and after.sort in ("verb", "aux", "card", "want")
    ):
        return [term.like("player", "2")]
    is_described = before.sort in (*NOUN_STARTS, "stat", "position", "state") and before.sort != "it"
    if term.word == "guys" and not is_described and (before.sort != "verb" or after.sort in _CLAUSE_EDGES):
        return []
    is_short = term.is_("aux", "be") and term.word in ("hes", "shes")
    if is_short and after.is_("aux", "got"):
        return []
    has_an_object = any(each.sort in NOUN_STARTS for each in here.clause(1)[1:3])
    is_a_deed = after.sort == "verb" and after.form == PAST and here.at(2).sort != "prep"
    return [term.like("aux", "have")] if is_short and is_a_deed and has_an_object else None


def _number(here: Around) -> Sense:
    term, before, after = here.term, here.at(-1), here.at(1)
    is_after_a_foreword = before.sort in (
        "det",
        "ordinal",
        "whose",
        "position",
        "state",
        "tag",
        "attribute",
    ) or (before.sort == "verb" and here.at(-2).sort in ("det", "whose"))
    if term.is_("num", "1") and term.word == "one" and is_after_a_foreword:
        return [term] if _noun_follows(here) or before.value == "only" else [term.like("noun", "one")]
    if term.sort == "num" and before.sort == "shift":  # "Less than 2000" stands as the nearest such figure.
        return [term.like("num", str(max(int(term.value) + int(before.value), 0)), BOUNDED)]
    if term.is_("num", "2") and before.sort in ("legal", "want") and after.sort == "verb":
        return [term.like("prep", "to")]
    if term.sort == "num" and before.is_("tag", "link") and len(term.value) == 1:
        return [term.like("stat", "level"), term]
    if term.sort == "num" and here.at(1).word == "or" and _are_atk_and_def(term, here.at(2)):
        return [term, term.like("stat", "atk")]
    if term.word == "or" and _are_atk_and_def(before, after):
        return []
    if term.sort == "num" and before.word == "or" and _are_atk_and_def(here.at(-2), term):
        return [term, term.like("stat", "def")]
    if term.is_("ordinal", "1") and after.sort in (*_CLAUSE_EDGES, "who", "can"):
        return []
    return (
        []
        if term.is_("prep", "of") and before.sort == "num" and after.is_("stat", "atk", "def", "lp")
        else None
    )


def _are_atk_and_def(first: Term, second: Term) -> bool:
    """ "2800/2400"."""
    is_joined = first.sort == second.sort == "num" and second.start == first.end + 1
    return is_joined and all(int(each.value) % 50 == 0 for each in (first, second))


def _noun_or_verb(here: Around) -> Sense:
    term, before, after = here.term, here.at(-1), here.at(1)
    if (
        term.word == "summons"
        and before.sort == "num"
        and here.at(-2).sort in (*_CLAUSE_EDGES, "prep", "verb", "aux")
    ):
        return [term.like("aspect", "summon")]
    is_a_step = term.is_("verb", "search", "draw", "summon", "negate", "banish", "attack") and not term.form
    has_an_outcome = here.after.is_("verb", "resolve", "fizzle", "occur", "work", "go")
    if is_a_step and before.sort == "stop" and has_an_outcome:
        return [term.like("det", "the"), term]  # "search still goes through?"
    is_governed = before.is_("prep", "from", "without", "by") or before.is_("join", "after", "before")
    if term.word == "using" and (is_governed or before.is_("aux", "be", "was")):
        return [term.like("verb", "use", ING)]
    if (
        term.is_("stat", "atk")
        and before.sort in ("who", "can")
        and after.sort in (*NOUN_STARTS, "flag", "prep")
    ):
        return [term.like("verb", "attack")]
    if term.word == "out" and before.sort in ("card", "archetype") and after.sort in ("it", "card", "whose"):
        return [term.like("verb", "remove")]
    if term.is_("verb", "hit") and after.is_("flag", "struck"):
        return [term.like("aux", "get"), term.like("verb", "attack", PAST)]
    if term.is_("verb", "cause") and any(each.is_("noun", "token") for each in here.clause(1)[:3]):
        return [term.like("verb", "summon", term.form)]
    if (
        term.word == "fire"
        and before.sort in ("who", "can", "want")
        and after.sort in ("it", "card", "whose", "det")
    ):
        return [term.like("verb", "use")]
    if term.is_("flag", "struck"):
        return [term.like("flag", "directly")]
    is_of_no_zone = "zone" not in (before.sort, after.sort, here.at(-2).sort)
    return [term.like("legal", "live")] if term.word == "available" and is_of_no_zone else None


def _ability(here: Around) -> Sense:
    """ "An unaffected monster", "it has piercing"."""
    term, before, after = here.term, here.at(-1), here.at(1)
    is_before_its_noun = after.sort in ("noun", "position", "tag") and before.sort in (*NOUN_STARTS, "prep")
    if term.word in _ABILITIES and (
        is_before_its_noun or before.is_("aux", "have") or before.is_("prep", "with")
    ):
        return [term.like("ability", each) for each in _ABILITIES[term.word]]
    return None


def _method(here: Around) -> Sense:
    """ "I normal Aluber", "can I Synchro?"."""
    term, after = here.term, here.at(1)
    if term.sort != "tag" or term.value not in _METHODS:
        return None
    has_a_subject = here.before.sort in ("who", "can") or (here.before.sort == "player" and bool(term.form))
    has_a_subject |= here.at(-1).is_("prep", "to") and here.at(-2).sort == "legal"
    is_normal = (
        term.value == "normal" and here.before.sort in ("who", "player") and after.sort in ("card", "det")
    )
    is_normal |= term.value == "normal" and here.at(-1).sort in _CLAUSE_EDGES and _is_a_monster(after)
    is_a_verb = has_a_subject and (after.sort in ("card", "det") or not _noun_follows(here))
    if not (is_normal or is_a_verb):
        return None
    return [term.like("verb", "summon", THIRD if term.form else ""), term.like("method", term.value)]


def _is_a_monster(term: Term) -> bool:
    return term.card is not None and term.card.card.is_monster


def _go(here: Around) -> Sense:
    term, after = here.term, here.at(1)
    if not term.is_("verb", "go"):
        return None
    if after.sort == "verb" or (after.is_("prep", "to") and here.at(2).sort == "verb"):
        return []
    if after.sort == "card" and here.before.sort in ("who", "player"):
        return [term.like("verb", "use", term.form)]
    if after.sort in ("prep", "flag"):
        return None
    return [term.like("verb", "leave" if term.form == PAST else "resolve")]


def _particle(here: Around) -> Sense:
    term, before, after = here.term, here.at(-1), here.at(1)
    if term.is_("prep", "of") and after.sort == "zone" and before.sort == "verb":
        return [term.like("prep", "from")]
    if term.word == "also" and (before.sort in ("aux", "can") or after.sort not in NOUN_STARTS):
        return None if before.sort in _CLAUSE_EDGES else []
    if term.sort == "shift":
        return []
    if term.is_("prep", "to") and term.word == "a" and before.sort in _CLAUSE_EDGES:
        return []
    return [] if term.word in ("through", "thru") and after.sort not in NOUN_STARTS else None


def _time(here: Around) -> Sense:
    term, before, after = here.term, here.at(-1), here.at(1)
    if term.is_("when", "last_turn") and before.sort in ("whose", "player") and here.at(-2).sort == "prep":
        return [term.like("rel", "last"), term.like("turn")]
    if term.word == "next turn" and before.sort in ("whose", "player") and here.at(-2).sort == "prep":
        return [term.like("rel", "next"), term.like("turn")]
    if term.word == "say" and before.sort not in _CLAUSE_EDGES:
        return [term.like("say")]
    if term.is_("rel", "last") and after.sort == "verb" and after.form == PAST:
        return []  # "it last used its effect on my turn"
    if term.word == "once" and after.sort not in ("who", "card", "whose", "it", "det", "player"):
        return [term.like("flag", "once")]
    if term.is_("prep", "as") and after.sort in ("who", "player") and here.at(2).sort == "verb":
        return [term.like("join", "when")]
    is_a_gerund = after.word in ("being", "getting", "having")
    if (
        term.is_("join", "after", "before")
        and after.sort in (*_CLAUSE_EDGES, "can", "aux")
        and not is_a_gerund
    ):
        return [term.like("when", "later" if term.value == "after" else "earlier")]
    return None
