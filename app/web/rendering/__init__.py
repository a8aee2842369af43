"""Turning views into HTML: the templates' environment, boards, card faces and pushes."""
