"""Making scripted attempts, and judging anyone's."""
