"""The game in a browser: a server over `GameSession`, and in `static/` the page that draws its replies."""
