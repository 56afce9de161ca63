"""What a player keeps on disk: the profile, the save format and its migrations. It knows no game session."""
