"""Readings of the journal: sentences, the log, recaps, statistics and exports."""
