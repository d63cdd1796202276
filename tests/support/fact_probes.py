"""Ways to watch what the engine makes of one fact. Each probe gives a value that can be compared."""

from functools import cache

import msgspec
from msgspec.structs import replace

from app.cards.model import Tag
from app.effects.action import Action, Body, Join, Modifier
from app.effects.condition import Clause
from app.effects.effect import (
    Effect,
    EffectKind,
    Exemption,
    KnownCard,
    Limit,
    Option,
    Procedure,
    Reading,
    TurnCount,
    Unread,
)
from app.effects.happening import Happening
from app.effects.lasting import Lasting
from app.effects.mention import Mention
from app.effects.response import Deed, Response
from app.effects.selection import (
    Amount,
    Bound,
    CardFilter,
    Likeness,
    Past,
    Selection,
    Tie,
)
from app.effects.span import Span
from app.effects.terms import EVERYWHERE, Moment, Party, Position, SummonMethod, Zone
from app.effects.trigger import Timing, Trigger
from app.effects.verb import Verb
from app.engine.activation.feasibility import Demands, try_out
from app.engine.answering import responses
from app.engine.continuous import in_force
from app.engine.duel.records import Link
from app.engine.effort import Effort
from app.engine.judge import judge
from app.engine.queries import conditions, matching, occurrences
from app.engine.report import board
from app.engine.resolving import steps
from app.engine.resolving.performance import Performance
from app.engine.situation import Choice, ImpossibleSituation
from app.engine.turn import events
from app.engine.turn.initial_state import initial_state
from app.reader.nouns.antecedents import PREVIOUS
from tests.support.built import MONSTERS, TARGET, doing, having
from tests.support.duel import RESOLVE, activate, at, monster, situation, trap
from tests.support.fact_samples import (
    BOOST,
    BURN,
    DESTROY,
    HELD,
    ITSELF,
    NOBODY,
    PAY,
    QUICK,
    REVIVE,
    SUMMONED,
    THEIRS,
    every,
    only,
    yours,
)

PLAIN, DRAGON = monster(), monster(name="Wyrm", monster_type="Dragon", attribute="DARK", atk=2000, level=5)
WEAK, FLIP = monster(name="Weak", atk=400, defense=400), monster("FLIP: Draw 1 card.", "flip", name="Flip")
END_TURN = {"do": "end_turn"}


def reading(card, **fields):
    return KnownCard(card.card, Reading(**fields))


def attack(attacker, target=None):
    return {"do": "attack", "attacker": attacker, "target": target}


def play(card, **more):
    return [activate(card, **more), RESOLVE]


_TWO = (Selection(CardFilter(), 2, 2),)
_FUSED = reading(
    monster("", "fusion", name="Fused"),
    procedures=(Procedure(SummonMethod.FUSION, only(Zone.EXTRA), materials=_TWO),),
)
_ONLY_BY_MASK = Modifier(
    Lasting.SUMMONED_ONLY_BY, against=CardFilter(names=only("Mask")), deeds=(Deed(Verb.SPECIAL_SUMMON),)
)
_NOMI = reading(monster(name="Nomi 7: Deep"), permissions=(_ONLY_BY_MASK,), mentions=only("Test"))
_NO_SPELLS = Modifier(
    Lasting.CANNOT_ACTIVATE,
    party=Party.OPPONENT,
    activations=Response(card=CardFilter(zones=only(Zone.FIELD))),
)
_EVENTFUL = doing(
    DESTROY,
    BURN,
    Action(Verb.DRAW, amount=Amount(2)),
    Action(Verb.CHANGE_POSITION, every(yours(Zone.MONSTER, names=only("Weak")))),
    targets=True,
)


