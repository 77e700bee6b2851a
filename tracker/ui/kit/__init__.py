"""The key queue, views, lists, fields, menus, forms and themes. It knows nothing of the game."""
