"""Events, the campaign that they fold into, the actions that decide them, and undo."""
