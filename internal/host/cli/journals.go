package cli

// This file is --record and --replay.

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"strings"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/grant"
	"github.com/gopy/gopy/internal/journal"
	"github.com/gopy/gopy/sandbox"
)

func naming(field func(*Options) *string) func(*Options, string) error {
	return func(o *Options, value string) error {
		if *field(o) = value; value == "" {
			return errors.New("it is empty")
		}
		return nil
	}
}

func setMaxJournal(o *Options, value string) (err error) {
	o.MaxJournal, err = parseLimit(parseSize, value)
	return err
}

// checkJournalOptions returns what is wrong with their company.
func (o *Options) checkJournalOptions() error {
	switch uses := o.Record != "" || o.Replay != ""; {
	case o.Record != "" && o.Replay != "":
		return errors.New("--record and --replay cannot be used together")
	case o.MaxJournal != 0 && !uses && !o.Batch:
		return errors.New("--max-journal needs --record or --replay, or --batch")
	case uses && (o.Batch || o.Check || o.Flags.Inspect > 0):
		return errors.New("--record and --replay take no --batch, --check or -i")
	}
	return nil
}

// record is execute under a journal. Each entry is written as it is made, so that a process which is killed leaves them.
func (c *Command) record(ctx context.Context, o *Options, job Job) (gopy.Result, error) {
	file, err := createJournal(grant.Join(c.From, o.Record))
	if err != nil {
		return gopy.Result{}, fmt.Errorf("can't record to '%s': %w", o.Record, withoutPath(err))
	}
	own := *o
	own.Config.Journal = &gopy.Journal{MaxSize: o.MaxJournal, Store: func(entry []byte) error {
		_, err := file.Write(append(entry, '\n'))
		return err
	}}
	result, err := c.execute(ctx, &own, job)
	if closing := file.Close(); closing != nil && err == nil {
		err = fmt.Errorf("can't record to '%s': %w", o.Record, withoutPath(closing))
	}
	return result, err
}

// journalStart is how the files that record writes begin.
const journalStart = `{"n":1,"kind":"journal"`

// createJournal returns an empty file that only its owner can read. It replaces only another journal, since a
// forgotten argument would make the script's name that of the file.
func createJournal(path string) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600) //nolint:gosec // The command line has named it.
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err == nil && info.Mode().IsRegular() {
		start := make([]byte, len(journalStart))
		if _, _ = file.ReadAt(start, 0); info.Size() > 0 && string(start) != journalStart { // A failure makes them differ.
			err = errors.New("it exists, and is not a journal")
		} else if err = file.Chmod(0o600); err == nil {
			err = file.Truncate(0)
		}
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

// replayTimeouts is how many times --timeout a whole replay may take, however many calls its journal holds. It is
// more than one call gets.
const replayTimeouts = 5

// replay shows the run that a journal holds, which has the script too. It asks nothing of the machine.
func (c *Command) replay(ctx context.Context, o *Options) (gopy.Result, error) {
	j, err := c.loadJournal(o)
	var r recording
	if err == nil {
		r, err = recordingIn(j)
	}
	if err != nil {
		return gopy.Result{}, fmt.Errorf("can't replay '%s': %w", o.Replay, withoutPath(err))
	} else if err := c.compareScript(ctx, o, r.first); err != nil {
		return gopy.Result{}, err
	}
	return c.show(ctx, o, r)
}

// A recording is a journal that holds a run.
type recording struct {
	journal  *gopy.Journal
	settings *journal.Settings
	first    *journal.Entry
}

func recordingIn(j *gopy.Journal) (recording, error) {
	data, _ := j.MarshalJSON() // It cannot fail.
	settings, first := journal.Opening(data)
	if first == nil {
		return recording{}, errors.New("it holds no run")
	}
	return recording{j, settings, first}, nil
}

// show replays a recording with its output, and goes no further than it does.
func (c *Command) show(ctx context.Context, o *Options, r recording) (gopy.Result, error) {
	settings, first := r.settings, r.first
	names := func(recorded *[]journal.Text) []string {
		if recorded == nil {
			return nil
		}
		return append([]string{}, journal.Convert[string](*recorded)...)
	}
	o.Call, o.Config.AllowImports = string(first.Entry), names(settings.AllowImports)
	o.Config.Profile = &sandbox.Profile{
		Limits: o.Limits(), Modules: names(settings.Modules), DynamicCode: settings.DynamicCode,
		ChangeFiles: settings.ChangeFiles, WalkFiles: settings.WalkFiles, ShowDir: settings.ShowDir,
	}
	own := *o
	own.Config.Journal, own.Config.Files, own.Config.Stdin, own.Scratch = r.journal, sandbox.Files{}, nil, 0
	session := c.newSession(&own)
	defer session.Close(ctx) //nolint:errcheck // The journal's last call has closed it, or else the replay has failed.
	limited, cancel := context.WithTimeout(ctx, min(o.Limits().Timeout, math.MaxInt64/replayTimeouts)*replayTimeouts)
	defer cancel()
	result, err := c.described(session.Resume(context.WithValue(limited, journal.ShowKey{}, true)))
	if departure, ok := errors.AsType[*gopy.JournalError](err); ok {
		departure.Reason += higherLimits(o.Limits(), first.Limits)
	}
	return result, err
}

func (c *Command) loadJournal(o *Options) (*gopy.Journal, error) {
	file, err := os.Open(grant.Join(c.From, o.Replay))
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // It was only read.
	j := &gopy.Journal{MaxSize: o.MaxJournal}
	return j, j.Load(file)
}

// compareScript makes sure that a script which the command line names, as it need not, is the journal's.
func (c *Command) compareScript(ctx context.Context, o *Options, first *journal.Entry) error {
	if !o.HasScript() {
		return nil
	}
	job, err := c.job(ctx, o)
	if err == nil && (job.Module != "" && job.Module != string(first.Name) || !journal.SameSource(journal.Text(job.Source), first.Source)) {
		return &gopy.JournalError{Entry: first.N, Reason: "it holds another script, which runs if the command line names none"}
	}
	return err
}

// higherLimits names the options that the recording had higher, which a journal is not trusted to raise.
func higherLimits(present sandbox.Limits, recorded map[string]journal.Int) string {
	var options []string
	for _, l := range [...]struct {
		field, option string
		present       int64
	}{
		{"MaxMemory", "--max-memory", present.MaxMemory}, {"MaxDepth", "--max-depth", present.MaxDepth},
		{"MaxStdin", "--max-stdin", present.MaxStdin}, {"MaxFileWrite", "--max-write", present.MaxFileWrite},
	} {
		lifted := sandbox.Limits{MaxSteps: sandbox.Unlimited}.Finite().MaxSteps
		if was, limited := recorded[l.field]; int64(was) > l.present || !limited && l.present < lifted {
			options = append(options, l.option)
		}
	}
	if len(options) == 0 {
		return ""
	}
	return "; the recording had a higher " + strings.Join(options, " and ")
}
