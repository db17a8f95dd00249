package sqlite3_test

import (
	"context"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/optional/sqlite3"
	"github.com/gopy/gopy/sandbox"
)

// A session has run the prelude, in a folder of its own.
type session struct {
	*gopy.Session
	t   *testing.T
	out strings.Builder
}

func newSession(t *testing.T, config gopy.Config) *session {
	s := &session{t: t}
	config.Stdout, config.Extensions, config.Files = &s.out, []gopy.Extension{sqlite3.Extension}, granting(t.TempDir())
	s.Session = gopy.NewSession(config)
	t.Cleanup(func() { assert.NoError(t, s.Close(context.Background())) })
	s.output(prelude)
	return s
}

func (s *session) output(script string) string {
	s.out.Reset()
	_, err := s.Exec(s.t.Context(), script)
	require.NoError(s.t, err)
	return s.out.String()
}

// leavesNothing fails the test if it ends with more goroutines or descriptors than it has now.
func leavesNothing(t *testing.T) {
	descriptors := func() int {
		entries, _ := os.ReadDir("/dev/fd")
		return len(entries)
	}
	opened, goroutines := descriptors(), runtime.NumGoroutine()
	t.Cleanup(func() {
		assert.LessOrEqual(t, descriptors(), opened)
		assert.Eventually(t, func() bool { return runtime.NumGoroutine() <= goroutines+1 }, 10*time.Second, time.Millisecond) // Eventually has one.
	})
}

// TestStops stops a statement in the middle of a transaction that has reached the file.
func TestStops(t *testing.T) {
	const (
		query = `disk.execute("` + endless + `select count(*) from (select * from n limit 300000000)")`
		kept  = "(1,)\n"
		lost  = "MemoryError SQLite overflowed its stack of 64 KiB or was cut short, and its open connections are lost\n"
	)
	onThread := func(script string) string {
		return "(thread := threading.Thread(target=lambda: " + script + ")).start(); thread.join()"
	}
	for name, c := range map[string]struct {
		script, after string
		steps         int64
	}{
		"steps":                 {query, kept, 1_000_000},
		"steps of an insertion": {`disk.execute("insert into t ` + endless + `select i from n limit 3000000")`, kept, 1_000_000},
		"a query":               {query, kept, 0},
		"a query on a thread":   {onThread(query), kept, 0},
		"a function":            {`disk.create_function("f", 1, time.sleep); disk.execute("select f(20)")`, kept, 0},
		"a slow host":           {`disk.create_function("f", 0, slow); disk.execute("select f()")`, kept, 0},
		"a lock":                {`stop_soon(); sqlite3.connect("a.db", timeout=20).execute("begin exclusive")`, kept, 0},
		"a busy connection":     {`threading.Thread(target=lambda: ` + query + `).start(); time.sleep(0.001); disk.execute("select 1")`, kept, 0},
		"one instr":             {`disk.execute("select instr(?, ?)", ("a" * 3_000_000, "a" * 1_500_000 + "b"))`, lost, 0},
		"one LIKE on a thread":  {onThread(`disk.execute("select ? like ?", ("a" * 1_000_000, "%" + "a" * 40_000 + "b"))`), lost, 0},
		"one trim":              {`disk.execute("select trim(?, ?)", ("a" * 1_000_000, "b" * 40_000 + "a"))`, lost, 0},
	} {
		t.Run(name, func(t *testing.T) {
			leavesNothing(t)
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			s := newSession(t, gopy.Config{Limits: sandbox.Limits{MaxSteps: c.steps}, Globals: map[string]any{
				"stop_soon": gopy.Func(func(context.Context, []any, map[string]any) (any, error) {
					if c.steps == 0 {
						time.AfterFunc(20*time.Millisecond, cancel)
					}
					return nil, nil
				}),
				"slow": gopy.Func(func(ctx context.Context, _ []any, _ map[string]any) (any, error) {
					<-ctx.Done()
					time.Sleep(150 * time.Millisecond)
					return nil, nil
				}),
			}})
			s.output(`
import threading, time
disk = sqlite3.connect("a.db", check_same_thread=False)
disk.executescript("pragma cache_size = 1; create table t(a); insert into t values(1); begin; insert into t values(zeroblob(99999))")
disk.set_trace_callback(stop_soon)`)
			began := time.Now()
			_, err := s.Exec(ctx, c.script)
			if c.steps > 0 {
				require.ErrorContains(t, err, "step limit")
			} else {
				require.ErrorIs(t, err, context.Canceled)
			}
			took, after := time.Since(began), s.output(`attempt(lambda: print(con.execute("select 1").fetchone()))`)
			assert.Less(t, took, 5*time.Second)
			if took < 100*time.Millisecond || c.after == lost || name == "a slow host" { // A loaded machine can miss the grace.
				assert.Equal(t, c.after, after)
			}
			assert.Equal(t, "[(1, 'ok')]\n", s.output(`
disk.close()
print(sqlite3.connect("a.db").execute("select * from t, pragma_integrity_check").fetchall())`))
		})
	}
}

