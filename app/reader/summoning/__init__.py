"""What a card says outside its effects: how it is summoned, named and activated."""
