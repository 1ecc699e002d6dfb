"""Games that were played on paper, from a scribe's log."""
