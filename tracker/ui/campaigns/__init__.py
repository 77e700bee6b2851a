"""Choosing a campaign, and getting one back."""
