"""What a teacher needs around the lessons: copies, a doctor, worksheets and a class report."""
