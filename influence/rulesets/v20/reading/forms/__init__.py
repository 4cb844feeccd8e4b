"""The Influence Submission form: its layout, and what it means."""
