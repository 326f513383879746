"""What each lesson draws: one module a lesson."""
