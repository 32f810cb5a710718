"""Items, exhibits and model answers from workbooks and CSV files, as people really save them."""
