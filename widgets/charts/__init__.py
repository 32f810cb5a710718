"""Charts. They import pyqtgraph, so load them only when one is asked for."""
