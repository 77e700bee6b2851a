"""The table: the one screen that an evening is played on."""
