"""What an old sheet's points tell: its scoring, its slips, its bonuses, and its tricks."""
