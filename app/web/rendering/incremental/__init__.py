"""What lets a push draw and send only the parts of a page that changed."""
