"""The server, its pages and the command line. Every module here is private."""
