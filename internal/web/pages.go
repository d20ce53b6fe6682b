package web

import (
	"cmp"
	"errors"
	"html/template"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/lexicon"
	"github.com/dictproc/dictproc/internal/output"
	"github.com/dictproc/dictproc/internal/report"
	"github.com/dictproc/dictproc/internal/review"
)

var functions = template.FuncMap{"number": output.Number, "join": strings.Join, "change": report.Change, "next": func(i int) int { return i + 1 }, "reviewOf": reviewOf, "count": output.Count}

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

func chartOf(title, empty, list, class string, counts map[string]int) chart {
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
	tally, errTally := v.db.Tally()
	causes, errCauses := v.db.ListKinds(corpus.Queue)
	reasons, errReasons := v.db.ListKinds(corpus.Repaired)
	if err := errors.Join(errTally, errCauses, errReasons); err != nil {
		return frame{}, err
	}
	statuses := chart{Title: output.Count(tally.Entries(), "entry", "entries")}
	links := []string{"/browse?status=ok", "/list?of=repairs", "/list?status=partial", "/list?status=failed"}
	for i, status := range entry.Statuses {
		statuses.Bars = append(statuses.Bars, bar{Label: string(status), Class: string(status), Count: tally.Statuses[status], Link: links[i]})
	}
	statuses.Bars = scaled(statuses.Bars)
	if !tally.Finished() {
		statuses.Note = "The last run has not finished."
	} else if refusals := tally.Refusals; refusals != nil {
		statuses.Note = output.Count(len(refusals), "file was", "files were") + " not read: " + output.Some(refusals)
	}
	findings, outdated := s.knownFindings()
	kinds := map[string]int{}
	for _, l := range findings {
		kinds[l.Kind]++
	}
	checks := chartOf("Check findings", "The checks found nothing.", "findings", "finding", kinds)
	if outdated {
		checks.Note = "From before the latest change. Reload in a moment."
	}
	page, err := v.trust()
	page.Charts = []chart{
		statuses, chartOf("Failures and doubts by cause", "Every entry parses, and none has doubts.", "failures", "partial", causes),
		chartOf("Repairs by reason", "Nothing was repaired.", "repairs", "repaired", reasons), checks,
	}
	return frame{Template: "overview", Title: "Overview", Page: page}, err
}

type overviewPage struct {
	Poor, Inferred, Fields, Doubts, LeftOut string
	Charts                                  []chart
}

func (v visit) trust() (overviewPage, error) {
	profile, errProfile := v.db.Profile()
	omissions, errOmissions := v.db.Omissions()
	trust, err := v.db.Trust(omissions)
	page := overviewPage{Poor: trust.Poor, Fields: report.Shares(trust), Doubts: report.InDoubt(trust), LeftOut: report.LeftOut(omissions)}
	if profile.Origin == corpus.Inferred {
		page.Inferred = report.Inferred
	}
	return page, errors.Join(errProfile, errOmissions, err)
}

// detailLength is how much of an entry's text a list shows.
const detailLength = 120

// line is an entry in a list, with the kind of thing that puts it there.
type line struct {
	ID, Kind, Detail string
	Place            entry.Place
}

type listPage struct {
	Lines []line
	List  corpus.List // empty for the findings
	Total int
	More  string
}

func (s *Server) list(v visit) (f frame, err error) {
	listing := corpus.Listing{List: listNamed(v.FormValue("of")), Kind: v.FormValue("kind"), Status: entry.Status(v.FormValue("status"))}
	skip, _ := strconv.Atoi(v.FormValue("skip"))
	skip = max(skip, 0)
	var page listPage
	title := "Check findings"
	if v.FormValue("of") == "findings" {
		lines, _ := s.knownFindings()
		lines = slices.DeleteFunc(slices.Clone(lines), func(l line) bool { return listing.Kind != "" && l.Kind != listing.Kind })
		rest := lines[min(skip, len(lines)):]
		page = listPage{Lines: rest[:min(len(rest), listLines)], Total: len(lines)}
	} else {
		title = map[corpus.List]string{corpus.Queue: "Failures and doubts", corpus.Repaired: "Repairs"}[listing.List]
		page, err = v.listPart(listing, skip)
	}
	if page.Total-listLines > skip {
		v.Form.Set("skip", strconv.Itoa(skip+listLines))
		page.More = "/list?" + v.Form.Encode()
	}
	return frame{Template: "list", Title: strings.TrimSuffix(title+": "+listing.Kind+string(listing.Status), ": "), Page: page}, err
}

func (v visit) listPart(listing corpus.Listing, skip int) (listPage, error) {
	total, errTotal := v.db.CountListed(listing)
	part, err := v.db.ListPart(listing, skip, listLines)
	page := listPage{List: listing.List, Total: total}
	for _, one := range part {
		page.Lines = append(page.Lines, line{one.ID, one.Kind, output.Clip(entry.OneLine(one.Start), detailLength), one.Place})
	}
	return page, errors.Join(errTotal, err)
}

type browsePage struct {
	Records []entry.Record
	Next    string
	Status  entry.Status // of all, if one was asked for
}

func (s *Server) browse(v visit) (frame, error) {
	page, title := browsePage{Status: entry.Status(v.FormValue("status"))}, "Browse"
	var statuses []entry.Status
	if page.Status != "" {
		statuses, title = []entry.Status{page.Status}, title+": "+string(page.Status)
	}
	records, err := v.db.From(v.FormValue("from"), pageEntries+1, statuses...)
	page.Records = records
	if len(records) > pageEntries {
		page.Records, page.Next = records[:pageEntries], records[pageEntries].ID
	}
	return frame{Template: "browse", Title: title, Page: page}, err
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

type patchesPage struct {
	States     []review.PatchState // the stale ones first, and then the latest
	Total      int
	StaleMeans string // empty if none is
	More       string
}

func (s *Server) patches(v visit) (frame, error) {
	states, err := review.PatchStates(v.db)
	slices.Reverse(states)
	stale := slices.DeleteFunc(slices.Clone(states), func(s review.PatchState) bool { return !s.Stale() })
	states = append(stale, slices.DeleteFunc(states, review.PatchState.Stale)...)
	skip, _ := strconv.Atoi(v.FormValue("skip"))
	skip = min(max(skip, 0), len(states))
	page := patchesPage{States: states[skip:min(len(states), skip+listLines)], Total: len(states)}
	if len(stale) > 0 {
		page.StaleMeans = review.StaleMeans
	}
	if skip+listLines < len(states) {
		page.More = "/patches?skip=" + strconv.Itoa(skip+listLines)
	}
	return frame{Template: "patches", Title: "Patches", Page: page}, err
}
