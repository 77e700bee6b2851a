"""General dialogs: a menu, a form, a finder and a reader."""
