"""What the attempts and reviews add up to. Free of Qt."""
