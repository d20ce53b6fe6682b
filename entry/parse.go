package entry

// Field is what a capture in the grammar fills.
type Field uint8

// The fields of the record, and two marks that the parser leaves for revision.
const (
	// These hold other fields.
	FieldSense Field = iota
	FieldSubentry
	FieldGroup

	FieldHeadword
	FieldVariant
	FieldHomograph
	FieldPronunciation
	FieldPOS
	FieldInflection
	FieldEtymology
	FieldEtymon
	FieldLanguage
	FieldForm
	FieldGloss
	FieldN
	FieldLabel
	FieldDefinition
	FieldTranslation
	FieldExample
	FieldQuote
	FieldSource
	FieldXref
	FieldTarget
	FieldPhrase
	FieldNote

	// A grammar can name only those above.
	FieldUnparsed
	FieldFree // a stretch that the grammar took as free text
	FieldOdd  // a stretch that the grammar tolerates but doesn't expect
)

var fieldNames = [...]string{
	FieldSense:         "sense",
	FieldSubentry:      "subentry",
	FieldGroup:         "group",
	FieldHeadword:      "headword",
	FieldVariant:       "variant",
	FieldHomograph:     "homograph",
	FieldPronunciation: "pronunciation",
	FieldPOS:           "pos",
	FieldInflection:    "inflection",
	FieldEtymology:     "etymology",
	FieldEtymon:        "etymon",
	FieldLanguage:      "language",
	FieldForm:          "form",
	FieldGloss:         "gloss",
	FieldN:             "n",
	FieldLabel:         "label",
	FieldDefinition:    "definition",
	FieldTranslation:   "translation",
	FieldExample:       "example",
	FieldQuote:         "quote",
	FieldSource:        "source",
	FieldXref:          "xref",
	FieldTarget:        "target",
	FieldPhrase:        "phrase",
	FieldNote:          "note",
	FieldUnparsed:      "unparsed",
	FieldFree:          "free",
	FieldOdd:           "odd",
}

// String returns the field's name in a grammar.
func (f Field) String() string { return fieldNames[f] }

// IsNode reports whether the field holds other fields and no text of its own.
func (f Field) IsNode() bool { return f <= FieldGroup }

// Capture is a range of tokens that fills a field. A parse lists its captures in
// the order in which they opened, each before those inside it.
type Capture struct {
	Field     Field
	Qualifier uint8 // which of the grammar's qualifiers ("see" in xref.see); 0 for none
	From, To  int32
	Inner     int32 // how many of the following captures are inside this one
}

// Problem is a place where the text and the grammar disagree.
type Problem struct {
	At       int32 // the token at which parsing stopped
	From, To int32 // the tokens left unparsed, or those tolerated if Odd
	Odd      bool
	Overrun  bool // the parser used up its steps
}

// Expectation is something that would have let parsing go on at a token.
type Expectation struct {
	At      int32
	Name    string // for people: `","`, `@pos`, `bold`
	Mark    string // the punctuation wanted, if that is all
	On, Off Style  // the styles that the token lacks, or shouldn't have
	To      int32  // with On or Off: where the words that fit end; 0 if any words would do
	Glued   bool   // no space was wanted
	Spaced  bool   // a space was wanted
	Aside   bool   // it is a clue for revision, and not what the grammar needed next
}

// Parse is what the parser made of some tokens.
type Parse struct {
	Captures []Capture
	Problems []Problem     // in text order
	Expected []Expectation // near the problems
	Steps    int
}

// Attempt is one reading of an entry on its way through the stages.
type Attempt struct {
	Edits  Edits
	Text   Text // the source after the text edits
	Tokens []Token
	Parse  Parse
}

// SourceOffset returns where a token starts in the entry's source.
func (a *Attempt) SourceOffset(token int32) int { return a.Edits.Back(int(a.Tokens[token].Start)) }
