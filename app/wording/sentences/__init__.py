"""One sentence for each reason that the engine gives, by rule and then by `values["why"]`."""

SENTENCES: dict[str, dict[str, str]] = {}
