"""Raising through several frames, finally, chaining and contextmanager."""
from contextlib import contextmanager, suppress
class ParseError(ValueError):
    def __init__(self, message, line):
        super().__init__(message)
        self.line = line
def field(record, name, line):
    try:
        return float(record[name])
    except KeyError as error:
        raise ParseError(f"no {name}", line) from error
def load(record, line, log):
    try:
        return 100 / field(record, "rate", line)
    finally:
        log[0] += 1
@contextmanager
def counted(log):
    try:
        yield log
    finally:
        log[1] += 1
def main():
    records, log, total = [{"rate": "2.5"}, {}, {"rate": "0"}, {"rate": "n/a"}, {"rate": 4}], [0, 0], 0
    for line in range(150000):
        try:
            total += load(records[line % 5], line, log)
        except ParseError as error:
            total += error.line % 2
        except (ZeroDivisionError, ValueError) as error:
            total += len(str(error))
    for i in range(50000):
        with counted(log), suppress(IndexError):
            total += log[i % 4]
    return total, log
print(main())
