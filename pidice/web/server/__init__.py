"""The HTTP server, its routes, and the checks on who may use them."""
