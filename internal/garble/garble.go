// Package garble finds the traces that a wrong encoding leaves in text.
package garble

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

var (
	entity  = regexp.MustCompile(`&(#[0-9]+|#x[0-9a-fA-F]+|[a-zA-Z]{3,8});`)
	misread = regexp.MustCompile(`^(?:[ÂÃÄÅÎÏÐÑ][^\x00-\x7f]|[áâ][^\x00-\x7f]{2})`)
)

// Find describes what is garbled in a text: its first undecoded entity, its first lost character, and each misread one.
func Find(text string) (faults []string) {
	seenEntity, seenLost := false, false
	for at := skipPlain(text, 0); at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		switch {
		case r == '&' && !seenEntity:
			if found := entityAt(text[at:]); found != "" {
				faults, seenEntity = append(faults, fmt.Sprintf("%q is an undecoded HTML entity", found)), true
			}
		case !seenLost && (r == utf8.RuneError || unicode.IsControl(r) && r != '\t'):
			faults, seenLost = append(faults, fmt.Sprintf("%U stands where a character was lost", r)), true
		case 'Â' <= r && r <= 'â' && at+size < len(text) && text[at+size] >= utf8.RuneSelf:
			if found, meant := misreadAt(text[at:]); found != "" {
				faults, size = append(faults, fmt.Sprintf("%q looks like %q in UTF-8, read as Windows-1252", found, meant)), len(found)
			}
		}
		at = skipPlain(text, at+size)
	}
	return faults
}

// plain has the bytes that start no fault.
var plain = func() (table [256]bool) {
	for c := byte(' '); c <= '~'; c++ {
		table[c] = c != '&'
	}
	table['\n'] = true
	return table
}()

func skipPlain(text string, at int) int {
	for at < len(text) && plain[text[at]] {
		at++
	}
	return at
}

func entityAt(text string) string {
	const longest = len("&#x0010FFFF;")
	end := strings.IndexByte(text[:min(len(text), longest)], ';')
	if end < len("&#1") {
		return ""
	}
	return entity.FindString(text[:end+1])
}

func misreadAt(text string) (found, meant string) {
	if found = misread.FindString(text); found == "" {
		return "", ""
	}
	meant, err := charmap.Windows1252.NewEncoder().String(found)
	if err != nil || !utf8.ValidString(meant) {
		return "", ""
	}
	return found, meant
}
