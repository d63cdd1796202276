"""What is paid to activate an effect or to make a summon."""
