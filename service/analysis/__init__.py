"""The analyst's questions, answered from the store."""
