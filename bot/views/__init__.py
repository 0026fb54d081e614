"""Filtered state and events in, cards out. Pure, and ignorant of Discord's API."""
