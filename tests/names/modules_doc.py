"""Rewrite the table in docs/modules.md, by comparing gopy's public names with those of the CPython that runs this."""

import ast
import json
import re
import subprocess
import sys
import warnings
from pathlib import Path

SUBMODULES = """collections.abc concurrent.futures email.utils html.entities html.parser importlib.abc importlib.machinery
http.client http.cookiejar http.cookies http.server urllib.error urllib.request urllib.response
importlib.util logging.config logging.handlers os.path unittest.mock urllib.parse xml.etree.ElementTree
xmlrpc.client""".split()
PROBE = """
import json, sys
wanted = json.load(sys.stdin)
print(json.dumps({m: [n for n in names if not hasattr(__import__(m, fromlist=["_"]), n)] for m, names in wanted.items()}))
"""
LONGEST = 40
SANDBOX, MACHINERY, DEPRECATED, UNWRITTEN = KINDS = "sandbox", "CPython's machinery", "deprecated", "not written"
# Patterns of the modules that are absent.
ABSENT = {
    SANDBOX: "antigravity|curses|ensurepip|fcntl|grp|idlelib|imaplib|msvcrt|nt|poplib|posix|pty|pwd|readline|resource"
    "|syslog|tkinter|turtle.*|venv|win.*",
    DEPRECATED: "sre_.*",
    MACHINERY: "_.*|compileall|modulefinder|pydoc_data|symtable|trace",
    UNWRITTEN: "mailbox|pyclbr|rlcompleter|tabnanny|this|wave|zipapp",
}
# For each module, patterns of the names that it lacks for a reason. The first match counts; a name with none is an error.
REASONS = {
    "asyncio": {
        DEPRECATED: ".*ChildWatcher|.et_child_watcher",
        SANDBOX: ".*Server|Sendfile.*|.*[sS]ubprocess.*|open_.*|start_.*",
    },
    "builtins": {MACHINERY: "copyright|credits|license"},
    "ctypes": {DEPRECATED: "SetPointerType"},
    "doctest": {MACHINERY: "debug|debug_src"},
    "gc": {MACHINERY: "DEBUG_.*|.et_debug|get_(freeze_count|objects|refer.*)|is_.*"},
    "importlib.machinery": {
        DEPRECATED: ".*_BYTECODE_SUFFIXES|WindowsRegistryFinder",
        SANDBOX: "AppleFrameworkLoader",
    },
    "importlib.util": {MACHINERY: "MAGIC_NUMBER|source_from_cache|source_hash"},
    "inspect": {MACHINERY: "ClassFoundException"},
    "logging.config": {SANDBOX: ".*_PORT|RESET_ERROR|listen|stopListening", MACHINERY: "Converting.*|IDENTIFIER|valid_ident"},
    "logging.handlers": {SANDBOX: "(NTEventLog|SysLog)Handler"},
    "os": {
        SANDBOX: "(CLD|CLONE|EFD|F|MFD|P|POSIX|PRIO|RTLD|RWF|SCHED|SPLICE|ST|TFD|XATTR)_.*|W[A-Z]+|NGROUPS_MAX"
        "|O_(ASYNC|DIRECT|PATH|TMPFILE)|_exit|abort|preadv|pwritev"
        "|(exec|spawn|posix_|sched_|wait|fork|kill|eventfd|timerfd|memfd|pidfd|tc|pipe).*"
        "|set(e|re|res)?[ug]id|getres[ug]id|[gs]et(groups|pgid|pgrp|sid|priority|ns)|.*xattr|.*ch(own|root)|.*conf(str)?(_names)?"
        "|f(chdir|chmod|statvfs)|(sym)?link|mk(fifo|nod)|(open|grant|unlock)pty?|ptsname|system"
        "|popen|nice|login_tty|lockf|sendfile|splice|copy_file_range|unshare|sync|ctermid"
        "|ttyname|initgroups|get(grouplist|loadavg|login|ppid)|[gs]et_(blocking|inheritable)|statvfs.*|uname.*"
        "|register_at_fork|fwalk"
    },
    "pickletools": {UNWRITTEN: "dis|genops"},
    "pkgutil": {DEPRECATED: "find_loader|get_loader", MACHINERY: "read_code"},
    "platform": {DEPRECATED: "java_ver", MACHINERY: "python_build", SANDBOX: ".*(_ver|Ver|Info|_release)|win32_.*"},
    "pstats": {MACHINERY: ".*Profile"},
    "select": {SANDBOX: "EPOLL.*|epoll"},
    "selectors": {SANDBOX: "EpollSelector"},
    "pyexpat": {MACHINERY: "expat_CAPI"},
    "shelve": {UNWRITTEN: "BsdDbShelf"},
    "shutil": {SANDBOX: "chown|disk_usage"},
    "signal": {SANDBOX: "struct_siginfo"},
    "socket": {SANDBOX: "CMSG_(LEN|SPACE)", MACHINERY: "CAPI"},
    "site": {MACHINERY: "abs_paths|.*rlcompleter|exec.*customize|gethistoryfile|register_readline|set(copyright|helper|quit)|venv"},
    "stringprep": {MACHINERY: ".*_(set|exceptions|specials)"},
    "sys": {
        SANDBOX: ".etdlopenflags|thread_info",
        MACHINERY: "abiflags|.*trampoline.*|api_version|call_tracing|copyright|getallocatedblocks|getrefcount"
        "|getunicodeinternedsize|platlibdir|set_coroutine_origin_tracking_depth",
    },
    "time": {SANDBOX: "clock_settime.*|pthread_getcpuclockid"},
    "types": {MACHINERY: "CapsuleType"},
    "unittest.mock": {UNWRITTEN: "ThreadingMock"},
    "uuid": {MACHINERY: "bytes_|int_"},
    "xmlrpc.client": {UNWRITTEN: ".*arshaller|.*[pP]arser|[gG]zip.*|WRAPPERS"},
    "zlib": {MACHINERY: "ZLIB_.*VERSION"},
    "zoneinfo": {SANDBOX: "InvalidTZPathWarning|reset_tzpath"},
}


