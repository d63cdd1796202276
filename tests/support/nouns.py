"""Noun phrases read by themselves, with their pronouns bound."""

from functools import partial

from app.reader.nouns import binding
from app.reader.nouns.amounts import AMOUNT
from app.reader.nouns.lists import CARDS, SELECTION, SELECTIONS

read_amount = partial(binding.read, AMOUNT)
read_filter = partial(binding.read, CARDS)
read_selection = partial(binding.read, SELECTION)
read_selections = partial(binding.read, SELECTIONS)
