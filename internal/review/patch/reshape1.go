package patch

import (
	"hash/fnv"
	"strings"

	"github.com/dictproc/dictproc/entry"
)

// Reshapes is the splits, joins and removals of format 1, ready to be made. It is safe for concurrent use.
type Reshapes []*ready

// IsReshape reports whether the patch is among those.
func (p Patch) IsReshape() bool { return p.IsFormat1() && p.Structural() }

// ReshapesOf picks them from some patches.
func ReshapesOf(patches []Patch, classes entry.Classes) (reshapes Reshapes) {
	for _, p := range patches {
		if !p.IsReshape() {
			continue
		}
		if r := prepare(p, classes); r != nil {
			reshapes = append(reshapes, r)
		}
	}
	return reshapes
}

// Version changes with them, and is 0 if there are none.
func (all Reshapes) Version() (version int64) {
	hash := fnv.New32a()
	for _, p := range all {
		hash.Write([]byte(p.id))
		version = int64(hash.Sum32())
	}
	return version
}

// Reshaper makes them in one page's entries, as they come.
type Reshaper struct {
	reshapes Reshapes
	emit     func(entry.Source) error
	ignore   func(entry.Source) error
	held     *entry.Source // the next entry may join it
	count    int
	Applied  []string // the patches' ids
}

// Start returns a Reshaper that numbers the entries anew. Close it at the page's end.
func (all Reshapes) Start(emit, ignore func(entry.Source) error) *Reshaper {
	return &Reshaper{reshapes: all, emit: emit, ignore: ignore}
}

// Add takes the page's next entry.
func (r *Reshaper) Add(source entry.Source) error {
	if r.reshapes == nil {
		return r.emit(source)
	}
	// Each patch applies once to an entry, and may have been made on what an earlier one left.
	return r.add(source, make([]bool, len(r.reshapes)))
}

func (r *Reshaper) add(source entry.Source, used []bool) error {
	text := source.Text.Plain
	for i, p := range r.reshapes {
		if used[i] || !strings.HasPrefix(text, p.Entry) {
			continue
		}
		at := entry.IndexOnce(text, p.old.Plain)
		switch whole := p.Entry == head(text); {
		case p.Action == Split && at > 0 && head(text[:at]) == p.Entry:
			used[i], r.Applied = true, append(r.Applied, p.id)
			first, second := source.Split(at)
			if err := r.add(first, used); err != nil {
				return err
			}
			return r.add(second, used)
		case p.Action == Join && whole && r.held != nil:
			used[i], r.Applied = true, append(r.Applied, p.id)
			joined := r.held.Join(source)
			r.held = nil
			return r.add(joined, used)
		case p.Action == Ignore && whole:
			r.Applied = append(r.Applied, p.id)
			return r.ignore(source)
		}
	}
	err := r.Close()
	r.held = &source
	return err
}

// Close sends on the entry that was held back.
func (r *Reshaper) Close() error {
	if r.held == nil {
		return nil
	}
	source := *r.held
	source.Ordinal, r.count, r.held = r.count, r.count+1, nil
	return r.emit(source)
}
