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
- name: "path hooks and namespace loaders"
  script: |
    import importlib.machinery as machinery, importlib.util, os, pkgutil, sys
    class Finder:
        def __init__(self, entry):
            if entry != "virtual":
                raise ImportError
        def find_spec(self, name, target=None):
            return machinery.ModuleSpec(name, self) if name == "made" else None
        def create_module(self, spec):
            return None
        def exec_module(self, module):
            module.answer = 42
    os.mkdir("space")
    with open("space/inner.py", "w") as f:
        f.write("value = 1")
    sys.path_hooks.append(Finder)
    sys.path.append("virtual")
    importlib.invalidate_caches()
    import made, space.inner, json
    print(made.answer, space.inner.value, type(sys.path_importer_cache["virtual"]).__name__)
    print(type(list(pkgutil.iter_importers())[-1]).__name__, [type(f).__name__ for f in pkgutil.iter_importers("space.inner")])
    loader = importlib.util.module_from_spec(machinery.PathFinder.find_spec("space")).__loader__
    print(isinstance(loader, machinery.NamespaceLoader), loader.is_package("space"), repr(loader.get_source("space")))
    try:
        import absent
    except ImportError as e:
        print(e)
  stdout: |
    42 1 Finder
    Finder ['FileFinder']
    True True ''
    No module named 'absent'
