"""The phrases that are listened for, from their templates to what a sentence holds of them."""
