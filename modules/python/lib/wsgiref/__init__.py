"""Helpers for WSGI applications."""
