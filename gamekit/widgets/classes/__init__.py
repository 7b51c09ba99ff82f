"""The student's page and the teacher's dashboard."""
