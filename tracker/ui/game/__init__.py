"""What every screen of the game shares: the open campaign, its views, and its marks."""
