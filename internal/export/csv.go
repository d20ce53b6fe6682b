package export

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/output"
)

var csvHeader = []string{
	"id", "headword", "subentry", "variants", "pronunciations", "pos", "inflections", "etymology", "sense", "labels",
	"definition", "translations", "examples", "references", "notes", "unparsed", "status", "file", "line",
}

// writeCSV writes a row for each sense, and for each entry or subentry that has none.
func writeCSV(w io.Writer, d Dictionary) error {
	// Without the byte order mark, Excel reads the file in a legacy encoding.
	if _, err := io.WriteString(w, "\uFEFF"); err != nil {
		return err
	}
	rows := csv.NewWriter(w)
	rows.UseCRLF = true
	if err := rows.Write(csvHeader); err != nil {
		return err
	}
	for record, err := range d.Records {
		if err != nil {
			return err
		}
		r := *record // csvRows takes its unparsed text away
		if err := csvRows(rows, &r, &r.Node, csvContext{}); err != nil {
			return err
		}
	}
	rows.Flush()
	return rows.Error()
}

// csvContext is what a sense's row takes from the nodes above it.
type csvContext struct {
	subentry, etymology, number                string
	variants, spoken, pos, inflections, labels []string
	examples, references, notes                []string // until a row has shown them
}

func csvRows(rows *csv.Writer, r *entry.Record, n *entry.Node, c csvContext) error {
	if n != &r.Node && n.Headword != "" {
		c = csvContext{subentry: n.Headword}
	}
	if n.POS != nil {
		c.pos = n.POS
	}
	if n.Etymology != nil {
		c.etymology = n.Etymology.Text
	}
	c.number = strings.TrimSpace(c.number + " " + n.N)
	c.variants, c.spoken, c.notes = slices.Concat(c.variants, n.Variants), slices.Concat(c.spoken, n.Pronunciations), slices.Concat(c.notes, n.Notes, n.Sources)
	c.inflections = slices.Concat(c.inflections, texts(n.Inflections, func(i entry.Inflection) string { return i.Label + " " + i.Text }))
	c.labels = slices.Concat(c.labels, texts(n.Labels, func(l entry.Label) string { return l.Text }))
	c.references = slices.Concat(c.references, texts(n.Xrefs, func(x entry.Xref) string { return x.Target }))
	c.examples = slices.Concat(c.examples, texts(n.Examples, func(e entry.Example) string { return output.JoinGiven(" ", e.Text, e.Translation, e.Source) }))
	if n.Definition != "" || n.Translations != nil || len(n.Senses) == 0 {
		list := func(items []string) string { return strings.Join(items, " | ") }
		cells := []string{
			r.ID, r.Headword, c.subentry, list(c.variants), list(c.spoken), list(c.pos), list(c.inflections), c.etymology, c.number, list(c.labels), n.Definition,
			list(texts(n.Translations, func(t entry.Translation) string { return strings.TrimPrefix(t.Lang+": "+t.Text, ": ") })),
			list(c.examples), list(c.references), list(c.notes), list(r.Unparsed), string(r.Status), r.Source.File, strconv.Itoa(r.Source.Line),
		}
		for i, cell := range cells {
			// A spreadsheet would run these as formulas.
			if first := strings.TrimLeft(cell, " "); first != "" && strings.IndexByte("=+-@\t\r\n", first[0]) >= 0 {
				cells[i] = "'" + cell
			}
		}
		if err := rows.Write(cells); err != nil {
			return err
		}
		c.examples, c.references, c.notes, r.Unparsed = nil, nil, nil, nil
	}
	for _, below := range [][]entry.Node{n.Senses, n.Subentries} {
		for i := range below {
			if err := csvRows(rows, r, &below[i], c); err != nil {
				return err
			}
			c.examples, c.references, c.notes = nil, nil, nil
		}
	}
	return nil
}
