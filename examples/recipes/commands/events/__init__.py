"""``events``: count each cohort's events."""
