- name: packages, relative imports and the cache
  files:
    pkg/__init__.py: "print('init', __name__)\n__all__ = ['leaf']\n"
    pkg/leaf.py: "from . import sibling\nfrom .deep.inner import VALUE\n"
    pkg/sibling.py: "\uFEFFprint('sibling', __package__)\r\n"
    pkg/deep/inner.py: "from ..sibling import __name__ as VALUE"
  script: |
    from pkg import *
    import pkg.deep.inner as inner, pkg.leaf
    print(leaf.VALUE, inner.__name__, pkg.leaf is leaf)
  stdout: |
    init pkg
    sibling pkg
    pkg.sibling pkg.deep.inner True
- name: failed imports
  files:
    broken.py: "1 / 0\n"
  script: |
    import sys
    for source in 'import broken', 'import nowhere', 'from . import x', 'import math.pi':
        try: exec(source)
        except Exception as e: print(repr(e), 'broken' in sys.modules)
  stdout: |
    ZeroDivisionError('division by zero') False
    ModuleNotFoundError("No module named 'nowhere'") False
    ImportError('attempted relative import with no known parent package') False
    ModuleNotFoundError("No module named 'math.pi'; 'math' is not a package") False
- name: a standard module that the sandbox lacks
  differs: CPython has it.
  script: import tkinter
  stderr_contains: "No module named 'tkinter'; it is not available in the sandbox"
  exit: 1
- name: a script's folder is not readable unless it is granted
  differs: CPython has no grants.
  flags: []
  files: {helper.py: ""}
  script: import helper
  stderr_contains: "No module named 'helper'"
  exit: 1
- name: a script's own file may have the name of a module that is not allowed
  flags: [--allow-read, ., --allow-import, "math,sys,warnings"]
  files:
    signal.py: "kind = 'own signal'"
    http/__init__.py: ""
    http/server.py: "kind = 'own server'"
    json.py: "kind = 'never, since a module in Go comes first'"
  script: |
    import http.server, signal
    import signal as again

    print(signal.kind, http.server.kind, again is signal)
    for name in "http.client", "json", "socket", "email.message":
        try:
            __import__(name)
        except ImportError as e:
            print(e.name, "refused")
  stdout: |
    own signal own server True
    http.client refused
    json refused
    socket refused
    email.message refused
  differs: CPython allows every module.
