"""Lists of students, and who is who."""