func TestTheTimeoutEndsARun(t *testing.T) {
	leavesNothing(t)
	_, err := run(t, `sqlite3.connect("a.db").execute("select instr(?, ?)", ("a" * 3_000_000, "a" * 1_500_000 + "b"))`,
		gopy.Config{Files: granting(t.TempDir()), Limits: sandbox.Limits{Timeout: 200 * time.Millisecond}})
	var stop *gopy.LimitError
	assert.ErrorAs(t, err, &stop)
}

func TestDeepSQL(t *testing.T) {
	const overflow = "MemoryError SQLite overflowed its stack"
	leavesNothing(t)
	s := newSession(t, gopy.Config{})
	s.output(`
from concurrent.futures import ThreadPoolExecutor
def chain(form, n, joint=""): return joint.join(form.format(i + 1, i) for i in range(n))
def run(sql): attempt(lambda: sqlite3.connect(":memory:").executescript(sql) and print("fits"))`)
	for sql, want := range map[string]string{
		`"select " + chain("random()", 300, "+")`:                                                                    "fits",
		`"select " + chain("random()", 990, "+")`:                                                                    overflow,
		`"select " + "abs(" * 800 + "1" + ")" * 800`:                                                                 overflow,
		`"select 1" + " collate binary" * 20000`:                                                                     "OperationalError Expression tree is too large",
		`"select " + "(" * 20000`:                                                                                    "OperationalError Recursion limit",
		`chain("select 1", 200, " union all ")`:                                                                      "fits",
		`chain("select 1", 500, " union all ")`:                                                                      overflow,
		`chain("select 1", 600, " union ")`:                                                                          "OperationalError too many terms",
		`"select json('" + "[" * 999 + "]" * 999 + "')"`:                                                             "fits",
		`"select json_set('{}', '$" + ".a" * 20000 + "', 1)"`:                                                        overflow,
		`"select '" + "a" * 20000 + "' like '" + "%a" * 20000 + "'"`:                                                 overflow,
		`chain("create view v{} as select * from v{};", 700) + "select * from v700"`:                                 overflow,
		`"with " + chain("v{} as (select (select * from v{})" + "+1" * 200 + ")", 700, ",") + " select * from v700"`: overflow,
		`"create table t0(a);" + chain("create table t{0}(a); create trigger g{0} delete on t{1} begin delete from t{0}; end;", 200) + "delete from t0"`: overflow,
		`"pragma recursive_triggers = 1; create table t(a); create trigger g insert on t begin insert into t values(1); end; insert into t values(1)"`:   "OperationalError triggers nested too deep",
	} {
		out := s.output("sql = " + sql + "\nrun(sql)\nwith ThreadPoolExecutor() as pool: pool.submit(run, sql).result()\nrun('select 1')")
		assert.Regexp(t, "^("+want+".*\n){2}fits\n$", out, sql)
	}
}

func TestASessionGoesOnAfterMemoryError(t *testing.T) {
	s := newSession(t, gopy.Config{Limits: sandbox.Limits{MaxMemory: 16 << 20}})
	s.output(`con.executescript("create table t(a); insert into t values(1)")`)
	_, err := s.Exec(t.Context(), `con.execute("insert into t `+endless+`select randomblob(9000) from n limit 4000")`)
	require.ErrorContains(t, err, "MemoryError")
	assert.Equal(t, "[(1, 'ok')]\n", s.output(`print(con.execute("select * from t, pragma_integrity_check").fetchall())`))
}

func TestClosedDatabasesKeepNoEngine(t *testing.T) {
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	s := newSession(t, gopy.Config{})
	s.output("import _sqlite3; con.close()")
	before := heap()
	s.output("kept = [db for _ in range(200) if not (db := _sqlite3.Database(b'', 0)).close()]")
	assert.Less(t, heap()-before, int64(200*2000))
}

func TestAPanicOfTheHostIsNotTakenForSQLites(t *testing.T) {
	leavesNothing(t)
	for _, script := range []string{"work()", "import threading; threading.Thread(target=work).start()"} {
		_, err := run(t, `
def work():
    con = sqlite3.connect("a.db")
    con.create_function("f", 0, crash)
    con.execute("select f()")
`+script, gopy.Config{Files: granting(t.TempDir()), Globals: map[string]any{
			"crash": gopy.Func(func(context.Context, []any, map[string]any) (any, error) { panic("boom") }),
		}})
		assert.ErrorContains(t, err, "boom")
	}
}
