- name: "carets and a chained cause"
  script: |
    def ratio(d):
        return d['a'] / (d['b'] - 1)
    def load(d):
        try:
            value = ratio(d)
        except ZeroDivisionError as e:
            e.add_note('a note')
            raise ValueError('bad') from e
    print(1, load({'a': 1,
                   'b': 1}))
  stderr: |
    Traceback (most recent call last):
      File "main.py", line 5, in load
        value = ratio(d)
      File "main.py", line 2, in ratio
        return d['a'] / (d['b'] - 1)
               ~~~~~~~^~~~~~~~~~~~~~
    ZeroDivisionError: division by zero
    a note

    The above exception was the direct cause of the following exception:

    Traceback (most recent call last):
      File "main.py", line 9, in <module>
        print(1, load({'a': 1,
                 ~~~~^^^^^^^^^
                       'b': 1}))
                       ^^^^^^^^
      File "main.py", line 8, in load
        raise ValueError('bad') from e
    ValueError: bad
  exit: 1
- name: "an exception while handling another"
  script: |
    try:
        [1][2]
    except IndexError:
        {}['k'].append(1)
  stderr: |
    Traceback (most recent call last):
      File "main.py", line 2, in <module>
        [1][2]
        ~~~^^^
    IndexError: list index out of range

    During handling of the above exception, another exception occurred:

    Traceback (most recent call last):
      File "main.py", line 4, in <module>
        {}['k'].append(1)
        ~~^^^^^
    KeyError: 'k'
  exit: 1
- name: "a misspelt attribute"
  script: |
    import math
    math.sqr(2)
  stderr: |
    Traceback (most recent call last):
      File "main.py", line 2, in <module>
        math.sqr(2)
        ^^^^^^^^
    AttributeError: module 'math' has no attribute 'sqr'. Did you mean: 'sqrt'?
  exit: 1
- name: "a misspelt name"
  script: |
    class C:
        def f(self):
            self.total = 1
            return total
    C().f()
  stderr: |
    Traceback (most recent call last):
      File "main.py", line 5, in <module>
        C().f()
        ~~~~~^^
      File "main.py", line 4, in f
        return total
               ^^^^^
    NameError: name 'total' is not defined. Did you mean: 'self.total'?
  exit: 1
- name: "a forgotten import"
  script: |
    print(math.pi)
  stderr: |
    Traceback (most recent call last):
      File "main.py", line 1, in <module>
        print(math.pi)
              ^^^^
    NameError: name 'math' is not defined. Did you forget to import 'math'?
  exit: 1
- name: "deep recursion"
  script: |
    def down(n):
        return down(n + 1) + 1
    down(0)
  stderr: |
    Traceback (most recent call last):
      File "main.py", line 3, in <module>
        down(0)
        ~~~~^^^
      File "main.py", line 2, in down
        return down(n + 1) + 1
               ~~~~^^^^^^^
      File "main.py", line 2, in down
        return down(n + 1) + 1
               ~~~~^^^^^^^
      File "main.py", line 2, in down
        return down(n + 1) + 1
               ~~~~^^^^^^^
      [Previous line repeated 996 more times]
    RecursionError: maximum recursion depth exceeded
  exit: 1
- name: "a group"
  script: |
    raise ExceptionGroup('outer', [ValueError(1), ExceptionGroup('inner', [KeyError('k')])])
  stderr: "  + Exception Group Traceback (most recent call last):\n  |   File \"main.py\", line 1, in <module>\n  |     raise ExceptionGroup('outer', [ValueError(1), ExceptionGroup('inner', [KeyError('k')])])\n  | ExceptionGroup: outer (2 sub-exceptions)\n  +-+---------------- 1 ----------------\n    | ValueError: 1\n    +---------------- 2 ----------------\n    | ExceptionGroup: inner (1 sub-exception)\n    +-+---------------- 1 ----------------\n      | KeyError: 'k'\n      +------------------------------------\n"
  exit: 1
- name: "a failed assertion"
  script: |
    x = 3
    assert x == 4, 'off'
  stderr: |
    Traceback (most recent call last):
      File "main.py", line 2, in <module>
        assert x == 4, 'off'
               ^^^^^^
    AssertionError: off
  exit: 1
- name: "a syntax error"
  script: |
    print('never')
    x = (1 +
    y = 2 2
  stderr: "  File \"main.py\", line 2\n    x = (1 +\n        ^\nSyntaxError: '(' was never closed\n"
  exit: 1
- name: "a compile-time error"
  script: |
    def f():
        nonlocal x
  stderr: "  File \"main.py\", line 2\n    nonlocal x\n    ^^^^^^^^^^\nSyntaxError: no binding for nonlocal 'x' found\n"
  exit: 1
- name: "an indentation error"
  script: |
    if True:
    print(1)
  stderr: "  File \"main.py\", line 2\n    print(1)\n    ^^^^^\nIndentationError: expected an indented block after 'if' statement on line 1\n"
  exit: 1
- name: "exit with a message"
  script: |
    import sys
    sys.exit('bye')
  stderr: |
    bye
  exit: 1
- name: "exit with a status"
  script: |
    raise SystemExit(259)
  exit: 3
