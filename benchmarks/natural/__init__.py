"""Speech as people really use it at a table: model-written wording in the voices of Kokoro."""
