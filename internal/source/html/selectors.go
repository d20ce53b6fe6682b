package html

import (
	"fmt"
	"regexp"

	"github.com/andybalholm/cascadia"

	"github.com/dictproc/dictproc/internal/source/block"
	"github.com/dictproc/dictproc/internal/source/css"
)

// A streaming reader knows an element's ancestors and its place, and nothing after it.
var unsupported = regexp.MustCompile(`[+~]|:(has|contains|matches|empty|only-|last-|nth-last|\w+-of-type)`)

// CheckSelector refuses CSS that isn't valid, or that looks past what a stream has shown.
func CheckSelector(selector string) error {
	if _, err := cascadia.ParseGroup(selector); err != nil {
		return err
	}
	if found := unsupported.FindString(css.Bare(selector)); found != "" {
		return fmt.Errorf("pages are streamed, so a selector can't use %s; use an element's name, attributes, ancestors or :nth-child", found)
	}
	return nil
}

func compileSelectors(options block.Options) (matchers []cascadia.Matcher) {
	for _, selector := range options.Selectors {
		group, _ := cascadia.ParseGroup(selector.CSS) // CheckSelector has passed it
		matchers = append(matchers, group)
	}
	return matchers
}

// needsOf says what the reader itself and the options' selectors must know of an element.
func needsOf(options block.Options) css.Needs {
	needs := css.Needs{Attributes: []string{"class", "style", "hidden", "align", "type", "role", "epub:type"}}
	if options.Describe {
		needs.Attributes, needs.Places = append(needs.Attributes, "lang", "xml:lang", "color", block.Column), 2
	}
	for _, selector := range options.Selectors {
		needs.Add(selector.CSS)
	}
	return needs
}
