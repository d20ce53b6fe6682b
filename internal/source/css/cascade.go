package css

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/dictproc/dictproc/entry"
)

// Needs is what some selectors must know of an element, beside its name, classes and ancestors.
type Needs struct {
	Attributes []string
	IDs        map[string]bool // those that are named
	Places     int             // how many places among siblings must be told apart; 0 for none
	Previous   bool            // the sibling before it
	Earlier    bool            // the kinds of all those before it
	Last       bool            // whether it has later siblings
}

// MaxPlace is the last position that :nth-child can tell apart.
const MaxPlace = 16

var (
	attributeName = regexp.MustCompile(`\[\s*((?:[\w-]|\\?:)+)`)
	quotedOrArgs  = regexp.MustCompile(`\[[^\]]*\]|nth-child\([^)]*\)`)
	idName        = regexp.MustCompile(`#((?:\\[0-9a-fA-F]{1,6} ?|\\.|[^\s.#:\[>+~,()])+)`)
)

// Bare returns a selector without the parts in which its signs mean something else.
func Bare(selector string) string { return quotedOrArgs.ReplaceAllString(selector, "") }

// Add notes what a selector needs.
func (n *Needs) Add(selector string) {
	for _, match := range attributeName.FindAllStringSubmatch(selector, -1) {
		n.addAttribute(strings.ToLower(unquote(match[1])))
	}
	bare := Bare(selector)
	for _, match := range idName.FindAllStringSubmatch(bare, -1) {
		if n.IDs == nil {
			n.IDs = map[string]bool{}
		}
		n.IDs[unquote(match[1])] = true
	}
	if strings.Contains(bare, ":lang") {
		n.addAttribute("lang")
	}
	if strings.Contains(selector, ":nth-child") {
		n.Places = MaxPlace
	} else if strings.Contains(bare, ":first-child") || strings.Contains(bare, ":only-child") {
		n.Places = max(n.Places, 2)
	}
	n.Earlier = n.Earlier || strings.Contains(bare, "~") || strings.Contains(bare, ":first-of-type") || strings.Contains(bare, ":only-of-type")
	n.Previous = n.Previous || n.Earlier || strings.Contains(bare, "+")
	n.Last = n.Last || strings.Contains(bare, ":last-") || strings.Contains(bare, ":only-")
}

func (n *Needs) addAttribute(name string) {
	if !slices.Contains(n.Attributes, name) {
		n.Attributes = append(n.Attributes, name)
	}
}

// Cascade is the rules of some sheets. Its zero value has none.
type Cascade struct {
	rules []rule
	// byKey has each rule's index under an id that its element must be near, else a name or class that it must have, else "".
	byKey map[string][]int
}

// subject finds a plain class or name in a selector's last part.
var subject = regexp.MustCompile(`(?:^|[\s>+~])([a-z][a-z0-9]*)?(\.[\w-]+)?(?:[.:#][\w:.#-]*)?$`)

func keyOf(selector string) string {
	if strings.Contains(selector, `\`) {
		return ""
	} else if id := idName.FindString(selector); id != "" && !strings.ContainsAny(selector, "([") {
		return id
	} else if match := subject.FindStringSubmatch(selector); match != nil {
		return cmp.Or(match[2], match[1])
	}
	return ""
}

// NewCascade joins sheets, of which later ones weigh more, and adds to needs what their selectors have.
func NewCascade(sheets []*Sheet, needs *Needs) *Cascade {
	c := &Cascade{byKey: map[string][]int{}}
	for _, sheet := range sheets {
		for _, r := range sheet.rules {
			key := keyOf(r.spelled)
			c.byKey[key], c.rules = append(c.byKey[key], len(c.rules)), append(c.rules, r)
			needs.Add(r.spelled)
		}
	}
	return c
}

// Looks is the look of an element, and of the text that is written before and after it.
type Looks struct{ Self, Before, After Look }

// matching lists the rules that select an element, the weakest first.
func (c *Cascade) matching(node *html.Node) []int {
	if len(c.rules) == 0 {
		return nil
	}
	matching := slices.Concat(c.byKey[""], c.byKey[node.Data])
	var near classSet
	for n, attribute := range attributesNear(node) {
		switch attribute.Key {
		case "id":
			matching = append(matching, c.byKey["#"+attribute.Val]...)
		case "class":
			for class := range strings.FieldsSeq(attribute.Val) {
				near.add(class)
				if n == node {
					matching = append(matching, c.byKey["."+class]...)
				}
			}
		}
	}
	matching = slices.DeleteFunc(matching, func(i int) bool { return !near.hasAll(c.rules[i].classes) || !c.rules[i].selector.Match(node) })
	slices.SortFunc(matching, func(i, j int) int {
		a, b := c.rules[i].selector.Specificity(), c.rules[j].selector.Specificity()
		return cmp.Or(slices.Compare(a[:], b[:]), i-j)
	})
	return matching
}

// Looks applies the rules that select an element, and its style attribute. It takes the style that the element has by its name.
func (c *Cascade) Looks(node *html.Node, inline string, named entry.Style) (looks Looks) {
	matching := c.matching(node)
	var own []declaration
	if inline != "" {
		own = parseInline(inline)
	}
	for _, important := range []bool{false, true} {
		for _, i := range matching {
			r, off := &c.rules[i], looks.Self.off
			looks.of(r.selector.PseudoElement()).apply(r.declarations, important)
			// A rule for all elements, or for all of one name, clears the way for a designer. Their names still say what they are.
			switch r.spelled {
			case "*":
				looks.Self.off = off
			case node.Data:
				looks.Self.off &^= named &^ off
			}
		}
		looks.Self.apply(own, important)
	}
	return looks
}

func (l *Looks) of(pseudoElement string) *Look {
	switch pseudoElement {
	case "before":
		return &l.Before
	case "after":
		return &l.After
	}
	return &l.Self
}

func (l *Look) apply(declarations []declaration, important bool) {
	for _, d := range declarations {
		if d.important == important {
			d.apply(l)
		}
	}
}
