"""The pages. They know no ruleset: every form is made from the schema of a prompt."""
