"""The web board: a page that shows one match, and sends the same actions as the buttons in a chat."""
