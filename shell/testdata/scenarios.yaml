# Each script runs in a folder that holds data/a.txt, data/tool.py and secret.txt. Only data is granted.
- name: pipes
  script: echo 'b a' | python -c 'print(*sorted(input().split()))' | python3 -c 'import sys; print(sys.stdin.read().upper(), end="")'
  stdout: "A B\n"
- name: a here-document is the script
  script: |
    python - one <<'END'
    import sys
    print(sys.argv)
    END
  stdout: "['-', 'one']\n"
- name: redirections
  script: python -c 'print(input() * 2)' < data/a.txt > out.txt; read line < out.txt; echo $line
  stdout: "alphaalpha\n"
- name: statuses
  script: python -c 'raise SystemExit(3)'; echo $?; python -c pass && echo yes; python -c '1/0' 2>/dev/null || echo no $?
  stdout: "3\nyes\nno 1\n"
- name: it follows the shell's directory, and the grants do not move
  script: cd data; python tool.py a.txt; python tool.py ../secret.txt 2>/dev/null; echo $?
  stdout: "alpha\n1\n"
- name: a script outside the grants
  script: python secret.txt; echo $?
  stdout: "1\n"
  stderr: "python: can't open file 'secret.txt': permission denied\n"
- name: it sees only the variables that it is told of
  script: export SHOWN=1 HIDDEN=2; python -c 'import os; print(dict(os.environ), os.getcwd())'
  stdout: "{'SHOWN': '1'} /\n"
- name: it is strict and read-only
  script: |
    python -c 'import re' 2>/dev/null; echo $?
    python -c 'open("data/new.txt", "w")' 2>/dev/null; echo $?
  stdout: "1\n1\n"
- name: its options grant nothing
  script: python --allow-read . -c pass; echo $?
  stdout: "2\n"
  stderr: "python: unknown option --allow-read\nTry 'python -h' for more information.\n"
- name: help calls it python
  script: python -h | { read first; echo "$first"; }
  stdout: "usage: python [options] [-c CODE | -m MODULE | SCRIPT | -] [ARG...]\n"
- name: a closed pipe ends it quietly
  script: "python -c 'while True: print(1)' | python -c 'print(input())'"
  stdout: "1\n"
