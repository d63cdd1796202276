"""Noun phrases read on their own."""

from functools import partial

from app.reader.nouns.amounts import AMOUNT
from app.reader.nouns.binding import read
from app.reader.nouns.lists import CARDS, SELECTION, SELECTIONS

read_amount = partial(read, AMOUNT)
read_filter = partial(read, CARDS)
read_selection = partial(read, SELECTION)
read_selections = partial(read, SELECTIONS)
