"""Whether an effect can be activated. Each rule takes a trial and gives its objection, or nothing."""