@cache
def busy_state():
    """A chain is open during an attack, after a turn in which much has happened."""
    cards = {
        "x": at(PLAIN, "1", counters={"spell": 2}, column=1, type="Dragon", summoned="tribute"),
        "dragon": at(DRAGON, "2", materials=2, atk=2500, column=1),
        "weak": at(WEAK, "1", column=2),
        "victim": at(PLAIN, "2"),
        "flip": at(FLIP, "2", position="set", column=2),
        "ban": at(having(_NO_SPELLS), "2", column=3),
        "worn": at(PLAIN, "1", "spell_trap", equipped_to="x"),
        "comer": at(PLAIN, "1", "hand"),
        "first": at(_EVENTFUL, "1", "hand"),
        "second": at(
            doing(DESTROY, BURN, replace(REVIVE, method=SummonMethod.FUSION), targets=True), "2", "spell_trap"
        ),
        "h1": at(PLAIN, "1", "hand"),
        "h2": at(PLAIN, "1", "hand"),
        "dead": at(DRAGON, "1", "graveyard"),
        "under": at(PLAIN, "2", "none", attached_to="dragon"),
        "nomi": at(_NOMI, "1", "deck"),
        "rank": at(
            monster("", "xyz", "pendulum", name="Rank", level=None, rank=4, scale=1), "2", "graveyard"
        ),
        "link": at(monster("", "link", name="Link", level=None, link_arrows=("left",)), "2", "graveyard"),
        "fused": at(_FUSED, "1", "extra"),
    }
    played = [
        {"do": "summon", "card": "comer", "how": "normal"},
        *play("first", targets=["victim"]),
        attack("x", "dragon"),
        activate("second", targets=["x"]),
    ]
    given = situation(cards, events=played, history="complete", lp={"1": 5000})
    state = events.fold(initial_state(given, Effort(10**9)), given).state
    drawn = {key: card for key, card in state.cards.items() if card.known}
    return replace(state, cards=drawn, doubts=(), duel=replace(state.duel, complete_zones=frozenset(Zone)))


def standpoint():
    state = busy_state()
    return in_force.standpoint(state, state.cards["x"])


def found(cards):
    result = matching.find(cards, standpoint())
    return [card.id for card in result.sure], [card.id for card in result.maybe], result.open


def _anywhere(**fields):
    return found(CardFilter(zones=EVERYWHERE, **fields))


def _met(trigger):
    fitting = (each for each in busy_state().history if trigger.happening in each.happenings)
    return [occurrences.fits(trigger, each, standpoint()) for each in fitting]


def _described(response):
    links = [use.link for use in busy_state().uses]
    links += [replace(links[-1], card_activation=False)]
    return [responses.describes(response, link, standpoint()) for link in links]


_ONE_MONSTER = (Selection(MONSTERS),)


def _performed(*actions, choices=(), aimed=("dragon",), wanted=_ONE_MONSTER):
    state = busy_state()
    card, targets = state.cards["x"], tuple(state.cards[each] for each in aimed)
    link = Link.unchained(card, card, replace(QUICK, targets=wanted, actions=actions), "1")
    link = replace(link, number=2, targets=targets)
    checks = try_out(Demands(actions=actions), link, standpoint())
    run = Performance(replace(state, chain=(*state.chain, link)), link, choices=choices)
    done = steps.perform(run, actions)
    after = run.state
    moved = [board.entry(after, it) for it in after.cards.values() if it is not state.cards.get(it.id)]
    return (
        [check.finding.truth for check in checks],
        done,
        moved,
        after.lp,
        run.open,
        run.choices,
        after.beat,
        [it.due for it in after.delayed],
        len(after.lingering),
        len(after.doubts),
        after.chain[0].effect.actions,
        [(it.happenings, it.method) for it in after.waiting],
        [it.buried for it in after.cards.values()],
        [it.zone is Zone.SPELL_TRAP and in_force.sheet_of(after).look(after.cards[it.id]) for it in moved],
    )


# Whole rulings, with the card under test as "x".
def _ruled(card, others, played, zone="monster", **fields):
    cards = {"x": at(card, "1", zone, **fields.pop("placed", {})), **others}
    try:
        return msgspec.json.encode(judge(situation(cards, events=played, **fields)))
    except ImpossibleSituation as fault:  # a monster has gone that the scene goes on to use
        return fault.field


def _theirs(*actions, **more):
    return at(doing(*actions, **more), "2", "spell_trap")


def _ours(*actions, **more):
    return at(doing(*actions, **more), "1", "spell_trap")


