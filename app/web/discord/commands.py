"""The slash commands, as Discord registers them."""

from typing import Any

from app.cards.search import MAX_QUERY_LENGTH as MAX_NAME_LENGTH
from app.contract.limits import MAX_QUERY_LENGTH
from app.engine.situation import RuleSet
from app.wording.language import N_, _, use_language

RULING, QUESTION = "ruling", "question"
CARD, NAME = "card", "name"
RULES = "rules"

_LOCALES = ("es-ES", "es-419", "pt-BR", "ja", "ko")
_TEXT = 3
_FOR_SERVERS_AND_USERS = [0, 1]
_IN_SERVERS_AND_ALL_DIRECT_MESSAGES = [0, 1, 2]


def commands() -> list[dict[str, Any]]:
    question = _option(
        QUESTION, N_("Your question, with the cards' names"), required=True, max_length=MAX_QUERY_LENGTH
    )
    name = _option(NAME, N_("The card's name"), required=True, autocomplete=True, max_length=MAX_NAME_LENGTH)
    return [
        _command(RULING, N_("Ask a Yu-Gi-Oh! rules question"), question),
        _command(CARD, N_("Read a card, and when it can be activated"), name),
    ]


def _command(name: str, description: str, option: dict[str, Any]) -> dict[str, Any]:
    choices = [{"name": rules.upper(), "value": rules.value} for rules in RuleSet]
    return {
        **_described(name, description),
        "type": 1,
        "options": [option, _option(RULES, N_("Rules"), choices=choices)],
        "integration_types": _FOR_SERVERS_AND_USERS,
        "contexts": _IN_SERVERS_AND_ALL_DIRECT_MESSAGES,
    }


def _option(name: str, description: str, **more: object) -> dict[str, Any]:
    return {**_described(name, description), "type": _TEXT, **more}


def _described(name: str, description: str) -> dict[str, Any]:
    translations = {}
    for locale in _LOCALES:
        with use_language(locale):
            translations[locale] = _(description)
    return {"name": name, "description": description, "description_localizations": translations}
