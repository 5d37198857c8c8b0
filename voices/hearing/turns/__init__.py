"""Who is speaking to us, from when until when, and what to report of it."""
