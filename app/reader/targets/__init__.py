"""What an effect targets as it is activated."""
