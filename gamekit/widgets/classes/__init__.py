"""The student's page, and what the teacher's dashboard shares with it."""
