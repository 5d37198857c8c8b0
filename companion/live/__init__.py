"""The running session: the table, the host and the sound system, with a clock and threads."""
