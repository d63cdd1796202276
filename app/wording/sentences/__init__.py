"""One sentence for each reason that the engine gives, by rule and then by `values["why"]`.

Each is written as a clause, with no capital or full stop, so that it can also follow "No: ".
The variant "" is the rule's general sentence, which stands in for any that is missing.
Where `other` is null, as in a direct attack, a variant ending in "_direct" is preferred; where the
`source` is the `card` itself, one ending in "_own".
"""

from app.wording.sentences import activating, attacks, damage_step, resolving, tag

SENTENCES: dict[str, dict[str, str]] = (
    activating.SENTENCES | attacks.SENTENCES | damage_step.SENTENCES | resolving.SENTENCES | tag.SENTENCES
)
# These follow "Yes, if ".
ASSUMPTIONS: dict[str, dict[str, str]] = activating.ASSUMPTIONS
# Variants that read the same under any rule.
GENERAL: dict[str, str] = activating.GENERAL | damage_step.GENERAL | resolving.GENERAL
