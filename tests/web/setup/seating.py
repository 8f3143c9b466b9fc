def seating(*players, was=()):
    """The changes that the Settings page sends when these players are typed over those in `was`."""

    def fields(player):
        return player if isinstance(player, dict) else {"name": player}

    edits = [
        {"seat": seat, "was": fields(was[seat] if seat < len(was) else ""), "now": fields(player)}
        for seat, player in enumerate(players)
    ]
    return {"seats": len(players), "edits": edits}
