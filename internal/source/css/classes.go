package css

import (
	"hash/fnv"
	"iter"
	"regexp"
	"strings"

	"golang.org/x/net/html"
)

// classSet is a Bloom filter. A sheet such as FieldWorks writes has hundreds of long
// selectors, and this rules out nearly all of them without matching.
type classSet [4]uint64

func (s *classSet) add(class string) {
	hash := fnv.New32a()
	hash.Write([]byte(class))
	bit := hash.Sum32() % (64 * uint32(len(s)))
	s[bit/64] |= 1 << (bit % 64)
}

func (s *classSet) hasAll(other classSet) bool {
	for i := range s {
		if other[i]&^s[i] != 0 {
			return false
		}
	}
	return true
}

var className = regexp.MustCompile(`\.([\w-]+)(?:$|[\s>+~:])`)

// classesIn returns some of the classes that a selector requires.
func classesIn(selector string) (set classSet) {
	if strings.ContainsAny(selector, `(["\`) {
		return set
	}
	for _, match := range className.FindAllStringSubmatch(selector, -1) {
		set.add(match[1])
	}
	return set
}

// attributesNear yields those of an element and its ancestors, and of the siblings before each.
func attributesNear(node *html.Node) iter.Seq2[*html.Node, html.Attribute] {
	return func(yield func(*html.Node, html.Attribute) bool) {
		for above := node; above != nil; above = above.Parent {
			for n := above; n != nil; n = n.PrevSibling {
				for _, attribute := range n.Attr {
					if !yield(n, attribute) {
						return
					}
				}
			}
		}
	}
}
