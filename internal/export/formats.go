// Package export writes records in the formats that other programs read.
package export

import (
	"io"
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/profile"
)

// Dictionary is what a format is made of.
type Dictionary struct {
	profile.About
	Records iter.Seq2[*entry.Record, error] // in source order; a format may go through them twice
	// Filtered says that some entries are left out, so a reference's id may lead to none.
	Filtered bool
}

// Create makes one of a format's files, which write fills. The ending is empty if there is only one.
type Create func(ending string, write func(io.Writer) error) error

// Format is one of the formats.
type Format struct {
	Name       string
	Extensions []string // of the names that ask for it
	Files      []string // the endings of its files, if it has several
	Spans      bool     // it can hold the records' spans and styles
	Write      func(Create, Dictionary) error
}

// Formats lists them all.
var Formats = []Format{
	{Name: "jsonl", Extensions: []string{"", ".jsonl", ".ndjson"}, Spans: true, Write: oneFile(writeJSONL)},
	{Name: "tei", Extensions: []string{".xml", ".tei"}, Write: oneFile(writeTEI)},
	{Name: "csv", Extensions: []string{".csv"}, Write: oneFile(writeCSV)},
	{Name: "stardict", Extensions: []string{".ifo"}, Files: starDictFiles, Write: writeStarDict},
	{Name: "lift", Extensions: []string{".lift"}, Write: oneFile(writeLIFT)},
}

func oneFile(write func(io.Writer, Dictionary) error) func(Create, Dictionary) error {
	return func(create Create, d Dictionary) error {
		return create("", func(w io.Writer) error { return write(w, d) })
	}
}

// Named returns the format with a name, or nil.
func Named(name string) *Format { return find(func(f Format) bool { return f.Name == name }) }

// ForPath returns the format that a file's name asks for, or nil.
func ForPath(path string) *Format {
	return find(func(f Format) bool { return slices.Contains(f.Extensions, strings.ToLower(filepath.Ext(path))) })
}

func find(wanted func(Format) bool) *Format {
	if at := slices.IndexFunc(Formats, wanted); at >= 0 {
		return &Formats[at]
	}
	return nil
}

// flushBytes is how much a format gathers before it writes.
const flushBytes = 64 << 10
