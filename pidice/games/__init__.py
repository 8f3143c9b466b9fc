"""Every game that the box can play, each in a folder of its own. `all_games` lists them."""
