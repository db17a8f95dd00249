"""Mail. Only email.utils is here."""
