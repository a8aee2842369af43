"""The web server: its routes and sockets, the middleware before them, and the rendering of pages."""
