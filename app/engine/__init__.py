"""Situation and effects to ruling. Pure: no I/O, clock, SQL, HTTP or card text parsing."""
