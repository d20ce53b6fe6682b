// Package choose finds the profile for some pages: the one that the user named, one
// beside them, the database's own, a built-in that recognises them, or an inferred one.
package choose

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/internal/learn/infer"
	"github.com/dictproc/dictproc/internal/lexicon/spell"
	"github.com/dictproc/dictproc/internal/source"
	"github.com/dictproc/dictproc/profile"
)

// InferName stands for a profile's name, to have one inferred.
const InferName = "infer"

// Profile is a profile that is ready to use, with where it came from.
type Profile struct {
	*engine.Engine
	Origin string // a path, or one of corpus.BuiltIn, Inferred and Given
	Reason string // for the summary
}

// Request is all that bears on the choice.
type Request struct {
	Given    *profile.Profile // one that code has loaded or made, which comes before all else
	Name     string           // a built-in's, a file or InferName; empty to leave the choice open
	Inputs   source.Inputs
	Encoding string
	Stored   corpus.Profile // the database's, if there is one
}

// For takes the first profile that there is, in the order of the package's comment.
func For(ctx context.Context, r Request) (Profile, error) {
	switch {
	case r.Given != nil:
		return given(r.Given)
	case r.Name == InferName && len(r.Inputs) == 0:
		return Profile{}, errors.New("a profile is inferred from pages; name them: dictproc run FOLDER --profile infer")
	case r.Name == InferName:
		return inferred(ctx, r)
	case r.Name != "":
		return Named(r.Name)
	}
	if path := BesideInputs(r.Inputs); path != "" {
		return fromFile(path)
	}
	if r.Stored.Text != nil {
		return reloaded(r.Stored, len(r.Inputs) > 0)
	}
	if name := Recognise(r.Inputs.Pages()); name != "" {
		return builtIn(name, "built in; it recognised the pages")
	}
	return inferred(ctx, r)
}

// Named loads a built-in profile or a file.
func Named(name string) (Profile, error) {
	if slices.Contains(profile.BuiltInNames(), name) {
		return builtIn(name, "built in")
	}
	chosen, err := fromFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("profile %s is neither a file nor built in; %s", name, spell.Suggest(name, profile.BuiltInNames()))
	}
	return chosen, err
}

// Stored builds a profile exactly as a database holds it.
func Stored(stored corpus.Profile) (Profile, error) {
	reason := "as stored in the database"
	if stored.Origin == corpus.Inferred {
		reason = "inferred; " + reason
	}
	e, err := engine.FromStored(stored)
	return Profile{e, stored.Origin, reason}, err
}

// ForStore returns the profile as a database keeps it.
func (p Profile) ForStore() corpus.Profile {
	return corpus.Profile{Origin: p.Origin, Name: p.Name, Version: p.Version, Text: p.Text}
}

// BesideInputs returns the path of the first profile that is in one of the folders or beside one of the files, or "".
func BesideInputs(inputs source.Inputs) string {
	for _, in := range inputs {
		if path := filepath.Join(in.Folder, profile.FileName); in.Folder != "" && source.IsFile(path) {
			return path
		}
	}
	return ""
}

func given(p *profile.Profile) (Profile, error) {
	e, err := engine.New(p)
	if err != nil {
		return Profile{}, err
	}
	e.Name = cmp.Or(e.Name, "unnamed")
	return Profile{e, corpus.Given, "given by a program"}, nil
}

func builtIn(name, reason string) (Profile, error) {
	p, err := profile.BuiltIn(name)
	if err != nil {
		return Profile{}, err
	}
	e, err := engine.New(p)
	return Profile{e, corpus.BuiltIn, reason}, err
}

func fromFile(path string) (Profile, error) {
	p, err := profile.Load(path)
	if err != nil {
		return Profile{}, err
	}
	e, err := engine.New(p)
	if err != nil {
		return Profile{}, err
	}
	e.Name = cmp.Or(e.Name, filepath.Base(path))
	origin, err := filepath.Abs(path)
	return Profile{e, origin, "from " + path}, err
}

// reloaded reads the database's profile again from where it came, if that is still there.
func reloaded(stored corpus.Profile, hasPages bool) (Profile, error) {
	switch {
	case stored.Origin == corpus.BuiltIn && slices.Contains(profile.BuiltInNames(), stored.Name):
		now, err := builtIn(stored.Name, "built in; the database's own")
		if err != nil || hasPages || now.Version == stored.Version {
			return now, err
		}
		// A newer release may cut the pages otherwise, and they needn't be there any more.
		if then, err := Stored(stored); err == nil && then.LayoutVersion != now.LayoutVersion {
			return then, nil
		}
		return now, nil
	case filepath.IsAbs(stored.Origin) && source.IsFile(stored.Origin):
		return fromFile(stored.Origin)
	}
	return Stored(stored)
}

func inferred(ctx context.Context, r Request) (Profile, error) {
	p, err := infer.Profile(ctx, filepath.Base(r.Inputs[0].Path), r.Inputs.Pages(), r.Encoding)
	if err != nil {
		return Profile{}, err
	}
	runtime.GC() // or else the sample would set how much memory the run may take
	e, err := engine.Compile("the inferred profile", p.TOML())
	return Profile{e, corpus.Inferred, "inferred from the pages"}, err
}
