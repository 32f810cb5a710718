"""CLM-01: SIU referral review for a personal auto book."""
