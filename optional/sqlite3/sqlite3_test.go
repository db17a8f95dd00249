package sqlite3_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/optional/sqlite3"
	"github.com/gopy/gopy/sandbox"
)

const prelude = `
import sqlite3
def attempt(f, *args, **kwargs):
    try: return f(*args, **kwargs)
    except Exception as e: print(type(e).__name__, e)
con = sqlite3.connect(":memory:")
`

const endless = "with recursive n(i) as (select 1 union all select i + 1 from n) "

func run(t *testing.T, script string, config gopy.Config) (string, error) {
	var out strings.Builder
	config.Stdout, config.Extensions = &out, []gopy.Extension{sqlite3.Extension}
	_, err := gopy.Run(t.Context(), "main.py", prelude+script, config)
	return out.String(), err
}

func output(t *testing.T, script string, config gopy.Config) string {
	out, err := run(t, script, config)
	require.NoError(t, err)
	return out
}

func granting(dir string) sandbox.Files {
	return sandbox.AllowedPaths{Write: []string{dir}, Dir: dir}.Files()
}

func TestOnlyTheTranslationIsLinked(t *testing.T) {
	out, err := exec.Command("go", "list", "-deps", "-f", "{{with .Module}}{{.Path}}{{end}}", ".").Output()
	require.NoError(t, err)
	assert.Subset(t, []string{"github.com/gopy/gopy", "golang.org/x/text", "github.com/ncruces/go-sqlite3-wasm/v6"}, strings.Fields(string(out)))
}

func TestVersion(t *testing.T) {
	assert.Equal(t, "True\n", output(t, `print(con.execute("select sqlite_version()").fetchone()[0] == sqlite3.sqlite_version)`, gopy.Config{}))
}

func TestNoExtensionIsThere(t *testing.T) {
	assert.Equal(t, "[('match',)]\nOperationalError no such function: load_extension\nOperationalError no such table: generate_series\n", output(t, `
print(con.execute("select name from pragma_function_list where not builtin").fetchall())
attempt(con.execute, "select load_extension('missing')")
attempt(con.execute, "select * from generate_series(1, 2)")`, gopy.Config{}))
}

func TestFilesGoThroughTheGrants(t *testing.T) {
	granted, other := t.TempDir(), t.TempDir()
	output(t, `sqlite3.connect("old.db").executescript("create table t(a); insert into t values(7)")`, gopy.Config{Files: granting(other)})
	before, err := os.ReadFile(filepath.Join(other, "old.db"))
	require.NoError(t, err)

	const refused = "OperationalError unable to open database"
	out := output(t, `
for name in other + "/old.db", other + "/new.db":
    attempt(sqlite3.connect, name)
    attempt(sqlite3.connect, f"file:{name}?vfs=os&modeof={name}", uri=True)
    attempt(con.execute, "attach ? as x", (name,))
    attempt(con.execute, "attach ? as x", (f"file:{name}?vfs=os",))
    attempt(con.execute, "vacuum into ?", (name,))
attempt(con.execute, f"pragma temp_store_directory = '{other}'")
con.executescript("pragma temp_store = file; pragma temp.cache_size = 1; create temp table big as select zeroblob(300000)")
con.execute("vacuum into 'copy.db'")`, gopy.Config{Files: granting(granted), Globals: map[string]any{"other": other}})
	assert.Equal(t, 10, strings.Count(out, refused), out)
	assert.FileExists(t, filepath.Join(granted, "copy.db"))

	out = output(t, `
old = sqlite3.connect("old.db")
print(old.execute("select * from t").fetchall())
attempt(old.execute, "insert into t values(8)")`, gopy.Config{Files: sandbox.AllowedPaths{Read: []string{other}, Dir: other}.Files()})
	assert.Equal(t, "[(7,)]\nOperationalError attempt to write a readonly database\n", out)

	after, err := os.ReadFile(filepath.Join(other, "old.db"))
	require.NoError(t, err)
	assert.Equal(t, before, after)
	entries, err := os.ReadDir(other)
	require.NoError(t, err)
	assert.Len(t, entries, 1)
}

