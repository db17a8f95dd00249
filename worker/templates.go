package worker

// This file keeps the scripts that templates are made of, since each worker has to make its own.

import (
	"context"
	"errors"
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/gopy/gopy"
	"github.com/gopy/gopy/internal/host/relay"
	"github.com/gopy/gopy/internal/host/remote"
	"github.com/gopy/gopy/sandbox"
)

// maxTemplates is how many a worker keeps.
const maxTemplates = 8

// A recipe makes a template. It does not change once that has first been made.
type recipe struct {
	pool         *Pool
	id           int64
	name, source string
	config       gopy.Config // For making it again.
	base         *recipe     // Nil unless the script runs in a fork.
	bytes        int64       // As the first worker said.
	*recording               // Nil if the script is to be run anew.
}

// A recording is what lets a script be replayed with nothing of the host's.
type recording struct {
	entries, members []byte
	server           *relay.Server
	ownFiles         bool
	fileOps          []fileOp
}

var errForeign = errors.New("worker: Config.Template is not this pool's; make one with Pool.Template, or use Pool.Preload")

// recipeOf returns nil for no template.
func (p *Pool) recipeOf(template *gopy.Template) (*recipe, error) {
	if template == nil {
		return nil, nil
	} else if own, ok := relay.Root.PlaceOf(template).(*place); ok && own.pool == p {
		return own.forks, nil
	}
	return nil, errForeign
}

// place returns a Config whose runs and sessions are in the pool.
func (p *Pool) place(config gopy.Config) gopy.Config {
	forks, err := p.recipeOf(config.Template)
	config.Template = relay.Root.NewTemplate(&place{pool: p, forks: forks, refusal: err})
	return config
}

// Template runs a script in a worker, and returns what it leaves, as gopy.Session.Template does. Every run and session
// that has it as its Config.Template is in this pool, whichever package starts it.
//
// The script has its effects once. It is recorded as by a gopy.Journal, which each other worker replays before its first fork.
func (p *Pool) Template(ctx context.Context, name, source string, config gopy.Config) (*gopy.Template, error) {
	r, err := p.newRecipe(name, source, config)
	if err != nil {
		return nil, err
	}
	config.Journal = gopy.NewJournal()
	if err := r.run(ctx, config, nil); err != nil {
		return nil, forJob(err)
	}
	log, _ := relay.Root.Log(config.Journal)
	first := openingOf(&config, sandbox.Limits{})
	r.entries, r.ownFiles, r.fileOps = log.JSON(), first.OwnFiles, first.FileOps
	r.config.Globals, r.config.Modules, r.config.Files = nil, nil, sandbox.Files{}
	return relay.Root.NewTemplate(&place{pool: p, forks: r}), nil
}

// Preload makes each later job and session that has no Template start from a fork of what a script leaves. Each worker runs
// the script before its next job, so its effects on files and its calls of tools are repeated. Only this first run has config's streams.
func (p *Pool) Preload(ctx context.Context, name, source string, config gopy.Config) error {
	config.Stdin = nil
	r, err := p.newRecipe(name, source, config)
	if err == nil {
		err = r.run(ctx, config, nil)
	}
	if err == nil {
		p.preloaded.Store(r)
	}
	return forJob(err)
}

func (p *Pool) newRecipe(name, source string, config gopy.Config) (*recipe, error) {
	if config.Journal != nil {
		return nil, errors.New("worker: no template: a fork cannot have the script's journal")
	}
	base, err := p.recipeOf(config.Template)
	config.Stdin, config.Stdout, config.Stderr = nil, nil, nil
	config.Globals, config.Modules, config.Env = maps.Clone(config.Globals), maps.Clone(config.Modules), maps.Clone(config.Env)
	return &recipe{pool: p, id: p.recipes.Add(1), name: name, source: source, config: config, base: base}, err
}

// run makes the template in that worker or, for nil, in any.
func (r *recipe) run(ctx context.Context, config gopy.Config, again *process) error {
	config.Template = relay.Root.NewTemplate(&place{pool: r.pool, forks: r.base, makes: r, again: again})
	_, err := relay.Root.Do(ctx, gopy.NewSession(config), &remote.Request{
		Op: remote.OpRun, Name: r.name, Source: r.source, IsText: utf8.ValidString(r.source), Last: true,
	})
	return err
}

// makeIn sees to it that the worker has the template.
func (r *recipe) makeIn(ctx context.Context, w *process) error {
	if slices.Contains(w.templates, r) {
		return nil
	}
	return r.run(ctx, r.config, w)
}

func (r *recipe) madeIn(w *process, bytes int64) {
	if w.templates = append(w.templates, r); r.bytes == 0 {
		r.bytes = max(bytes, 1)
	}
}

// trimTemplates returns those that the worker is to keep: the one in use, which may be nil, and as many of the
// latest others as fit in a quarter of its memory.
func (w *process) trimTemplates(used *recipe, maxMemory int64) (ids []int64) {
	var kept []*recipe
	room := maxMemory / 4
	if used != nil {
		kept = append(kept, used)
	}
	for _, r := range slices.Backward(w.templates) {
		if r != used && r.bytes <= room && len(kept) < maxTemplates {
			kept, room = append(kept, r), room-r.bytes
		}
	}
	slices.Reverse(kept)
	for _, r := range kept {
		ids = append(ids, r.id)
	}
	w.templates = kept
	return ids
}
