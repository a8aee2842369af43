"""Cyberpunk: the collectible card game (Social Games, 2003). Unofficial and unaffiliated."""