func TestJournalsNeedTheFolder(t *testing.T) {
	dir := t.TempDir()
	output(t, `sqlite3.connect("a.db").executescript("create table t(a); insert into t values(7)")`, gopy.Config{Files: granting(dir)})
	out := output(t, `
for mode in "delete", "memory", "wal":
    con = sqlite3.connect("a.db", isolation_level=None)
    attempt(con.executescript, f"pragma journal_mode = {mode}; insert into t values(8)")
    print(con.execute("select count(*) from t").fetchone())`, gopy.Config{Files: sandbox.AllowedPaths{Write: []string{"a.db"}, Dir: dir}.Files()})
	const refused = "OperationalError unable to open database file\n"
	assert.Equal(t, refused+"(1,)\n(2,)\n"+refused+"(2,)\n", out)
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Len(t, entries, 1)
}

func TestALogNeedsOnlyAGrantForReading(t *testing.T) {
	dir := t.TempDir()
	output(t, `
import shutil
con = sqlite3.connect("closed.db")
con.executescript("pragma journal_mode = wal; create table t(a); insert into t values(7)")
for suffix in "", "-wal": shutil.copyfile("closed.db" + suffix, "open.db" + suffix)
con.close()`, gopy.Config{Files: granting(dir)})
	const script = `
for name in "closed.db", "open.db":
    con = sqlite3.connect(name)
    attempt(lambda: print(con.execute("select * from t").fetchall()) or con.execute("insert into t values(8)"))
    con.close()`
	assert.Equal(t, strings.Repeat("[(7,)]\nOperationalError attempt to write a readonly database\n", 2),
		output(t, script, gopy.Config{Files: sandbox.AllowedPaths{Read: []string{dir}, Dir: dir}.Files()}))
	assert.Equal(t, strings.Repeat("OperationalError unable to open database file\n", 2), // A log that is out of sight may hold rows.
		output(t, script, gopy.Config{Files: sandbox.AllowedPaths{Read: []string{"closed.db", "open.db"}, Dir: dir}.Files()}))
}

func TestADatabaseSurvivesTheWriteQuota(t *testing.T) {
	for _, mode := range []string{"delete", "wal"} {
		files := granting(t.TempDir())
		output(t, `sqlite3.connect("a.db").executescript("pragma journal_mode = `+mode+`; create table t(a); insert into t values(1)")`, gopy.Config{Files: files})
		_, err := run(t, `sqlite3.connect("a.db").executescript("update t set a = zeroblob(300000)")`,
			gopy.Config{Files: files, Limits: sandbox.Limits{MaxFileWrite: 100_000}})
		require.ErrorContains(t, err, "file write")
		assert.Equal(t, "[(1, 'ok')]\n",
			output(t, `print(sqlite3.connect("a.db").execute("select * from t, pragma_integrity_check").fetchall())`, gopy.Config{Files: files}))
	}
}

func TestALongLoopOverALogIsNotQuadratic(t *testing.T) {
	out := output(t, `
a, b = sqlite3.connect("a.db"), sqlite3.connect("a.db")
a.executescript("pragma journal_mode = wal; create table t as `+endless+`select i from n limit 3000")
kept, rows = [[] for _ in range(20000)], a.execute("select * from t")
b.executescript("insert into t values(0)")
print(sum(a.execute("select ?", row).fetchone()[0] for row in rows), a.execute("select count(*) from t").fetchone())`,
		gopy.Config{Files: granting(t.TempDir()), Limits: sandbox.Limits{MaxSteps: 10_000_000}})
	assert.Equal(t, "4501500 (3001,)\n", out)
}

