"""Where games are played: here, on other cores, on a cluster, or in the background."""
