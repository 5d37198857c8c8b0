"""What is done with a sheet or a number: asking on, scoring, and putting right."""
