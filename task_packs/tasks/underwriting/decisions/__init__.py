"""The manual applied to one applicant. Keys and the scripted solvers both come from here."""
