"""Running a study: its plan, its plays, its questionnaires, its coding, and what is handed over."""
