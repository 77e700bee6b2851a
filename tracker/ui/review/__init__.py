"""Looking back: the log, corrections, recaps, statistics and exports."""
