- name: "modules, resources and metadata come from a wheel on sys.path"
  script: |
    import sys, zipfile
    with zipfile.ZipFile("w-1-py3-none-any.whl", "w", zipfile.ZIP_DEFLATED) as z:
        z.writestr("pkg/__init__.py", "\ufefffrom .sub import value\r\n")
        z.writestr("pkg/sub.py", b"# coding: latin-1\nvalue = '\xe9'")
        z.writestr("pkg/data/a.txt", "data")
        z.writestr("w-1.dist-info/METADATA", "Name: w\nVersion: 1\n")
    sys.path.append("w-1-py3-none-any.whl")
    import pkg
    print(pkg.value, pkg.__path__, pkg.sub.__file__, pkg.__loader__)
    from importlib import metadata, resources
    print(metadata.version("w"), resources.read_text("pkg", "data/a.txt"))
    with resources.as_file(resources.files(pkg) / "data") as folder:
        print((folder / "a.txt").read_text())
    print(folder.exists())
  stdout: |
    é ['w-1-py3-none-any.whl/pkg'] w-1-py3-none-any.whl/pkg/sub.py <zipimporter object "w-1-py3-none-any.whl/">
    1 data
    data
    False
- name: "zipimport serves a folder of an archive, whatever its name"
  script: |
    import importlib.util, pkgutil, sys, zipfile, zipimport
    with zipfile.ZipFile("bundle", "w") as z:
        z.writestr("lib/m.py", "x = 1\r\n")
        z.writestr("lib/p/__init__.py", "")
        z.mkdir("lib/space")
        z.writestr("lib/space/n.py", "y = 2")
    open("junk.zip", "w").close()
    sys.path += ["junk.zip", "absent.zip", "bundle/lib"]
    import m, space.n
    importer = zipimport.zipimporter("bundle/lib")
    print(m.x, space.n.y, importer.archive, importer.prefix, importer.is_package("p"), importer.get_data("bundle/lib/m.py"))
    print(importlib.util.find_spec("p").origin.endswith("bundle/lib/p/__init__.py"), importer.find_spec("q"))
    print([info[1:] for info in pkgutil.iter_modules(["bundle/lib"])])
    for call in lambda: importer.get_code("q"), lambda: zipimport.zipimporter("junk.zip"), lambda: __import__("q"):
        try:
            call()
        except ImportError as error:
            print(repr(error))
  stdout: |
    1 2 bundle lib/ True b'x = 1\r\n'
    True None
    [('m', False), ('p', True)]
    ZipImportError("can't find module 'q'")
    ZipImportError("not a Zip file: 'junk.zip'")
    ModuleNotFoundError("No module named 'q'")
- name: "importlib.resources reads beside a module, and merges a namespace package"
  script: |
    import os, sys
    from importlib import resources
    from importlib.resources.abc import Traversable
    for name in "pkg/__init__.py", "pkg/d/a.txt", "one/space/x.txt", "two/space/y.txt":
        os.makedirs(os.path.dirname(name), exist_ok=True)
        with open(name, "w") as f:
            f.write("# " + name)
    sys.path += ["one", "two"]
    root, space = resources.files("pkg"), resources.files("space")
    print(root.name, isinstance(root, Traversable), resources.read_binary("pkg", "d", "a.txt"), resources.is_resource("pkg", "d"))
    print([p.name for p in space.iterdir()], (space / "y.txt").read_text(), space.is_dir(), (space / "z").is_file())
    with resources.path("pkg", "d/a.txt") as path:
        print(os.path.relpath(path))
    try:
        resources.read_text("pkg", "d", "a.txt")
    except TypeError as error:
        print(error)
  stdout: |
    pkg True b'# pkg/d/a.txt' False
    ['x.txt', 'y.txt'] # two/space/y.txt True False
    pkg/d/a.txt
    'encoding' argument required with multiple path names
