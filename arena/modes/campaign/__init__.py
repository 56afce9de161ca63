"""The campaign: one hero, seven stops, and an arch-villain at the end of the road."""
