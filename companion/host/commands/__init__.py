"""What the table asks of the companion: setting up, changes and questions."""
