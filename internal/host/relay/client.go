package relay

// This file is the script's side: it makes a Config's values of what the host has sent, and sends back the script's.

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/host/crossing"
	"github.com/gopy/gopy/internal/host/remote"
	"github.com/gopy/gopy/internal/host/tools"
	"github.com/gopy/gopy/internal/journal"
)

// A Client is the script's side of one session.
type Client struct {
	// Session must be set before the script runs.
	Session *gopy.Session

	line     Line
	zone     *time.Location
	released *releases // Of the host's refs.
	depth    int       // Of the questions that the script waits for.

	mu           sync.Mutex // It guards the rest, which the goroutine that receives shares.
	functions    map[int64]*gopy.Function
	lastFunction int64
	handles      map[string]reflect.Type // By the number of the class.
	exceptions   []known
	thrown       recent[*gopy.Exception]
	collector
}

// NewClient returns a Client that asks its questions on that line.
func NewClient(line Line, zone *time.Location) *Client {
	return &Client{line: line, zone: zone, released: &releases{}}
}

// A held is one of the host's refs, which is released with it.
type held struct {
	client *Client
	number int64
}

func (c *Client) hold(number int64) *held {
	h := &held{c, number}
	runtime.AddCleanup(h, c.released.add, number)
	c.made++
	return h
}

// decode takes a payload of the host's, which is trusted.
func (c *Client) decode(data []byte) []any {
	c.mu.Lock()
	defer c.mu.Unlock()
	values, err := (&decoder{in: data, meter: budget.Unlimited{}, deref: c.deref, forPython: true}).payload(c.release)
	if err != nil {
		panic(err)
	}
	return values
}

func (c *Client) release(number int64) {
	if f := c.functions[number]; f != nil {
		delete(c.functions, number)
		f.Release(context.Background())
	} else if at := c.thrown.place(-number); at >= 0 {
		c.thrown.kept[at] = nil
	}
}

// handleType returns a type for the handles of one class, since a session tells classes apart by their Go types.
func (c *Client) handleType(class string) reflect.Type {
	if c.handles == nil {
		c.handles = map[string]reflect.Type{}
	}
	if c.handles[class] == nil {
		c.handles[class] = reflect.StructOf([]reflect.StructField{
			{Name: "Held", Type: reflect.TypeFor[*held](), Tag: reflect.StructTag(class)},
		})
	}
	return c.handles[class]
}

func (c *Client) deref(r ref) (any, error) {
	switch r.kind {
	case refFunction:
		if f := c.functions[r.number]; f != nil {
			return f, nil
		}
		return &crossing.Refusal{Reason: "the function was released"}, nil
	case refHandle:
		h := reflect.New(c.handleType(r.text)).Elem()
		h.Field(0).Set(reflect.ValueOf(c.hold(r.number)))
		return h.Interface(), nil
	case refItems, refPairs:
		return c.hold(r.number).sequence(r.kind == refPairs), nil
	case refTool:
		tool := &farTool{held: c.hold(r.number)}
		if err := json.Unmarshal([]byte(r.text), &tool.description); err != nil || !tool.description.Bare {
			return gopy.Tool{Func: tool}, err
		}
		return gopy.Func(tool.callBare), nil
	case refClass, refException:
		var d declaration
		err := json.Unmarshal([]byte(r.text), &d)
		return c.class(r.kind, className(r.number), &d), err
	case refRefusal:
		refused := &crossing.Refusal{}
		return refused, json.Unmarshal([]byte(r.text), refused)
	}
	return nil, fmt.Errorf("unknown ref %q", r.kind)
}

func (c *Client) class(kind byte, name string, d *declaration) any {
	if kind == refException {
		c.exceptions = append(c.exceptions, known{name, classError(name)})
		return gopy.ExceptionClass{Base: string(d.Base), Doc: string(d.Doc), Is: classError(name)}
	}
	class := gopy.HandleClass{Type: c.handleType(name), Doc: string(d.Doc), Methods: map[string]gopy.Tool{}}
	for _, m := range d.Methods {
		class.Methods[string(m.Name)] = gopy.Tool{Func: &farTool{held: c.hold(m.Number), description: m.Description}}
	}
	return class
}

// encode leaves functions unnumbered if the values are only to be fitted.
func (c *Client) encode(onlyFit bool, values ...any) []byte {
	c.mu.Lock()
	defer c.mu.Unlock()
	return (&encoder{zone: c.zone, refTo: func(value any) ref { return c.refTo(value, onlyFit) }}).payload(values, c.released)
}

func (c *Client) refTo(value any, onlyFit bool) ref {
	switch v := value.(type) {
	case *gopy.Function:
		if onlyFit {
			return ref{kind: refFunction}
		} else if c.lastFunction++; c.functions == nil {
			c.functions = map[int64]*gopy.Function{}
		}
		c.functions[c.lastFunction] = v
		return ref{kind: refFunction, number: c.lastFunction}
	case crossing.Unknown:
		return ref{kind: refUnknown}
	case crossing.Lost:
		return ref{kind: refLost, text: v.Class}
	}
	return ref{kind: refHandle, number: reflect.ValueOf(value).Field(0).Interface().(*held).number}
}

// byName undoes a dict whose keys are the bytes of Go's strings.
func byName(dict any) map[string]any {
	named := map[string]any{}
	for pair := range slices.Chunk(dict.(journal.Dict), 2) {
		named[reflect.ValueOf(pair[0]).String()] = pair[1]
	}
	return named
}

// Members undoes the Server's.
func (c *Client) Members(data []byte, config *gopy.Config) {
	if values := c.decode(data); values != nil {
		config.Globals, config.Modules = byName(values[0]), map[string]map[string]any{}
		for name, members := range byName(values[1]) {
			config.Modules[name] = byName(members)
		}
	}
}

// Arguments undoes the Server's.
func (c *Client) Arguments(data []byte, r *remote.Request) {
	values := c.decode(data)
	if r.Function, r.Args = values[0], values[1].([]any); values[2] != nil {
		r.Args = append(r.Args, gopy.Keywords(byName(values[2])))
	}
}

// Result returns the payload for the value of a request.
func (c *Client) Result(value any) []byte { return c.encode(false, value) }

// Failure returns what to send for an error that the session has given, or nil for nil.
func (c *Client) Failure(err error) *Failure {
	if err == nil {
		return nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	f := failureOf(err, c.exceptions)
	number, _ := errors.AsType[hostError](err)
	f.Number = int64(number)
	return f
}

// Threw notes an exception that a call back has ended with, which its tool may pass on.
func (c *Client) Threw(e *gopy.Exception) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.thrown.add(e)
}

// errorOf returns the error of a tool, or nil.
func (c *Client) errorOf(a *answer) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch f := a.Failure; {
	case a.Misfit != nil:
		return a.Misfit
	case a.Ended:
		return tools.ErrNoMore
	case f == nil:
		return nil
	case f.Stop:
		return gopy.Stop(f.err(c.exceptions, hostError(f.Number)))
	case c.thrown.get(f.Thrown) != nil:
		return f.err(c.exceptions, c.thrown.get(f.Thrown), hostError(f.Number))
	default:
		return f.err(c.exceptions, hostError(f.Number))
	}
}
