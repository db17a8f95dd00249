// Package tuning holds the switches that gopy's own tests set and hosts cannot.
package tuning

// PlainNodes, as the key of a context value that is not nil, turns the evaluator's
// specialised nodes off for runs with that context.
type PlainNodes struct{}
