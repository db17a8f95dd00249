package sqlite3_test

import (
	"context"
	"runtime"
	"runtime/debug"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/gopy/gopy"
)

// threaded has a query of several turns. What these tests do with one connection is a race in CPython.
const threaded = `
import threading, time
shared = sqlite3.connect("a.db", check_same_thread=False, timeout=20)
shared.execute("create table t(a)")
LONG = "` + endless + `select count(*) from (select * from n limit 10000)"
def start(work, *args, daemon=False):
    thread = threading.Thread(target=work, args=args, daemon=daemon)
    thread.start()
    return thread
`

func TestThreads(t *testing.T) {
	for name, c := range map[string]struct{ script, want string }{
		"closing waits for a statement that waits for a lock": {`
holder = sqlite3.connect("a.db")
holder.execute("begin exclusive")
writer = start(lambda: print("wrote", shared.executescript("insert into t values(1)") is not None))
time.sleep(0.005)
closer = start(lambda: print("closed", shared.close()))
time.sleep(0.005)
holder.commit()
writer.join(), closer.join()
print(holder.execute("select * from t").fetchall())`, "wrote True\nclosed None\n[(1,)]\n"},

		"those in line find a connection closed": {`
go, cur = threading.Event(), shared.cursor()
shared.create_function("f", 0, go.wait)
threads = [start(shared.executescript, "select f()"), start(shared.close), start(attempt, cur.execute, "select 1")]
go.set()
for thread in threads: thread.join()`, "ProgrammingError Cannot operate on a closed database.\n"},

		"one connection serves many": {`
def work(n):
    for _ in range(3):
        assert shared.execute(LONG).fetchall() == [(10000,)]
        cur = shared.execute("insert into t values(?)", (n,))
        assert (cur.rowcount, shared.execute("select a from t where rowid = ?", (cur.lastrowid,)).fetchone()) == (1, (n,))
        shared.commit()
for thread in [start(work, n) for n in range(4)]: thread.join()
print(shared.execute("select count(*) from t").fetchone())`, "(12,)\n"},

		"a busy thread does not starve another": {`
def work():
    for _ in range(200):
        if done: return print("done")
        shared.execute(LONG)
done = False
thread = start(work)
time.sleep(0.001)
done = shared.execute("select 1").fetchone()
thread.join()`, "done\n"},

		"a query within another keeps the turn": {`
def inner():
    other = sqlite3.connect(":memory:")
    other.create_function("f", 0, lambda: attempt(threading.Event().wait))
    other.execute("select f()")
con.create_function("f", 0, lambda: start(inner).join())
con.execute("select f()")`, "RuntimeError cannot wait for another thread in a callback from the host, SQLite or mro()\n"},

		"an overflow on one thread ends the query of another": {`
con.create_function("f", 0, lambda: start(attempt, shared.execute, "select " + "+".join(["random()"] * 990)).join())
try: con.execute("select f()")
except MemoryError: print(sqlite3.connect("a.db").execute("select count(*) from t").fetchone())`,
			"MemoryError SQLite overflowed its stack of 64 KiB or was cut short, and its open connections are lost\n(0,)\n"},

		"the run ends during a daemon's query": {`
start(shared.execute, LONG.replace("10000", "300000000"), daemon=True)
time.sleep(0.001)
print("end")`, "end\n"},
	} {
		t.Run(name, func(t *testing.T) {
			leavesNothing(t)
			assert.Equal(t, c.want, output(t, threaded+c.script, gopy.Config{Files: granting(t.TempDir()), Seed: new(int64(1))}))
		})
	}
}

func TestAQueryRestsBetweenTheCallsOfASession(t *testing.T) {
	s := newSession(t, gopy.Config{})
	s.output(threaded + `
go = threading.Event()
shared.create_function("f", 0, go.wait)
thread = start(lambda: print(shared.execute("select f()").fetchone()))
time.sleep(0.001)`)
	time.Sleep(150 * time.Millisecond) // More than the grace of a call that has ended.
	assert.Equal(t, "(1,)\n", s.output("go.set(); thread.join()"))
}

func TestThreadsKeepNoStackThatSQLiteGrew(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // A collection would shrink them.
	var stats runtime.MemStats
	output(t, threaded+`
def work():
    shared.execute("select json(?)", ("[" * 999 + "]" * 999,))
    barrier.wait()
barrier = threading.Barrier(100, measure)
for thread in [start(work) for _ in range(100)]: thread.join()`, gopy.Config{Files: granting(t.TempDir()), Globals: map[string]any{
		"measure": gopy.Func(func(context.Context, []any, map[string]any) (any, error) {
			runtime.ReadMemStats(&stats)
			return nil, nil
		}),
	}})
	t.Logf("%d kB of stacks", stats.StackInuse>>10)
	assert.Positive(t, stats.StackInuse)
	assert.Less(t, stats.StackInuse, uint64(100*128<<10))
}
