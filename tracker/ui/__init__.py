"""The Textual app. It asks the campaign's actions, and computes no rule itself."""

import os

# Textual reads this as it is imported. Its kitty protocol loses accents in some terminals.
os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
