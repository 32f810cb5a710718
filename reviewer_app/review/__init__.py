"""The review desk: queue, item, traces and verdict, side by side."""
