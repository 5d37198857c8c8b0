"""Taking turns: where speech goes, the pending question, what to listen for, and the queue of lines."""
