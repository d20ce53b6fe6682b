package sample

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/dictproc/dictproc/internal/source/block"
)

// elements makes one element of all that no selector of inference would tell apart.
type elements struct {
	mu  sync.Mutex
	all map[elementKey]*block.Element
}

type elementKey struct {
	parent         *block.Element
	spelled        string
	place          int
	isBlock, hides bool
}

func newElements() *elements { return &elements{all: map[elementKey]*block.Element{}} }

var colour = regexp.MustCompile(`(?:^|[; ])(color ?: ?[#\w]+)`)

func (known *elements) like(e, parent *block.Element) *block.Element {
	same := &block.Element{Name: e.Name, Parent: parent, IsBlock: e.IsBlock, Hides: e.Hides}
	if e.IsBlock {
		same.Place = min(e.Place, 2)
	}
	spelled := e.Name
	for _, a := range e.Attributes {
		if a.Name == "style" {
			a.Value = strings.TrimLeft(colour.FindString(a.Value), "; ")
		}
		if a.Value != "" && slices.Contains([]string{"class", "id", "style", "lang", "xml:lang", "color", "role", "href", block.Column}, a.Name) {
			same.Attributes, spelled = append(same.Attributes, a), spelled+"\x00"+a.Name+"="+a.Value
		}
	}
	key := elementKey{parent, spelled, same.Place, e.IsBlock, e.Hides}
	known.mu.Lock()
	defer known.mu.Unlock()
	if known.all[key] == nil {
		known.all[key] = same
	}
	return known.all[key]
}

var identifier = regexp.MustCompile(`^[A-Za-z_][\w:-]*$`)

// Tag is the selector for an element's name.
func Tag(e *block.Element) string {
	if !identifier.MatchString(e.Name) {
		return "*"
	}
	return strings.ReplaceAll(e.Name, ":", `\:`)
}

// maxClasses is how many of an element's classes get a selector.
const maxClasses = 4

// Classes lists the first of an element's classes.
func Classes(e *block.Element) []string {
	classes := slices.DeleteFunc(strings.Fields(e.Attribute("class")), func(class string) bool { return !isQuotable(class) })
	return classes[:min(len(classes), maxClasses)]
}

func isQuotable(value string) bool {
	return !strings.ContainsFunc(value, func(r rune) bool { return !unicode.IsPrint(r) || strings.ContainsRune(`"\`, r) })
}

// WithClass is the selector for an element's name and one of its classes.
func WithClass(e *block.Element, class string) string {
	if identifier.MatchString(class) && !strings.Contains(class, ":") {
		return Tag(e) + "." + class
	}
	return Tag(e) + "[class~=" + strconv.Quote(class) + "]"
}

// WithID is the selector for a block element's name and id, or "".
func WithID(e *block.Element) string {
	if id := e.Attribute("id"); e.IsBlock && identifier.MatchString(id) && !strings.Contains(id, ":") {
		return Tag(e) + "#" + id
	}
	return ""
}

// With is the selector for an element's name and one of its attributes, or "" if it lacks that.
func With(e *block.Element, attribute string) string {
	value, operator := e.Attribute(attribute), "="
	if value == "" || !isQuotable(value) {
		return ""
	} else if attribute == "style" {
		operator = "*="
	} else if attribute == "href" {
		operator = "^="
	}
	return Tag(e) + "[" + strings.ReplaceAll(attribute, ":", `\:`) + operator + strconv.Quote(value) + "]"
}

// Kind is the selector for an element's name and its first class, or else its id.
func Kind(e *block.Element) string {
	if classes := Classes(e); len(classes) > 0 {
		return WithClass(e, classes[0])
	}
	return cmp.Or(WithID(e), Tag(e))
}

// Marks lists the selectors by which an element stands out from others of its name, or from plain text.
func Marks(e *block.Element) (selectors []string) {
	for _, class := range Classes(e) {
		selectors = append(selectors, WithClass(e, class))
	}
	if id := WithID(e); id != "" {
		selectors = append(selectors, id)
	}
	for _, attribute := range []string{block.Column, "lang", "xml:lang", "color", "style", "href"} {
		if selector := With(e, attribute); selector != "" {
			selectors = append(selectors, selector)
		}
	}
	if !e.IsBlock && Tag(e) != "*" && !slices.Contains(unmarked, e.Name) {
		selectors = append(selectors, Tag(e))
	}
	return selectors
}

// unmarked lists the inline elements that mean nothing by themselves, or no more than a built-in style.
var unmarked = strings.Fields("span font a b strong i em sup sub nobr bdi bdo ruby rb o:p ins")

// IsWithinPage is false of the page itself, and of the elements that hold all of it.
func IsWithinPage(e *block.Element) bool {
	return e != nil && e.Parent != nil && e.Name != "body" && e.Name != "html"
}
