"""What a page needs to show a ruling or a card."""
