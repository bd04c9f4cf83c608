"""What every game shares, with no Kivy in it: history, clock, gestures, records, the store."""
