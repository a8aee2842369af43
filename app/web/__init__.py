"""Routes and sockets: each parses, calls one service, and renders."""
