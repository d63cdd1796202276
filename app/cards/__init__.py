"""Facts about cards: the model, import formats, name search, deck lists and limit lists."""
