"""The pages of results, as blocks that the screen and the reports share."""
