"""Why the store declines a request. Each message names the cause and the mend, and is safe to show."""


class Refusal(Exception):
    """A request that the store declined. Nothing was changed."""


class Invalid(Refusal):
    """Input that cannot be kept, with one message for each field at fault."""

    def __init__(self, **problems: str) -> None:
        super().__init__(" ".join(f"{field}: {message}" for field, message in problems.items()))
        self.problems = problems


class Missing(Refusal):
    """There is no such thing, or no longer."""


class Forbidden(Refusal):
    """This judge's role does not allow it."""
