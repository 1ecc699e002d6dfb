"""What people read: views, sentences and stored read models. Nothing here knows a ruleset."""