func TestRunsShareNoMemory(t *testing.T) {
	const script = `
shared = sqlite3.connect("file:x?mode=memory&cache=shared", uri=True)
shared.execute("create table t(a)")
print(con.execute("pragma hard_heap_limit").fetchone())
con.execute("pragma hard_heap_limit = 9000000")`
	var out strings.Builder
	s := gopy.NewSession(gopy.Config{Stdout: &out, Extensions: []gopy.Extension{sqlite3.Extension}})
	defer func() { assert.NoError(t, s.Close(t.Context())) }()
	_, err := s.Exec(t.Context(), prelude+script)
	require.NoError(t, err)
	assert.Equal(t, "(0,)\n", output(t, script, gopy.Config{}))
}

func TestQuotas(t *testing.T) {
	const fill = `sqlite3.connect("a.db").execute("create table t as select zeroblob(300000)").connection.close()` + "\n"
	for want, c := range map[string]struct {
		script string
		limits sandbox.Limits
	}{
		"file write":          {fill, sandbox.Limits{MaxFileWrite: 100_000}},
		"file read":           {fill + `sqlite3.connect("a.db").execute("select * from t").fetchall()`, sandbox.Limits{MaxFileRead: 100_000}},
		"Too many open files": {"try: kept = [sqlite3.connect(f'{i}.db') for i in range(9)]\nexcept sqlite3.Error as e: raise e.__cause__", sandbox.Limits{MaxOpenFiles: 4}},
	} {
		_, err := run(t, c.script, gopy.Config{Files: granting(t.TempDir()), Limits: c.limits})
		assert.ErrorContains(t, err, want)
	}
}

func TestMemoryCountsAgainstTheRun(t *testing.T) {
	for _, sql := range []string{
		"select length(randomblob(30000000))",
		"create table t as " + endless + "select randomblob(9000) from n limit 4000",
		"create temp table t as " + endless + "select randomblob(9000) from n limit 4000",
	} {
		out := output(t, `attempt(con.execute, sql); con.close(); print(len(bytes(8_000_000)))`,
			gopy.Config{Globals: map[string]any{"sql": sql}, Limits: sandbox.Limits{MaxMemory: 16 << 20}})
		assert.Regexp(t, `^MemoryError .*limit.*\n8000000\n$`, out, sql)
	}
}

func TestCallbacksCannotRecurseWithoutEnd(t *testing.T) {
	out := output(t, `
con.create_function("f", 0, lambda: con.execute("select f()").fetchone()[0])
attempt(con.execute, "select f()")
print(con.execute("select 1").fetchone())`, gopy.Config{})
	assert.Equal(t, "OperationalError user-defined function raised exception\n(1,)\n", out)
}

func TestCallbacksCannotPullTheConnectionAway(t *testing.T) {
	out := output(t, `
con.set_authorizer(lambda *args: attempt(con.execute, "create table u(a)") and 0 or con.set_authorizer(None) or 0)
con.execute("select 1")
con.create_function("f", 0, con.close)
attempt(con.execute, "select f() union all select f()")
attempt(con.execute, "select 1")`, gopy.Config{})
	assert.Regexp(t, `^ProgrammingError Cannot use a database inside.*\n(ProgrammingError Cannot operate on a closed database.\n){2}$`, out)
}

func TestClockAndZone(t *testing.T) {
	out := output(t, `print(con.execute("select datetime('now'), datetime('now', 'localtime'), time('2001-01-01 03:00', 'utc')").fetchone())`,
		gopy.Config{Now: func() time.Time { return time.Unix(1e9, 0) }, Location: time.FixedZone("", 77*60)})
	assert.Equal(t, "('2001-09-09 01:46:40', '2001-09-09 03:03:40', '01:43:00')\n", out)
}

func TestSeed(t *testing.T) {
	draw := func(seed *int64) string {
		return output(t, `print(con.execute("select random()").fetchone())`, gopy.Config{Seed: seed})
	}
	first := draw(new(int64(1)))
	assert.Equal(t, first, draw(new(int64(1))))
	assert.NotEqual(t, first, draw(new(int64(2))))
	assert.NotEqual(t, draw(nil), draw(nil))
}
