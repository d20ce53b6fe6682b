package export

import (
	"cmp"
	"encoding/hex"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/profile"
)

// xmlDictionary is what the XML formats share: languages, ids and the stream of records.
type xmlDictionary struct {
	xmlWriter
	title, language, explains string

	kept  map[string]bool // the ids that pass the status filter; nil without one
	id    string          // of the record being written
	parts int             // its senses and subentries so far
}

func newXMLDictionary(about profile.About) xmlDictionary {
	d := xmlDictionary{title: cmp.Or(about.Title, about.Name, "Untitled"), language: xmlLanguage(about.Language), explains: xmlLanguage(about.Explains)}
	d.raw(`<?xml version="1.0" encoding="UTF-8"?>` + "\n")
	return d
}

// stream has write append each record, on a line of its own.
func (d *xmlDictionary) stream(w io.Writer, dictionary Dictionary, write func(*entry.Record)) error {
	if dictionary.Filtered {
		// A reference may point forward, so the ids are needed first.
		d.kept = map[string]bool{}
		for record, err := range dictionary.Records {
			if err != nil {
				return err
			}
			d.kept[record.ID] = true
		}
	}
	for record, err := range dictionary.Records {
		if err != nil {
			return err
		}
		d.id, d.parts = xmlID(record.ID), 0
		write(record)
		d.raw("\n")
		if len(d.buf) < flushBytes {
			continue
		}
		if err := d.flush(w); err != nil {
			return err
		}
	}
	return nil
}

// partID can't be a record's id, which ends in a stop and a number.
func (d *xmlDictionary) partID() string {
	d.parts++
	return d.id + "-" + strconv.Itoa(d.parts)
}

// target is the id that a reference leads to, or "" if that entry isn't in the export.
func (d *xmlDictionary) target(xref entry.Xref) string {
	if xref.ID == "" || d.kept != nil && !d.kept[xref.ID] {
		return ""
	}
	return xmlID(xref.ID)
}

func (d *xmlDictionary) languageOf(t entry.Translation) string {
	return xmlLanguage(cmp.Or(t.Lang, d.explains))
}

// xmlID escapes a record's id reversibly, and to ASCII, since XML's editions disagree on letters.
func xmlID(id string) string {
	escaped := []byte("e.")
	for _, b := range []byte(id) {
		if 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' || '0' <= b && b <= '9' || b == '.' || b == '-' {
			escaped = append(escaped, b)
		} else {
			escaped = hex.AppendEncode(append(escaped, '_'), []byte{b})
		}
	}
	return string(escaped)
}

var xmlLanguageTag = regexp.MustCompile(`^[a-zA-Z]{1,8}(-[a-zA-Z0-9]{1,8})*$`)

func xmlLanguage(tag string) string {
	if xmlLanguageTag.MatchString(tag) {
		return tag
	}
	return "und"
}

func xmlHomograph(number int) string {
	if number == 0 {
		return ""
	}
	return strconv.Itoa(number)
}

// xmlUnparsed is the text that no field holds: all of it, if the entry failed.
func xmlUnparsed(r *entry.Record) []string {
	if r.Status == entry.Failed && len(r.Unparsed) == 0 {
		return []string{r.Text}
	}
	return r.Unparsed
}

func xmlPlace(r *entry.Record) string { return r.Source.File + ":" + strconv.Itoa(r.Source.Line) }

// xmlRepairs describes each repair in a line.
func xmlRepairs(r *entry.Record) (lines []string) {
	for _, repair := range r.Repairs {
		change := "“" + repair.Old + "” → “" + repair.New + "”"
		lines = append(lines, strings.TrimSpace(change+" "+repair.Style)+": "+repair.Reason)
	}
	return lines
}

// xmlHasMeaning reports whether a node has fields that both formats allow only in a sense.
func xmlHasMeaning(n *entry.Node) bool {
	return n.Definition != "" || len(n.Translations)+len(n.Examples) > 0
}
