"""Whether an activation is the kind that a response, or a ban, describes."""

from collections.abc import Iterator

from app.effects.response import Response
from app.effects.span import Span
from app.engine.answering import destruction, includes
from app.engine.duel.records import Link
from app.engine.duel.truth import Truth, all_of
from app.engine.queries import activations
from app.engine.queries.standpoint import Standpoint


def tests(response: Response, link: Link, stand: Standpoint) -> Iterator[tuple[str, Truth]]:
    """Each part of the description, under the rule that decides it."""
    yield "chain.direct-response", activations.is_of_kind(response, link, stand)
    if response.includes:
        yield "chain.includes", includes.includes(link, response.includes, stand)
    if response.would_destroy is not None:
        yield "chain.would-destroy", destruction.would_destroy(link, response.would_destroy, stand)


def deciding_span(rule: str, response: Response, link: Link, stand: Standpoint) -> Span | None:
    """Of a list of things that a link may include, the one that it does."""
    bullets = response.includes if rule == "chain.includes" else ()
    met = (it.span for it in bullets if it.span and includes.includes(link, (it,), stand))
    return next(met, response.span)


def describes(response: Response | None, link: Link, stand: Standpoint) -> Truth:
    return True if response is None else all_of(truth for _, truth in tests(response, link, stand))
