"""The Tag Duel page: who is meant, who responds, and the team deck check."""
