"""PRC-04: an overall rate indication by the loss ratio method."""