TRAP = reading(trap(""), effects=(replace(QUICK, kind=EffectKind.ACTIVATION, zones=frozenset()),))
_NEGATOR = _theirs(Action(Verb.NEGATE_ACTIVATION), responses=(Response(),))
_VETO = _theirs(Action(Verb.NEGATE_SUMMON), triggers=(Trigger(Happening.WOULD_BE_SUMMONED),))
_SYNCHRO = Procedure(SummonMethod.LINK, only(Zone.EXTRA), materials=_TWO)
_LINK = reading(monster("", "link", name="Link", link_arrows=("left", "right")), procedures=(_SYNCHRO,))
_GAIN = replace(BURN, verb=Verb.GAIN_LP)
_SUMMON_IT = {"do": "summon", "card": "h", "how": "normal"}
_AT_X = {"targets": ["x"]}
_BIG = monster(name="Big", level=8)
_PLAGUE = Modifier(
    Lasting.RECURRING,
    triggers=(Trigger(Happening.EFFECT_DAMAGE),),
    steps=(Action(Verb.DESTROY, every(THEIRS)),),
)
SCENES = [
    (
        {"s": _theirs(Action(Verb.BANISH, TARGET), targets=True), "y": at(PLAIN, "1")},
        play("s", targets=["y"]),
        {},
    ),
    (
        {"w": at(WEAK, "2"), "v": at(WEAK, "2"), "y": at(PLAIN, "1")},
        [attack("x", "w"), attack("x", "v"), attack("y")],
        {},
    ),
    (
        {"d": at(DRAGON, "2"), "y": at(PLAIN, "1"), "h": at(PLAIN, "1", "hand")},
        [attack("x", "d"), attack("y", "d"), END_TURN],
        {},
    ),
    (
        {"w": at(WEAK, "2", position="defense"), "y": at(PLAIN, "1", position="defense")},
        [attack("x", "w"), attack("y")],
        {},
    ),
    (
        {"w": at(monster(defense=300), "2"), "v": at(DRAGON, "2")},
        [attack("x")],
        {"placed": {"position": "defense"}},
    ),
    (
        {"s": _theirs(BURN), "t": _theirs(BURN), "g": _theirs(_GAIN), "u": _theirs(_GAIN)},
        [*play("s"), *play("t"), *play("g"), *play("u")],
        {"history": "complete"},
    ),
    (
        {
            "s": _theirs(DESTROY, targets=True),
            "t": _theirs(DESTROY, targets=True),
            "y": at(PLAIN, "1"),
            "z": at(PLAIN, "1"),
            "h": at(PLAIN, "1", "hand"),
            "i": at(PLAIN, "1", "hand"),
            "a": _theirs(Action(Verb.DRAW, party=Party.OPPONENT)),
        },
        [*play("s", targets=["y"]), *play("t", targets=["z"]), *play("a")],
        {},
    ),
    (
        {
            "h": at(PLAIN, "1", "hand"),
            "b": at(_BIG, "1", "hand"),
            "t": at(TRAP, "1", "hand"),
            "l": at(_LINK, "1", "extra"),
            "y": at(DRAGON, "1"),
            "s": at(TRAP, "1", "spell_trap", set_this_turn=True),
        },
        [],
        {},
    ),
    (
        {
            "h": at(PLAIN, "1", "hand"),
            "i": at(PLAIN, "1", "hand"),
            "j": at(PLAIN, "1", "hand"),
            "b": at(_BIG, "1", "hand"),
            "s": _theirs(BURN),
        },
        [
            _SUMMON_IT,
            activate("s"),
            RESOLVE,
            {**_SUMMON_IT, "card": "i"},
            {**_SUMMON_IT, "card": "j"},
            {"do": "position", "card": "x", "position": "defense"},
        ],
        {"history": "complete"},
    ),
    ({"h": at(PLAIN, "1", "hand"), "v": _VETO}, [{**_SUMMON_IT, "attempt": True}], {}),
    ({"s": _ours(BURN), "n": _NEGATOR}, [activate("s"), activate("n"), RESOLVE], {}),
    (
        {"b": at(_BIG, "1", "hand"), **{f"h{n}": at(PLAIN, "1", "hand") for n in range(3)}},
        [{**_SUMMON_IT, "card": "b"}, END_TURN],
        {},
    ),
    ({"g": at(having(BOOST), "2")}, [], {}),
    ({it: at(TRAP, "1", "hand") for it in "tu"}, play("t"), {}),
    ({it: at(TRAP, "1", "spell_trap", set_this_turn=True) for it in "tu"}, play("t"), {}),
    ({"d": at(having(_PLAGUE), "2"), "s": _theirs(BURN)}, play("s"), {}),
    ({"w": at(WEAK, "2", atk=1)}, [attack("x", "w")], {"placed": {"position": "defense", "def": 50}}),
    ({"s": _ours(Action(Verb.DESTROY, every(replace(MONSTERS, types=only("Fiend")))))}, play("s"), {}),
    (
        {"s": _theirs(DESTROY, targets=True), "y": at(PLAIN, "1"), "a": _ours(Action(Verb.DRAW))},
        [*play("s", targets=["y"]), *play("a")],
        {},
    ),
]


