"""What the window offers. Each module here may define `SCREENS`, `ACTIONS` and `opened(context)`.

All are imported at start-up, so each imports its screen and anything heavy inside its functions.
"""
