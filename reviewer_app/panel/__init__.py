"""The panel in the window: the maintainer's screen, and the page of an expert who was sent a packet."""
