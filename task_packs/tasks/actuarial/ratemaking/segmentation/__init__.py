"""PRC-07: frequency segmentation review for a personal auto plan."""