- name: "importlib.metadata reads dist-info and egg-info, and passes over what it cannot list"
  script: |
    import os, sys
    from importlib import metadata
    for name, text in {
        "site/my_pkg-1.2.dist-info/METADATA": "Name: My.Pkg\r\nVersion: 1.2\r\nRequires-Dist: a>1\r\nrequires-dist: b\r\n\r\nVersion: 9",
        "site/my_pkg-1.2.dist-info/RECORD": "mine/x.py,sha256=abc,4\ngone.py,,\n",
        "site/my_pkg-1.2.dist-info/entry_points.txt": "[tools]\n# no\nsplit = os.path:split [x, y]\n",
        "site/mine/x.py": "pass",
        "site/old.egg-info/PKG-INFO": "Name: old\nVersion: 0.1",
        "site/old.egg-info/requires.txt": "a\n\n[fast:python_version<'4']\nb\n",
        "site/old.egg-info/top_level.txt": "ancient\n",
    }.items():
        os.makedirs(os.path.dirname(name), exist_ok=True)
        with open(name, "w") as f:
            f.write(text)
    sys.path[:0] = ["../not-granted", "absent", "site/mine/x.py", "site"]
    print(metadata.version("my-pkg"), metadata.requires("MY_PKG"), metadata.requires("old"), metadata.files("old"))
    print([(path, path.hash, path.size, path.read_text()) for path in metadata.files("my.pkg")])
    points = metadata.entry_points(group="tools")
    print(points, points["split"].extras, points["split"].load()("a/b"), points["split"].dist.name)
    print(sorted(found.name for found in metadata.distributions(path=["site"])))
    print([metadata.packages_distributions()[name] for name in ("mine", "ancient")])
    try:
        metadata.version("nothing-such")
    except metadata.PackageNotFoundError as error:
        print(error, error.name)
  stdout: |
    1.2 ['a>1', 'b'] ['a', 'b; (python_version<\'4\') and extra == "fast"'] None
    [(PackagePath('mine/x.py'), <FileHash mode: sha256 value: abc>, 4, 'pass')]
    EntryPoints((EntryPoint(name='split', value='os.path:split [x, y]', group='tools'),)) ['x', 'y'] ('a', 'b') My.Pkg
    ['My.Pkg', 'old']
    [['My.Pkg'], ['old']]
    No package metadata was found for nothing-such nothing-such
- name: "pkgutil and inspect read from an archive"
  script: |
    import inspect, pkgutil, sys, zipfile
    with zipfile.ZipFile("lib.zip", "w") as z:
        z.writestr("p/", "")
        z.writestr("p/__init__.py", "def f():\r\n    return 1\r\nclass C:\r\n    pass")
        z.writestr("p/empty.py", "")
        z.writestr("p/d/é.txt", "data")
    sys.path.insert(0, "lib.zip")
    import p.empty
    print(pkgutil.get_data("p", "d/é.txt"), pkgutil.get_data("absent", "x"), pkgutil.extend_path([], "p"))
    print([inspect.getsource(each) for each in (p.f.__code__, p.C, p)], inspect.getsourcefile(p.empty))
  stdout: |
    b'data' None ['lib.zip/p']
    ['def f():\n    return 1\n', 'class C:\n    pass\n', 'def f():\n    return 1\nclass C:\n    pass\n'] lib.zip/p/empty.py
- name: "importlib.metadata.metadata gives the fields and the description"
  script: |
    import os, sys
    from importlib.metadata import metadata
    os.mkdir("x_y-1.dist-info")
    with open("x_y-1.dist-info/METADATA", "w", newline="\r\n", encoding="utf-8") as file:
        file.write("Name: x.y\nAuthor: é\nKeywords: a b\nClassifier: A\nClassifier: B\nLicense: one\n        two\n\nName: text\n")
    sys.path.insert(0, ".")
    fields = metadata("X-Y")
    print(fields["name"], fields.get_all("Classifier"), fields.get("Version"), "author" in fields, list(fields))
    print(fields.json)
  stdout: |
    x.y ['A', 'B'] None True ['Name', 'Author', 'Keywords', 'Classifier', 'Classifier', 'License', 'Description']
    {'name': 'x.y', 'author': 'é', 'keywords': ['a', 'b'], 'classifier': ['A', 'B'], 'license': 'one\ntwo', 'description': 'Name: text\n'}
- name: "the headers of METADATA end at the first line that is not one"
  script: |
    from importlib.metadata import Distribution
    class Given(Distribution):
        locate_file = None
        def read_text(self, filename):
            return text
    for text in "Name: x\njunk\nVersion: 1\n", "\nName: x\n", "\ufeffName: x\nVersion: 1\n", "name:x\r\nVersion:\r\n 1":
        print(Given().name, repr(Given().version))
  stdout: |
    x None
    None None
    None None
    x '1'
