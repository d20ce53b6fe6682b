package job

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/internal/lexicon/spell"
	"github.com/dictproc/dictproc/internal/review/patch"
	"github.com/dictproc/dictproc/internal/source"
	"github.com/dictproc/dictproc/profile"
)

// Choice is a profile, with where it came from.
type Choice struct {
	*profile.Profile
	Origin string // a path, corpus.BuiltIn or corpus.Inferred
	Why    string // for the summary

	patches *patch.Set
}

// Named loads a built-in profile or a file.
func Named(name string) (*Choice, error) {
	if p, err := profile.BuiltIn(name); !errors.Is(err, fs.ErrNotExist) {
		return &Choice{Profile: p, Origin: corpus.BuiltIn, Why: "built in"}, err
	}
	choice, err := fromFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("profile %s is neither a file nor built in; %s", name, spell.Suggest(name, profile.BuiltInNames()))
	}
	return choice, err
}

func fromFile(path string) (*Choice, error) {
	p, err := profile.Load(path)
	if err != nil {
		return nil, err
	}
	p.Name = cmp.Or(p.Name, filepath.Base(path))
	origin, err := filepath.Abs(path)
	return &Choice{Profile: p, Origin: origin, Why: "from " + path}, err
}

// choose takes the profile that the user named, else one in an input's folder,
// else the database's own, else a built-in that recognises the pages, else infers one.
func choose(options Options, inputs []*source.Input, stored corpus.Profile, recorded []corpus.File) (*Choice, error) {
	switch {
	case options.Profile == InferName && len(inputs) == 0:
		return nil, errors.New("a profile is inferred from pages; name them: dictproc run FOLDER --profile infer")
	case options.Profile == InferName:
		return inferFrom(inputs, recorded, options.Encoding)
	case options.Profile != "":
		return Named(options.Profile)
	}
	if path := folderProfile(options.Paths, inputs); path != "" {
		return fromFile(path)
	}
	if stored.Text != nil {
		return reload(stored)
	}
	if name := profile.Recognise(pagesOf(inputs)); name != "" {
		choice, err := Named(name)
		choice.Why = "built in; it recognised the pages"
		return choice, err
	}
	return inferFrom(inputs, recorded, options.Encoding)
}

// folderProfile returns the first profile that is in one of these folders or beside one of these files, or "".
func folderProfile(paths []string, inputs []*source.Input) string {
	for i, folder := range paths {
		if inputs[i].Root != inputs[i].Path && isFile(folder) {
			folder = filepath.Dir(folder)
		}
		if path := filepath.Join(folder, profile.FileName); isFile(path) {
			return path
		}
	}
	return ""
}

// reload reads the database's profile again from where it came, if that is still there.
func reload(stored corpus.Profile) (*Choice, error) {
	if stored.Origin == corpus.BuiltIn {
		if p, err := profile.BuiltIn(stored.Name); err == nil {
			return &Choice{Profile: p, Origin: stored.Origin, Why: "built in; the database's own"}, nil
		}
	} else if filepath.IsAbs(stored.Origin) && isFile(stored.Origin) {
		return fromFile(stored.Origin)
	}
	return Stored(stored)
}

// Stored builds the profile exactly as a database holds it.
func Stored(stored corpus.Profile) (*Choice, error) {
	p, err := profile.Parse("the database's profile", stored.Text)
	if err != nil {
		return nil, err
	}
	p.Name = stored.Name
	why := "as stored in the database"
	if stored.Origin == corpus.Inferred {
		why = "inferred; " + why
	}
	return &Choice{Profile: p, Origin: stored.Origin, Why: why}, nil
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func pagesOf(inputs []*source.Input) []*source.Page {
	var pages []*source.Page
	for _, in := range inputs {
		pages = append(pages, in.Pages...)
	}
	return pages
}
