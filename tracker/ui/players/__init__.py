"""`tracker show`: it follows a campaign as plain text in a second terminal, and only reads."""