def in_scene(card, scene, zone="monster"):
    others, played, fields = scene
    return _ruled(card, others, played, zone, **fields)


def _with_effect(effect, others=None, played=(), **fields):
    card = reading(PLAIN, effects=(effect,))
    return _ruled(card, {"m": at(DRAGON, "2"), **(others or {})}, list(played), **fields)


_TWICE = [*play("x", effect="1"), activate("x", effect="1")]
_KILLER = {"k": _theirs(DESTROY, replace(BURN, join=Join.THEN), targets=True)}
_EFFECT_PROBES = [
    _with_effect,
    lambda it: _with_effect(it, played=[attack("x", "m")]),
    lambda it: _with_effect(it, played=_TWICE if it.label == "1" and it.activates else []),
    lambda it: _with_effect(it, _KILLER, [activate("x"), activate("k", **_AT_X), RESOLVE]),
    lambda it: _with_effect(it, _KILLER, play("k", targets=["m"])),
    lambda it: _ruled(
        reading(trap("", "continuous"), effects=(it,)),
        {},
        [END_TURN],
        "spell_trap",
        turn=2,
        placed={"position": "face_up", "activated_turn": 2},
    ),
    lambda it: msgspec.json.encode(
        judge(situation({"x": at(reading(PLAIN, effects=(it,)), "1A")}, format="tag"))
    ),
]


def _limited(limit):
    first = replace(QUICK, limits=(limit,), options=(Option(actions=(PAY,)), Option(actions=(PAY,))))
    card = reading(PLAIN, effects=(first, replace(QUICK, label="2")))
    one, other = {"effect": "1", "choice": 1}, {"effect": "2"}
    runs = (
        play("x", **one),
        play("y", **one),
        play("x", **other),
        [*play("x", **one), END_TURN],
        [activate("x", **one), activate("n"), RESOLVE],
    )
    return [_ruled(card, {"y": at(card, "1"), "n": _NEGATOR}, each) for each in runs]


def _summoning(whole):
    card, others = KnownCard(PLAIN.card, whole), {"s": _ours(Action(Verb.SPECIAL_SUMMON, HELD))}
    seekers = (CardFilter(archetypes=only("Test", "Dragon")), CardFilter(mentions=only("Dragon")))
    others |= {
        f"t{n}": _ours(Action(Verb.DISCARD, Selection(replace(it, zones=only(Zone.HAND)))))
        for n, it in enumerate(seekers)
    }
    others |= {"u": _ours(Action(Verb.DISCARD, Selection(yours(Zone.HAND, archetypes=only("Dragon")))))}
    summon = {"do": "summon", "card": "x", "how": "special"}
    twice = [summon, {**summon, "card": "y"}]
    return _ruled(card, others, [], "hand"), _ruled(card, {"y": at(card, "1", "hand")}, twice, "hand")


def _as(field, base=QUICK, one=False):
    """The effect probes, for a fact that stands in that field of an effect."""
    return [
        lambda fact, probe=probe: probe(replace(base, **{field: fact if one else (fact,)}))
        for probe in _EFFECT_PROBES
    ]


