"""Everything that is stored, on the `eventsourcing` library."""
