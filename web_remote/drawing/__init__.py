"""What every page is drawn and sent with."""
