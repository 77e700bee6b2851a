"""The players' screen: it follows a campaign in a second terminal, and only reads."""
