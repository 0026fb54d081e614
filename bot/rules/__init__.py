"""The games, and what they share. Pure: no Discord, SQL, clock or global random."""
