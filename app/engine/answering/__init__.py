"""What a Chain Link is and includes, as the effects that answer or forbid it see that."""
