"""Mettle: tabletop morale for Discord."""
