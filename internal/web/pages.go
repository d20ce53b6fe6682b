package web

import (
	"cmp"
	"html/template"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/lexicon"
	"github.com/dictproc/dictproc/internal/output"
	"github.com/dictproc/dictproc/internal/report"
	"github.com/dictproc/dictproc/internal/review"
)

var functions = template.FuncMap{"number": output.Number, "join": strings.Join, "change": report.Change, "next": func(i int) int { return i + 1 }}

// How much a page shows.
const (
	chartBars   = 8
	listLines   = 200
	pageEntries = 30
)

type bar struct {
	Label, Link, Class string
	Count              int
	Width              float64 // in percent
}

type chart struct {
	Title, Note, Empty string
	Bars               []bar
	Rest               string // a link to what the bars leave out
}

func scaled(bars []bar) []bar {
	most := 1
	for _, b := range bars {
		most = max(most, b.Count)
	}
	for i, b := range bars {
		if b.Count > 0 {
			bars[i].Width = max(0.8, 100*float64(b.Count)/float64(most))
		}
	}
	return bars
}

func chartOf(title, empty, list, class string, lines []line) chart {
	counts := map[string]int{}
	for _, l := range lines {
		counts[l.Kind]++
	}
	kinds := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
	c := chart{Title: title, Empty: empty}
	for _, kind := range kinds[:min(len(kinds), chartBars)] {
		c.Bars = append(c.Bars, bar{Label: kind, Count: counts[kind], Class: class, Link: "/list?" + url.Values{"of": {list}, "kind": {kind}}.Encode()})
	}
	c.Bars = scaled(c.Bars)
	if len(kinds) > chartBars {
		c.Rest = "/list?of=" + list
	}
	return c
}

func (s *Server) overview(v visit) (frame, error) {
	statuses := chart{Title: output.Count(v.tally.Entries(), "entry", "entries")}
	links := []string{"/browse", "/list?of=repairs", "/list?status=partial", "/list?status=failed"}
	for i, status := range entry.Statuses {
		statuses.Bars = append(statuses.Bars, bar{Label: string(status), Class: string(status), Count: v.tally.Statuses[status], Link: links[i]})
	}
	statuses.Bars = scaled(statuses.Bars)
	if !v.tally.Finished() {
		statuses.Note = "The last run has not finished."
	} else if refusals := v.tally.Refusals; refusals != nil {
		statuses.Note = output.Count(len(refusals), "file was", "files were") + " not read: " + output.Some(refusals)
	}
	findings, outdated := s.knownFindings(v.state)
	checks := chartOf("Check findings", "The checks found nothing.", "findings", "finding", findings)
	if outdated {
		checks.Note = "From before the latest change. Reload in a moment."
	}
	return frame{Template: "overview", Title: "Overview", Page: []chart{
		statuses, chartOf("Failures and doubts by cause", "Every entry parses, and none has doubts.", "failures", "partial", v.queue),
		chartOf("Repairs by reason", "Nothing was repaired.", "repairs", "repaired", v.repaired), checks,
	}}, nil
}

type listPage struct {
	Lines []line
	Total int
	More  string
}

func (s *Server) list(v visit) (frame, error) {
	lines, title := v.queue, "Failures and doubts"
	switch v.FormValue("of") {
	case "repairs":
		lines, title = v.repaired, "Repairs"
	case "findings":
		lines, _ = s.knownFindings(v.state)
		title = "Check findings"
	}
	kind, status := v.FormValue("kind"), entry.Status(v.FormValue("status"))
	lines = slices.DeleteFunc(slices.Clone(lines), func(l line) bool { return kind != "" && l.Kind != kind || status != "" && l.Status != status })
	skip, _ := strconv.Atoi(v.FormValue("skip"))
	skip = min(max(skip, 0), len(lines))
	page := listPage{Lines: lines[skip:min(len(lines), skip+listLines)], Total: len(lines)}
	if skip+listLines < len(lines) {
		v.Form.Set("skip", strconv.Itoa(skip+listLines))
		page.More = "/list?" + v.Form.Encode()
	}
	return frame{Template: "list", Title: strings.TrimSuffix(title+": "+kind+string(status), ": "), Page: page}, nil
}

type browsePage struct {
	Records []entry.Record
	Next    string
}

func (s *Server) browse(v visit) (frame, error) {
	records, err := v.db.From(v.FormValue("from"), pageEntries+1)
	page := browsePage{Records: records}
	if len(records) > pageEntries {
		page = browsePage{records[:pageEntries], records[pageEntries].ID}
	}
	return frame{Template: "browse", Title: "Browse", Page: page}, err
}

type searchPage struct {
	Exact []*entry.Parsed
	Hits  []lexicon.Hit
}

func (s *Server) search(v visit) (f frame, err error) {
	var page searchPage
	query := norm.NFC.String(strings.TrimSpace(v.FormValue("q")))
	if query != "" {
		if page.Exact, err = v.db.Find(query); err == nil {
			page.Hits, err = v.db.Search(lexicon.Query{Text: query, Limit: pageEntries})
		}
	}
	page.Exact = page.Exact[:min(len(page.Exact), pageEntries)]
	return frame{Template: "search", Title: "Search", Query: query, Page: page}, err
}

func (s *Server) patches(v visit) (frame, error) {
	states, err := review.PatchStates(v.db.Reader)
	slices.Reverse(states)
	return frame{Template: "patches", Title: "Patches", Page: states}, err
}
