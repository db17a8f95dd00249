"""One pass over a command line."""

from __future__ import annotations

import re

from ._actions import ONE_OR_MORE, OPTIONAL, PARSER, REMAINDER, SUPPRESS, ZERO_OR_MORE, ArgumentError, action_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def is_negative_number(word: str) -> bool:
    return word[:1] == "-" and word[-1] != "." and word[1:].replace(".", "", 1).isdecimal()


def _shape(action: Any) -> str:
    """Return a pattern for the words that an action takes: v is a value, o an option and - the `--`."""
    gap = "" if action.option_strings else "-*"
    shapes = {
        None: f"v{gap}",
        OPTIONAL: f"v?{gap}",
        ZERO_OR_MORE: f"(?:v{gap})*",
        ONE_OR_MORE: f"(?:v{gap})+",
        PARSER: "v.*",
        REMAINDER: ".*",
        SUPPRESS: "",
    }
    counted = f"(?:{f'v{gap}' if gap else '[vo]'}){{{action.nargs}}}"
    return f"({gap}{shapes.get(action.nargs, counted)})"


class Scan:
    """Matches words to a parser's actions, from left to right."""

    def __init__(self, parser: Any, words: list[str], namespace: Any, intermixed: bool) -> None:
        self.parser, self.namespace, self.intermixed = parser, namespace, intermixed
        self.flags = parser._option_string_actions
        self.waiting = [action for action in parser._actions if not action.option_strings]
        self.seen: set = set()
        self.given: set = set()  # The actions that were seen with something other than their default.
        self.warned: set = set()
        self.words, self.at = words, 0
        end = words.index("--") if "--" in words else len(words)
        self.readings = [self.read_option(word) for word in words[:end]]
        self.kinds = (
            "".join(["o" if found else "v" for found in self.readings])
            + "-".ljust(len(words) - end, "v")[: len(words) - end]
        )

    def read_option(self, word: str) -> list[tuple]:
        """List what a word may mean as (action, flag, separator, attached value). A value has no meanings."""
        prefixes, flags = self.parser.prefix_chars, self.flags
        head, equals, tail = word.partition("=")
        if not word or word[0] not in prefixes:
            return []
        if word in flags:
            return [(flags[word], word, "", None)]
        if len(word) == 1:
            return []
        if head in flags:
            return [(flags[head], head, equals, tail)]
        found: list[tuple] = []
        for flag, action in flags.items():
            if flag == word[:2] and word[1] not in prefixes:
                found.append((action, flag, "", word[2:]))
            elif self.parser.allow_abbrev and flag.startswith(head):
                found.append((action, flag, equals, tail if equals else None))
        if found or " " in word or (is_negative_number(word) and not any(map(is_negative_number, flags))):
            return found
        return [(None, word, "", None)]

    def count(self, action: Any, kinds: str) -> int:
        if found := re.match(_shape(action), kinds):
            return found.end()
        wanted = {None: "one argument", OPTIONAL: "at most one argument", ONE_OR_MORE: "at least one argument"}
        raise ArgumentError(
            action, "expected " + wanted.get(action.nargs, f"{action.nargs} argument{'s' * (action.nargs != 1)}")
        )

    def take(self, action: Any, words: list[str], flag: str | None = None) -> None:
        parser = self.parser
        if action.deprecated and (flag or words) and (flag or action.dest) not in self.warned:
            self.warned.add(flag or action.dest)
            parser._warning(f"option '{flag}' is deprecated" if flag else f"argument '{action.dest}' is deprecated")
        self.seen.add(action)
        value = parser._get_values(action, words)
        if flag or words:
            self.given.add(action)
            for members in [group._group_actions for group in parser._mutually_exclusive_groups]:
                for rival in members if action in members else ():
                    if rival is not action and rival in self.given:
                        raise ArgumentError(action, f"not allowed with argument {action_name(rival)}")
        if value is not SUPPRESS:
            action(parser, self.namespace, value, flag)

    def option(self) -> list[str]:
        """Consume the option at the cursor with its values, and return whatever of it is unknown."""
        word, readings, prefixes = self.words[self.at], self.readings[self.at], self.parser.prefix_chars
        if len(readings) > 1:
            raise ArgumentError(
                None, f"ambiguous option: {word} could match {', '.join([each[1] for each in readings])}"
            )
        self.at += 1
        action, flag, equals, attached = readings[0]
        steps, unknown = [], [word]
        while action is not None:
            if attached is None:
                size = self.count(action, self.kinds[self.at :])
                steps.append((action, self.words[self.at : self.at + size], flag))
                self.at += size
            elif self.count(action, "v"):
                steps.append((action, [attached], flag))
            elif flag[1] in prefixes or equals or not attached or attached[0] in prefixes:
                raise ArgumentError(action, f"ignored explicit argument {attached!r}")
            else:  # The next letter of -xyz is another flag.
                steps.append((action, [], flag))
                unknown, flag, equals = [flag[0] + attached], flag[0] + attached[0], "=" * (attached[1:2] == "=")
                action, attached = self.flags.get(flag), attached[1 + len(equals) :] if attached[1:] else None
                continue
            unknown = []
            break
        for step in steps:
            self.take(*step)
        return unknown

    def positionals(self) -> None:
        """Give the words at the cursor to as many of the waiting positionals as can be satisfied."""
        rest, shares = self.kinds[self.at :], []
        for size in range(len(self.waiting), 0, -1):
            if found := re.match("".join(map(_shape, self.waiting[:size])), rest):
                shares = list(found.groups())
                while shares and not shares[-1] and rest[found.end() : found.end() + 1] == "o":
                    shares.pop()  # Its values may yet come after the option.
                break
        for share in shares:
            action, words = self.waiting.pop(0), self.words[self.at : self.at + len(share)]
            self.at += len(share)
            if "-" in share and action.nargs != REMAINDER and (action.nargs != PARSER or share[0] == "-"):
                del words[share.index("-")]
            self.take(action, words)

    def run(self) -> list[str]:
        """Act on every word, and return those that nothing took."""
        left: list[tuple] = []
        while (upcoming := self.kinds.find("o", self.at)) >= 0:
            if self.at < upcoming and not self.intermixed:
                before = self.at
                self.positionals()
                if self.at > before:
                    continue
            left += zip(self.words[self.at : upcoming], self.kinds[self.at : upcoming])
            self.at = upcoming
            left += [(word, "o") for word in self.option()]
        if not self.intermixed:
            self.positionals()
            return [word for word, _ in left] + self.words[self.at :]
        left += zip(self.words[self.at :], self.kinds[self.at :])
        places = [place for place, (_, kind) in enumerate(left) if kind != "o"]
        self.words, self.kinds, self.at = (
            [left[place][0] for place in places],
            "".join([left[place][1] for place in places]),
            0,
        )
        self.positionals()
        used = set(places[: self.at])
        return [word for place, (word, _) in enumerate(left) if place not in used]

    def finish(self) -> None:
        """Convert the defaults that stand, and insist on what is required."""
        missing = []
        for action in self.parser._actions:
            if action in self.seen:
                continue
            if action.required:
                missing.append(action_name(action) or "")
            elif isinstance(action.default, str) and getattr(self.namespace, action.dest, None) is action.default:
                setattr(self.namespace, action.dest, self.parser._get_value(action, action.default))
        if missing:
            raise ArgumentError(None, f"the following arguments are required: {', '.join(missing)}")
        for group in self.parser._mutually_exclusive_groups:
            if group.required and self.given.isdisjoint(group._group_actions):
                names = [action_name(each) or "" for each in group._group_actions if each.help is not SUPPRESS]
                raise ArgumentError(None, f"one of the arguments {' '.join(names)} is required")
