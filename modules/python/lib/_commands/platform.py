"""Print the platform's name."""

import platform

if __name__ == "__main__":
    print(platform.platform())  # It has one form, so "terse" and "nonaliased" change nothing.
