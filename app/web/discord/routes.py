"""`POST /discord`: the interactions endpoint."""

import time

import msgspec
from anyio import CapacityLimiter, move_on_after, to_thread
from fastapi import APIRouter, HTTPException, Request, Response
from msgspec.structs import replace

from app.contract.limits import MAX_QUERY_LENGTH
from app.contract.tidy import read_choice
from app.engine.situation import ImpossibleSituation, RuleSet
from app.web.api.describing import Problem, json_reply
from app.web.dependencies import Config, catalog_of, preferred_rules
from app.web.discord import commands
from app.web.discord.answers import answer_to, question_url
from app.web.discord.asked import Asked, pressed
from app.web.discord.interaction import Details, Interaction, Kind
from app.web.discord.messages import Message, clipped, escaped, full_answer_link, private_message
from app.wording.cards import card_name
from app.wording.grammar import say
from app.wording.language import _, use_language

router = APIRouter()

SIGNATURE_LIFETIME_SECONDS = 300
SECONDS_TO_ANSWER = 2.4  # Discord gives up after 3.
_PONG, _MESSAGE, _CHOICES = 1, 4, 8
_MOST_CHOICES, _CHOICE_LIMIT = 25, 100
_ANSWERING = CapacityLimiter(4)


@router.post("/discord")
async def interact(request: Request, settings: Config) -> Response:
    if settings.discord_public_key is None:
        raise HTTPException(404)
    body = await request.body()
    if not _is_signed(request, body, settings.discord_public_key):
        return json_reply(Problem("The signature is missing, wrong or too old."), 401)
    try:
        interaction = msgspec.json.decode(body, type=Interaction)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        return json_reply(Problem(f"This is not an interaction: {error}."), 400)
    if interaction.type == Kind.PING:
        return json_reply({"type": _PONG})
    details = interaction.data or Details()
    with use_language(interaction.locale):
        if interaction.type == Kind.AUTOCOMPLETE:
            return json_reply({"type": _CHOICES, "data": {"choices": _cards_like(request, details)}})
        return json_reply({"type": _MESSAGE, "data": await _message(request, interaction, details)})


def _is_signed(request: Request, body: bytes, public_key: str) -> bool:
    from nacl.exceptions import BadSignatureError  # A server without Discord does not pay for it.
    from nacl.signing import VerifyKey

    timestamp = request.headers.get("X-Signature-Timestamp", "")
    try:
        signature = bytes.fromhex(request.headers.get("X-Signature-Ed25519", ""))
        VerifyKey(bytes.fromhex(public_key)).verify(timestamp.encode() + body, signature)
        return abs(time.time() - float(timestamp)) <= SIGNATURE_LIFETIME_SECONDS
    except (BadSignatureError, ValueError):
        return False


def _cards_like(request: Request, details: Details) -> list[dict[str, str]]:
    catalog, typed = catalog_of(request), details.option(commands.NAME)
    found = (catalog.find(match.key) for match in (catalog.search(typed, _MOST_CHOICES) if typed else ()))
    return [
        {"name": clipped(card_name(known.card), _CHOICE_LIMIT), "value": known.card.key}
        for known in found
        if known
    ]


async def _message(request: Request, interaction: Interaction, details: Details) -> Message:
    try:
        asked = _asked(request, interaction, details)
        if asked is None:
            return private_message(_("Ask with /ruling and a question, or with /card and a name."))
        if len(asked.text) > MAX_QUERY_LENGTH:
            return private_message(
                say("That is too long. Ask in at most %(count)s characters.", count=MAX_QUERY_LENGTH)
            )
        return await _in_time(request, replace(asked, text=" ".join(asked.text.split())))
    except ImpossibleSituation as refusal:
        return private_message(escaped(refusal.problem))


def _asked(request: Request, interaction: Interaction, details: Details) -> Asked | None:
    if interaction.type == Kind.BUTTON:
        return pressed(details.custom_id, interaction.message.content if interaction.message else "")
    if details.name not in (commands.RULING, commands.CARD):
        return None
    is_card = details.name == commands.CARD
    text = details.option(commands.NAME if is_card else commands.QUESTION)
    rules = read_choice(RuleSet, details.option(commands.RULES) or preferred_rules(request), "rules")
    return Asked(rules, text, is_card=is_card) if text else None


async def _in_time(request: Request, asked: Asked) -> Message:
    with move_on_after(SECONDS_TO_ANSWER):
        return await to_thread.run_sync(answer_to, request, asked, abandon_on_cancel=True, limiter=_ANSWERING)
    late = _("This is taking longer than Discord waits.")
    return private_message(f"{late} {full_answer_link(question_url(request, asked))}")
