package entry

import (
	"strings"
)

// Status says how far an entry could be parsed.
type Status string

// The statuses, best first.
const (
	OK       Status = "ok"
	Repaired Status = "repaired"
	Partial  Status = "partial"
	Failed   Status = "failed"
)

// Statuses lists every status, best first.
var Statuses = []Status{OK, Repaired, Partial, Failed}

// Record is an entry as users get it.
type Record struct {
	ID     string `json:"id"`
	Status Status `json:"status"`
	Source Place  `json:"source"`
	Text   string `json:"text"`
	Body

	// These are filled only on request, by Parsed.Locate.
	Spans  []Span      `json:"spans,omitempty"`
	Styles []StyleSpan `json:"styles,omitempty"`
}

// Span is where a value stands, in characters of the record's Text. Its Path leads
// to the value in the record's JSON, as "senses.0.definition" does.
type Span struct {
	Path string `json:"path"`
	From int    `json:"from"`
	To   int    `json:"to"`
}

// StyleSpan is a stretch in one style, in characters of the record's Text. Beside the
// styles of type there are anchor, picture, ruby and page, which may be empty stretches.
type StyleSpan struct {
	Style string `json:"style"`
	From  int    `json:"from"`
	To    int    `json:"to"`

	Target string `json:"target,omitempty"` // of a link
	Name   string `json:"name,omitempty"`   // of an anchor
	Source string `json:"source,omitempty"` // of a picture
	Alt    string `json:"alt,omitempty"`    // of a picture
	Text   string `json:"text,omitempty"`   // of ruby, or a page's number
}

// Place is a line of a file.
type Place struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Page string `json:"page,omitempty"` // as printed
}

// Body is the part of a record that depends only on the entry and the profile.
type Body struct {
	Node
	Unparsed []string  `json:"unparsed,omitempty"`
	Repairs  []Repair  `json:"repairs,omitempty"`
	Failures []Failure `json:"failures,omitempty"`
	Doubts   []string  `json:"doubts,omitempty"` // reasons to look at it, each as "kind: detail"
}

// DoubtKind returns the part of a doubt that like doubts share.
func DoubtKind(doubt string) string {
	kind, _, _ := strings.Cut(doubt, ": ")
	return kind
}

// Candidates lists the repairs that revision couldn't choose among, over all failures.
func (b *Body) Candidates() (all [][]Repair) {
	for _, f := range b.Failures {
		all = append(all, f.Candidates...)
	}
	return all
}

// Node is an entry, a sense or a subentry.
type Node struct {
	Headword       string        `json:"headword,omitempty"`
	Homograph      int           `json:"homograph,omitempty"`
	Variants       []string      `json:"variants,omitempty"`
	N              string        `json:"n,omitempty"`
	Pronunciations []string      `json:"pronunciations,omitempty"`
	POS            []string      `json:"pos,omitempty"`
	Inflections    []Inflection  `json:"inflections,omitempty"`
	Etymology      *Etymology    `json:"etymology,omitempty"`
	Labels         []Label       `json:"labels,omitempty"`
	Forms          []Form        `json:"forms,omitempty"` // only if a variant has something of its own
	Definition     string        `json:"definition,omitempty"`
	Translations   []Translation `json:"translations,omitempty"`
	Examples       []Example     `json:"examples,omitempty"`
	Sources        []string      `json:"sources,omitempty"` // authorities cited without a quotation
	Xrefs          []Xref        `json:"xrefs,omitempty"`
	Senses         []Node        `json:"senses,omitempty"`
	Subentries     []Node        `json:"subentries,omitempty"`
	Notes          []string      `json:"notes,omitempty"`
}

// Walk visits the node and then every sense and subentry below it.
func (n *Node) Walk(visit func(*Node)) {
	visit(n)
	for i := range n.Senses {
		n.Senses[i].Walk(visit)
	}
	for i := range n.Subentries {
		n.Subentries[i].Walk(visit)
	}
}

// Inflection is an inflected form, such as a plural.
type Inflection struct {
	Label         string `json:"label,omitempty"`
	Text          string `json:"text,omitempty"`
	Pronunciation string `json:"pronunciation,omitempty"`
}

// Etymology is a word's origin as printed, and the words that it names.
type Etymology struct {
	Text    string   `json:"text"`
	Etymons []Etymon `json:"etymons,omitempty"`
}

// Etymon is one word of an etymology.
type Etymon struct {
	Language string `json:"language,omitempty"`
	Form     string `json:"form,omitempty"`
	Gloss    string `json:"gloss,omitempty"`
}

// Label marks a usage. Its Type is one of LabelTypes.
type Label struct {
	Type      string `json:"type"`
	Text      string `json:"text"`
	Expansion string `json:"expansion,omitempty"`
}

// LabelTypes are the usage types of TEI Lex-0.
var LabelTypes = []string{
	"attitude", "domain", "frequency", "geographic", "hint", "meaningType",
	"normativity", "socioCultural", "temporal", "textType",
}

// Translation is an equivalent in another language.
type Translation struct {
	Lang string `json:"lang,omitempty"`
	Text string `json:"text"`
}

// Example is a quotation or an illustration.
type Example struct {
	Text        string `json:"text"`
	Translation string `json:"translation,omitempty"`
	Source      string `json:"source,omitempty"`
}

// Xref refers to another entry. Homograph and POS are what the reference itself says.
type Xref struct {
	Type      string `json:"type"`
	Target    string `json:"target"`
	Homograph int    `json:"homograph,omitempty"`
	POS       string `json:"pos,omitempty"`
	Phrase    string `json:"phrase,omitempty"`
	ID        string `json:"id,omitempty"`
}

// Repair is an Edit as users see it: At counts the characters of the record's Text.
type Repair struct {
	By      string   `json:"by"`
	Kind    EditKind `json:"kind"`
	At      int      `json:"at"`
	Old     string   `json:"old"`
	New     string   `json:"new"`
	Style   string   `json:"style,omitempty"` // "+italic", "-bold"
	Reading Reading  `json:"reading,omitempty"`
	Reason  string   `json:"reason"`
}

// Failure is a reason why an entry is partial or failed.
type Failure struct {
	At         int        `json:"at"`
	Line       int        `json:"line"`
	Cause      string     `json:"cause"`
	Expected   []string   `json:"expected,omitempty"`
	Candidates [][]Repair `json:"candidates,omitempty"` // equally good repairs that disagree
	Stack      []string   `json:"stack,omitempty"`      // of a fault in dictproc itself
}

// Edited replays the repairs on Text, which gives the text that was parsed.
func (r *Record) Edited() string {
	var edited strings.Builder
	done := 0
	for _, edit := range r.textEdits() {
		edited.WriteString(r.Text[done:edit.At] + edit.New)
		done = edit.End()
	}
	return edited.String() + r.Text[done:]
}
