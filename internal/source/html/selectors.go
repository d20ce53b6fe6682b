package html

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/andybalholm/cascadia"

	"github.com/dictproc/dictproc/internal/source/block"
)

var (
	attributeName = regexp.MustCompile(`\[\s*([\w:-]+)`)
	quotedOrArgs  = regexp.MustCompile(`\[[^\]]*\]|nth-child\([^)]*\)`)
	// A streaming reader knows an element's ancestors and its place, and nothing after it.
	unsupported = regexp.MustCompile(`[+~]|:(has|contains|matches|empty|only-|last-|nth-last|\w+-of-type)`)
)

// CheckSelector refuses CSS that isn't valid, or that looks past what a stream has shown.
func CheckSelector(css string) error {
	if _, err := cascadia.ParseGroup(css); err != nil {
		return err
	}
	if found := unsupported.FindString(quotedOrArgs.ReplaceAllString(css, "")); found != "" {
		return fmt.Errorf("pages are streamed, so a selector can't use %s; use an element's name, attributes, ancestors or :nth-child", found)
	}
	return nil
}

// selectors is the options' selectors, with what they need to know of an element.
type selectors struct {
	matchers   []cascadia.Matcher
	attributes []string
	positional bool // they ask for an element's place among its siblings
}

func compileSelectors(options block.Options) selectors {
	s := selectors{attributes: []string{"class", "style"}, positional: options.Describe}
	if options.Describe {
		s.attributes = append(s.attributes, "lang", "color")
	}
	for _, selector := range options.Selectors {
		group, _ := cascadia.ParseGroup(selector.CSS) // CheckSelector has passed it
		s.matchers = append(s.matchers, group)
		for _, match := range attributeName.FindAllStringSubmatch(selector.CSS, -1) {
			s.attributes = append(s.attributes, strings.ToLower(match[1]))
		}
		bare := quotedOrArgs.ReplaceAllString(selector.CSS, "")
		if strings.Contains(bare, "#") {
			s.attributes = append(s.attributes, "id")
		}
		if strings.Contains(bare, ":lang") {
			s.attributes = append(s.attributes, "lang")
		}
		s.positional = s.positional || strings.Contains(selector.CSS, "-child")
	}
	return s
}
