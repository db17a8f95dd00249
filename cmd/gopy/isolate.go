package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/budget"
	"github.com/gopy/gopy/internal/host/cli"
	"github.com/gopy/gopy/lexer"
	"github.com/gopy/gopy/sandbox"
	"github.com/gopy/gopy/worker"
)

// isolate makes the command run its jobs in workers, which end when the process does.
func isolate(ctx context.Context, command *cli.Command, o *cli.Options) error {
	pool, err := worker.New(ctx, worker.Options{
		Size: o.Parallelism(), Paths: o.Grants, Scratch: o.Scratch, MaxMemory: o.Limits().MaxMemory, Auto: o.Isolate == "auto",
	})
	if errors.Is(err, errors.ErrUnsupported) {
		err = fmt.Errorf("%w\n--isolate=auto runs with the walls that there are", err)
	}
	if err != nil {
		return &cli.Failure{Type: "IsolationError", Message: err.Error(), Status: cli.ExitInternal}
	}
	o.Isolation, o.Config.Files = pool.Isolation(), sandbox.Files{}
	command.Execute = func(ctx context.Context, o *cli.Options, job cli.Job) (gopy.Result, error) {
		result, err := executeIn(ctx, pool, job, o.Config)
		return result.Result, asFailure(err)
	}
	command.NewSession, command.Describe = pool.NewSession, asFailure
	command.Preload = func(ctx context.Context, o *cli.Options, job cli.Job) error {
		source, err := textOf(job, o.Config.Stderr)
		if err != nil {
			return err
		}
		return asFailure(pool.Preload(ctx, job.Name, source, o.Config))
	}
	return nil
}

// asFailure describes the errors that only a pool has.
func asFailure(err error) error {
	if errors.Is(err, worker.ErrLost) {
		return &cli.Failure{Type: "WorkerLost", Message: err.Error(), Status: cli.ExitInternal}
	}
	return err
}

// textOf decodes a job's source, since a pool takes text. It prints a fault as a run would.
func textOf(job cli.Job, stderr io.Writer) (string, error) {
	if job.IsText {
		return string(job.Source), nil
	}
	text, err := lexer.Decode(string(job.Source), job.Name, budget.Unlimited{})
	if err != nil {
		_, err = gopy.Compile(job.Name, job.Source) // It gets no further, and describes the fault.
	}
	if fault, ok := errors.AsType[*gopy.SyntaxError](err); ok {
		_, _ = io.WriteString(stderr, fault.Traceback) // The error itself is returned.
	}
	return text, err
}

// executeIn is Job.Execute in a worker.
func executeIn(ctx context.Context, pool *worker.Pool, job cli.Job, config gopy.Config) (worker.Result, error) {
	source, err := textOf(job, config.Stderr)
	switch {
	case err != nil:
		return worker.Result{}, err
	case job.Module != "":
		return pool.RunModule(ctx, job.Module, config)
	case job.Check:
		err := pool.Check(ctx, job.Name, source, config)
		if fault, ok := errors.AsType[*gopy.SyntaxError](err); ok {
			_, _ = io.WriteString(config.Stderr, fault.Traceback) // The error itself is returned.
		}
		return worker.Result{}, err
	case job.Call != "" || config.Snippet:
		return pool.CallJSON(ctx, job.Name, source, job.Call, job.Input, config)
	default:
		return pool.Run(ctx, job.Name, source, config)
	}
}
