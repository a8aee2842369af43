"""Routes and sockets. Each parses a request, calls one service, and renders."""
