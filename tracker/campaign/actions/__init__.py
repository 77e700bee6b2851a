"""The GM's decisions. Each takes a `Draft`, checks the rules, and emits events or refuses."""