def gopy(code, stdin=""):
    return subprocess.run([sys.argv[1], "-c", code], input=stdin, stdout=subprocess.PIPE, text=True, check=True).stdout


def borrowed(module):
    """Return the names that a module imports from another public one for its own use."""
    if not getattr(module, "__file__", "").endswith(".py"):
        return set()
    imports = [n for n in ast.parse(Path(module.__file__).read_bytes()).body if isinstance(n, ast.ImportFrom)]
    foreign = [n for n in imports if n.level == 0 and not n.module.startswith(("_", module.__name__))]
    return {alias.asname or alias.name for node in foreign for alias in node.names}


def public(name):
    module = __import__(name, fromlist=["_"])
    names = getattr(module, "__all__", None) or vars(module).keys() - borrowed(module)
    # A name in __all__ that is not an attribute is a submodule that nothing has imported.
    return sorted(n for n in names if n[0] != "_" and not isinstance(getattr(module, n, sys), type(sys)))


def quoted(names):
    return ", ".join(f"`{name}`" for name in names)


def reason(patterns, name):
    return next((why for why, pattern in patterns.items() if re.fullmatch(pattern, name)), None)


warnings.simplefilter("ignore")
ours = gopy("import sys; print(*sys.stdlib_module_names)").split()
modules = sorted({m for m in ours if m in sys.stdlib_module_names and not re.match("_[^_]|sre_", m)} | set(SUBMODULES))
missing = json.loads(gopy(PROBE, json.dumps({m: public(m) for m in modules})))
whole = [m for m in modules if not missing[m]]
absent = sorted(sys.stdlib_module_names - set(ours))
unexplained = [f"{m}.{n}" for m, lacked in missing.items() for n in lacked if not reason(REASONS.get(m, {}), n)]
if unexplained := unexplained + [m for m in absent if not reason(ABSENT, m)]:
    sys.exit("missing for no allowed reason: " + ", ".join(unexplained))
lines = [f"These have every public name: {quoted(whole)}.", ""]
lines += ["| Module | Names that it lacks | Reason |", "|---|---|---|"]
for module, lacked in missing.items():
    for why in KINDS:
        if names := [n for n in lacked if reason(REASONS[module], n) == why]:
            more = f", and {len(names) - LONGEST} more" if len(names) > LONGEST else ""
            lines.append(f"| `{module}` | {', '.join(names[:LONGEST])}{more} | {why} |")
private = sorted(m for m in sys.stdlib_module_names if m in ours and m not in modules)
lines += ["", f"These private or deprecated modules exist, with only what gopy's library and packages need: {quoted(private)}.", ""]
lines += ["| Absent modules | Reason |", "|---|---|"]
lines += [f"| {quoted(m for m in absent if reason(ABSENT, m) == why)} | {why} |" for why in KINDS]
page = Path(__file__).parents[2] / "docs" / "modules.md"
head, marker, _ = page.read_text().partition("<!-- generated -->\n")
page.write_text(head + marker + "\n".join(lines) + "\n")
