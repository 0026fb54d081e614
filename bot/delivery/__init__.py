"""Speaking Discord: reading interactions, and sending cards and boards in time."""
