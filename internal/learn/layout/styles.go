package layout

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/learn/grammar"
	"github.com/dictproc/dictproc/internal/learn/sample"
	"github.com/dictproc/dictproc/internal/learn/tally"
	"github.com/dictproc/dictproc/internal/learn/terms"
	"github.com/dictproc/dictproc/internal/source/block"
)

// mark is a selector for some of the text of entries.
type mark struct {
	css      string
	name     string // by which it may be named for a field
	language string
	isBlock  bool
	isColumn bool

	uses, inHeads int // entries in which it stands, and whose start it holds
	last          int // the entry in which it was last seen
}

// styles chooses the elements that the grammar may know as styles: those that are named for a field, have
// a language or are a column, and then the commonest. The headwords' own comes first.
func (e *entries) styles() []grammar.Style {
	var styles []grammar.Style
	if css := e.settings.Styles[HeadStyle]; css != "" {
		styles = append(styles, grammar.Style{Name: HeadStyle, CSS: css, Field: entry.FieldHeadword, IsNamed: true})
	}
	var unnamed []grammar.Style
	for _, m := range e.marks() {
		field, isNamed := terms.FieldIn(m.name)
		name := field.String()
		if field == entry.FieldN {
			name = "sense_number"
		}
		at := slices.IndexFunc(styles, func(s grammar.Style) bool { return s.Name == name || s.Language != "" && s.Language == m.language })
		switch holdsHeads := 2*m.inHeads > len(e.lines); {
		case holdsHeads || m.inHeads > 0 && e.marking.Setting < grammar.Capitals:
		case isNamed && field == entry.FieldHeadword && (m.isColumn || at >= 0):
			if m.isColumn {
				unnamed = append(unnamed, grammar.Style{CSS: m.css, IsColumn: true})
			}
		case (isNamed || m.language != "") && at >= 0 && (isNamed || styles[at].Language != ""):
			styles[at].CSS += ", " + m.css
		case isNamed:
			styles = append(styles, grammar.Style{Name: name, CSS: m.css, Field: field, IsNamed: true, IsColumn: m.isColumn})
		case m.language != "" && 2*m.uses > len(e.lines):
			styles = append(styles, grammar.Style{Name: "in_" + m.language, CSS: m.css, Language: m.language})
		case m.language == "" && (20*m.uses > len(e.lines) || strings.HasPrefix(m.css, "a[")) && m.uses >= fewest &&
			(!m.isBlock || m.isColumn || 2*m.uses > len(e.lines)):
			unnamed = append(unnamed, grammar.Style{CSS: m.css, IsColumn: m.isColumn})
		}
	}
	// Where classes name the fields, the others only wrap them.
	if slices.ContainsFunc(styles, func(s grammar.Style) bool { return s.IsNamed && s.Field == entry.FieldDefinition }) {
		styles = slices.DeleteFunc(styles, func(s grammar.Style) bool { return s.Language != "" })
		unnamed = slices.DeleteFunc(unnamed, func(s grammar.Style) bool { return !s.IsColumn && !strings.HasPrefix(s.CSS, "a[") })
	}
	for i := range unnamed {
		unnamed[i].Name = "style" + string(rune('A'+i))
	}
	styles = append(styles, unnamed...)
	styles = styles[:min(len(styles), entry.MaxClasses)]
	slices.SortFunc(styles, func(a, b grammar.Style) int { return strings.Compare(a.Name, b.Name) })
	return styles
}

var languageTag = regexp.MustCompile(`^[a-z]{2,3}\b`)

// marks lists the selectors for the elements within entries, commonest first.
func (e *entries) marks() []*mark {
	all, known := map[string]*mark{}, map[*block.Element][]*mark{}
	headers := e.headers()
	marksOf := func(element *block.Element) []*mark {
		marks, found := known[element]
		for around := element; !found && sample.IsWithinPage(around); around = around.Parent {
			for _, css := range append(sample.Marks(around), when(around.Name == "blockquote", around.Name)) {
				if css == "" || around.Name == "th" {
					continue
				}
				if all[css] == nil {
					all[css] = newMark(around, css, headers)
				}
				marks = append(marks, all[css])
			}
		}
		known[element] = marks
		return marks
	}
	n, isOpen := 0, false
	for i, l := range e.view.lines {
		if l.opens {
			n, isOpen = n+1, true
		} else if l.furniture {
			continue
		} else if e.isOutside[i] {
			isOpen = false
		}
		for p, part := range l.parts {
			for _, m := range marksOf(part.Element) {
				if isOpen && m.last != n {
					m.uses, m.last = m.uses+1, n
					if l.opens && p == 0 {
						m.inHeads++
					}
				}
			}
		}
	}
	marks := slices.DeleteFunc(slices.Collect(maps.Values(all)), func(m *mark) bool { return m.uses == 0 })
	slices.SortFunc(marks, func(a, b *mark) int { return cmp.Or(b.uses-a.uses, strings.Compare(a.css, b.css)) })
	return marks
}

func when(found bool, text string) string {
	if found {
		return text
	}
	return ""
}

func newMark(e *block.Element, css string, headers map[string]string) *mark {
	m := &mark{css: css, isBlock: e.IsBlock}
	switch {
	case css == sample.With(e, block.Column):
		m.name, m.isColumn = headers[e.Attribute(block.Column)], true
	case css == sample.With(e, "lang") || css == sample.With(e, "xml:lang"):
		tag := cmp.Or(e.Attribute("lang"), e.Attribute("xml:lang"))
		m.language = languageTag.FindString(strings.ToLower(tag))
		if strings.Contains(tag, "fonipa") || m.language == "und" {
			m.language, m.name = "", when(m.language != "und", "ipa")
		}
	case !strings.Contains(css, "[") && css != "label" && css != "source": // in HTML those two mean something else
		m.name = css[strings.IndexAny(css, ".#")+1:]
	}
	return m
}

// headers returns what heads each column of the table that has the first entry: the last row before that.
func (e *entries) headers() map[string]string {
	headers := map[string]string{}
	first := e.view.lines[e.lines[0]]
	columns := tally.Of[string]{}
	for i := e.lines[0] - 1; i >= 0 && tableOf(e.view.lines[i].container) == tableOf(first.container); i-- {
		l := e.view.lines[i]
		if column := l.container.Attribute(block.Column); columns[column] == 0 {
			headers[column], columns[column] = l.text.Plain, 1
		}
	}
	return headers
}
