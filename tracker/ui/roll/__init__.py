"""The roll dialog, drawn from the open roll in the campaign."""
