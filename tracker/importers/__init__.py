"""Kids from other tools' sheets."""
