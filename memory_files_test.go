package gopy_test

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/optional"
	"github.com/gopy/gopy/sandbox"
)

const usesFiles = `
import os, pathlib, shutil, sqlite3, tempfile, helper
os.makedirs("a/b")
with open("a/b/f", "w+b") as f:
    f.write(b"hello"); f.seek(7); f.write(b"!"); f.truncate(9)
with open("/a/b/f", "ab") as f:
    f.write(b"z")
assert pathlib.Path("a/b/f").read_bytes() == b"hello\0\0!\0z"
assert os.stat("a/b/f").st_mtime == os.stat("a").st_mtime == 1e9
assert os.path.samefile("a/b/f", "/a/b/f")
os.utime("a/b/f", (1, 2))
shutil.copytree("a", "c")
shutil.copy2("lib/helper.py", "c")
shutil.move("c", "a/moved")
shutil.move("a/b", "/mnt/b")
assert os.stat("/mnt/b/f").st_mtime == 2
assert list(os.walk("a")) == [("a", ["moved"], []), ("a/moved", ["b"], ["helper.py"]), ("a/moved/b", [], ["f"])]
shutil.rmtree("a")
with tempfile.TemporaryDirectory() as d, tempfile.NamedTemporaryFile(dir=d) as f, tempfile.TemporaryFile() as g:
    g.write(b"x"); g.seek(0)
    assert g.read() == b"x" and os.path.exists(f.name)
db = sqlite3.connect("db")
db.execute("create table t(x)")
with db:
    db.execute("insert into t values (?)", [helper.N])
db.close()
print(sqlite3.connect("/db").execute("select x from t").fetchall(), os.listdir("/"))
`

func TestScriptsUseFilesInMemory(t *testing.T) {
	base := fstest.MapFS{"lib/helper.py": {Data: []byte("N = 7"), Mode: 0o444}, "mnt/.keep": {}}
	filled := func() sandbox.Files {
		m := sandbox.NewMemory(1 << 20)
		for name, file := range base {
			require.NoError(t, m.WriteFile(name, file.Data))
		}
		return m.Files()
	}
	for _, dir := range []string{"", "/elsewhere"} {
		for name, files := range map[string]sandbox.Files{
			"memory": filled(),
			"over":   sandbox.NewMemory(1 << 20).Over(sandbox.FromFS(base)),
			"mounts": sandbox.Mounts{"/": filled(), "/mnt": sandbox.NewMemory(1 << 20).Files()}.Files(),
		} {
			var out strings.Builder
			_, err := gopy.Run(t.Context(), "job.py", usesFiles, placed(gopy.Config{
				Files: files, Dir: dir, Path: []string{"/lib"}, Stdout: &out, Stderr: &out, PrintErrors: true,
				Extensions: optional.All(), Now: func() time.Time { return time.Unix(1e9, 0) },
			}))

			assert.NoError(t, err, name)
			assert.Equal(t, "[(7,)] ['db', 'lib', 'mnt']\n", out.String(), "%s in %q", name, dir)
		}
	}
}

func TestTheHostSeesWhatEachCallHasWritten(t *testing.T) {
	disk := sandbox.NewMemory(1 << 20)
	s := newSession(t, gopy.Config{Files: disk.Files()})
	for name, source := range map[string]string{
		"dropped": "open('dropped', 'w').write('text')",
		"kept":    "kept = open('kept', 'wb'); kept.write(b'text')",
	} {
		execute(t, s, source)
		data, err := fs.ReadFile(disk, name)
		require.NoError(t, err)
		assert.Equal(t, "text", string(data), name)
	}
}