_TRIGGERED = replace(QUICK, kind=EffectKind.TRIGGER, spell_speed=1)
_OUTLINED = replace(_TRIGGERED, triggers=(Trigger(Happening.DESTROYED), replace(SUMMONED, span=Span(0, 4))))
_ANSWERS = (Choice(position=Position.DEFENSE), Choice(declares="Dragon"), Choice(option=1))
_FAILS = Action(Verb.DESTROY, Selection(NOBODY))
_AIMS = replace(QUICK, actions=(DESTROY,))
PROBES = {
    CardFilter: [found],
    Bound: [lambda it: _anywhere(bounds=(it,))],
    Likeness: [lambda it: _anywhere(likenesses=(it,))],
    Tie: [lambda it: _anywhere(ties=(it,))],
    Past: [lambda it: _anywhere(history=(it,))],
    Amount: [
        lambda it: matching.value_of(it, standpoint()),
        lambda it: _performed(DESTROY, replace(BURN, amount=it)),
    ],
    Clause: [lambda it: conditions.holds(it, standpoint())],
    Moment: [lambda it: busy_state().deadline(it, "1")],
    Trigger: [_met, lambda it: _EFFECT_PROBES[4](replace(_TRIGGERED, triggers=(it,)))],
    Response: [_described],
    Deed: [lambda it: _described(Response(includes=(it,)))],
    Body: [
        lambda it: _ruled(
            doing(Action(Verb.SPECIAL_SUMMON, ITSELF, body=it)),
            {
                "s": _theirs(
                    Action(
                        Verb.DESTROY,
                        every(
                            CardFilter(
                                any_of=(
                                    CardFilter(kinds=only("spell"), zones=only(Zone.MONSTER)),
                                    CardFilter(tags=only(Tag.TUNER)),
                                )
                            )
                        ),
                    )
                )
            },
            play("x"),
            "hand",
        ),
        lambda it: _performed(
            Action(Verb.SPECIAL_SUMMON, Selection(CardFilter(tags=only(Tag.TOKEN))), body=it)
        ),
    ],
    Selection: [
        lambda it: _performed(Action(Verb.BANISH, it)),
        lambda it: _performed(DESTROY, Action(Verb.BANISH, it)),
        lambda it: _performed(Action(Verb.BANISH, it), choices=(Choice(cards=("h1", "h2")),)),
        lambda it: _performed(
            Action(Verb.BANISH, it), aimed=("dragon", "x"), wanted=(Selection(NOBODY), Selection(NOBODY))
        ),
        lambda it: _with_effect(replace(_AIMS, targets=(it,)), played=[activate("x", targets=["m", "x"])]),
    ],
    Action: [
        _performed,
        lambda it: _performed(it, BURN, choices=_ANSWERS),
        lambda it: _performed(DESTROY, it, Action(Verb.BANISH, Selection(PREVIOUS))),
        lambda it: _performed(_FAILS, Action(Verb.EITHER, alternatives=(it,))),
        lambda it: _with_effect(
            replace(QUICK, costs=(it,)),
            played=[activate("x", cost=[{"do": "lp", "team": "1", "change": -450}])],
        ),
        lambda it: _described(Response(includes=(Deed(it.verb),))) and _included(it),
    ],
    Timing: _as("timing", one=True),
    Option: [
        *_as("options"),
        lambda it: _with_effect(replace(QUICK, options=(it,)), played=[attack("x", "m"), activate("x")]),
    ],
    Limit: [_limited],
    TurnCount: _as("turn_count", one=True)[5:6],
    Exemption: _as("exemption", one=True)[1:2],
    Mention: _as("mentions")[6:],
    Unread: [*_as("unread"), *_as("unread", _OUTLINED)[::4]],
    Effect: _EFFECT_PROBES,
    Procedure: [lambda it: _summoning(Reading(procedures=(it,)))],
    Reading: [_summoning, lambda it: in_scene(KnownCard(PLAIN.card, it), SCENES[10])],
}


def _included(action):
    link = busy_state().chain[0]
    link = replace(link, effect=replace(link.effect, actions=(action,)))
    return responses.describes(Response(includes=(Deed(action.verb),)), link, standpoint())
