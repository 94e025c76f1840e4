"""For developers: driving the app in a browser."""
