"""Writes zoneinfo.zip from a folder of compiled zones, with the release as its comment."""

import sys
import zipfile
from pathlib import Path

NOT_ZONES = ("build", "localtime", "posix", "posixrules", "right")

folder = Path(sys.argv[1])
release = (folder / "tzdata.zi").read_text(encoding="utf-8").splitlines()[0].removeprefix("# version ")
names = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
with zipfile.ZipFile("zoneinfo.zip", "w") as archive:
    archive.comment = release.encode()
    for name in names:
        data = (folder / name).read_bytes()
        if data.startswith(b"TZif") and name.split("/")[0] not in NOT_ZONES:
            archive.writestr(zipfile.ZipInfo(name), data)
