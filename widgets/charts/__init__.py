"""Charts and tables of figures. The diagonal chart imports pyqtgraph, so load it only when asked for."""
