- name: "importing by name and by path"
  script: |
    import importlib, importlib.util, os, pkgutil
    os.mkdir("pack")
    for name, text in ("pack/__init__.py", ""), ("pack/one.py", "print('ran', __name__)"):
        with open(name, "w") as file:
            file.write(text)
    importlib.invalidate_caches()
    importlib.reload(importlib.import_module(".one", "pack"))
    spec = importlib.util.spec_from_file_location("other", "pack/one.py")
    spec.loader.exec_module(importlib.util.module_from_spec(spec))
    print(importlib.util.find_spec("nothing_here"), importlib.util.find_spec("json").name, [m.name for m in pkgutil.iter_modules(["pack"])])
    print(pkgutil.resolve_name("os.path:join").__name__)
  stdout: |
    ran pack.one
    ran pack.one
    ran other
    None json ['one']
    join
- name: "a finder on sys.meta_path"
  script: |
    import importlib.abc, importlib.util, sys
    class Finder(importlib.abc.MetaPathFinder, importlib.abc.Loader):
        def find_spec(self, name, path, target=None):
            return importlib.util.spec_from_loader(name, self) if name == "made" else None
        def exec_module(self, module):
            module.answer = 42
    sys.meta_path.append(Finder())
    import made, colorsys
    print(made.answer, made.__spec__.name)
  stdout: |
    42 made
