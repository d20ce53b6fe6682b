package output

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
)

// Printer writes text for people. Control characters come out as escapes, and the
// first error waits in Err.
type Printer struct {
	W   io.Writer
	Err error
}

// Printf formats and writes.
func (p *Printer) Printf(format string, args ...any) {
	if p.Err == nil {
		_, p.Err = io.WriteString(p.W, Visible(fmt.Sprintf(format, args...)))
	}
}

// Visible spells out the characters that a terminal would obey, newlines aside,
// and those that reverse the direction of what follows.
func Visible(s string) string {
	return escaped(s, func(r rune) string { return strings.Trim(strconv.QuoteRuneToASCII(r), "'") })
}

// VisibleJSON does the same for a line of JSON, which keeps its meaning.
func VisibleJSON(line string) string {
	return escaped(line, func(r rune) string { return fmt.Sprintf(`\u%04x`, r) })
}

func escaped(s string, escape func(rune) string) string {
	acts := func(r rune) bool {
		return r != '\n' && unicode.IsControl(r) || '\u202A' <= r && r <= '\u202E' || '\u2066' <= r && r <= '\u2069'
	}
	if s = strings.ToValidUTF8(s, "\uFFFD"); !strings.ContainsFunc(s, acts) {
		return s
	}
	var visible strings.Builder
	for _, r := range s {
		if acts(r) {
			visible.WriteString(escape(r))
		} else {
			visible.WriteRune(r)
		}
	}
	return visible.String()
}

// Clip cuts a text that has more characters than a length, and marks the cut.
func Clip(text string, length int) string {
	if runes := []rune(text); len(runes) > length {
		return string(runes[:length]) + "…"
	}
	return text
}

// Number writes a count with commas between the thousands.
func Number(n int) string {
	digits := strconv.Itoa(n)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// Count writes a number with the right form of its noun.
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return Number(n) + " " + many
}

// CountIfAny is Count, or empty for none.
func CountIfAny(n int, one, many string) string {
	if n == 0 {
		return ""
	}
	return Count(n, one, many)
}

// JoinGiven joins the parts that aren't empty.
func JoinGiven(separator string, parts ...string) string {
	var joined strings.Builder
	for _, part := range parts {
		if part != "" && joined.Len() > 0 {
			joined.WriteString(separator)
		}
		joined.WriteString(part)
	}
	return joined.String()
}
