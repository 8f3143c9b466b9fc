"""How long a game on a board takes, and who wins. Only this part of the rules loads numpy."""
