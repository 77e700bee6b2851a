"""Short exchanges with the GM, made of menus and forms, that several screens can start."""
