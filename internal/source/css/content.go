package css

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/tdewolff/parse/v2/css"
)

// Piece is a part of the content property: a text, an attribute's value, or a counter's.
type Piece struct {
	Text      string // for Nested, what stands between the counters
	Attribute string
	Counter   string
	Nested    bool   // every counter of that name, outermost first
	ListStyle string // of the counter
}

var quotes = map[string]string{"open-quote": "“", "close-quote": "”"}

func parseContent(value []css.Token) (pieces []Piece) {
	for i := 0; i < len(value); i++ {
		switch word := string(value[i].Data); value[i].TokenType {
		case css.StringToken:
			pieces = append(pieces, Piece{Text: withoutIcons(unquote(word))})
		case css.IdentToken:
			if quote := quotes[strings.ToLower(word)]; quote != "" {
				pieces = append(pieces, Piece{Text: quote})
			}
		case css.FunctionToken:
			var arguments []string
			arguments, i = argumentsFrom(value, i+1)
			if piece, known := pieceOf(strings.ToLower(word), append(arguments, "", "", "")); known {
				pieces = append(pieces, piece)
			}
		case css.DelimToken:
			return pieces // what follows a slash is for screen readers
		default:
		}
	}
	return pieces
}

// argumentsFrom also returns the index of the function's closing bracket.
func argumentsFrom(value []css.Token, at int) (arguments []string, end int) {
	for depth := 1; at < len(value); at++ {
		switch value[at].TokenType {
		case css.FunctionToken:
			depth++
		case css.RightParenthesisToken:
			if depth--; depth == 0 {
				return arguments, at
			}
		case css.StringToken, css.IdentToken:
			arguments = append(arguments, unquote(string(value[at].Data)))
		default:
		}
	}
	return arguments, at
}

func pieceOf(function string, arguments []string) (piece Piece, known bool) {
	switch function {
	case "attr(":
		piece = Piece{Attribute: strings.ToLower(arguments[0])}
	case "counter(":
		piece = Piece{Counter: arguments[0], ListStyle: cmp.Or(arguments[1], "decimal")}
	case "counters(":
		piece = Piece{Counter: arguments[0], Nested: true, Text: arguments[1], ListStyle: cmp.Or(arguments[2], "decimal")}
	}
	return piece, piece.Attribute != "" || piece.Counter != ""
}

var escape = regexp.MustCompile(`(?s)\\([0-9a-fA-F]{1,6}\s?|\r\n|.)`)

// unquote gives the value of a string or a name, which the parser leaves as it is spelled.
func unquote(word string) string {
	if word != "" && (word[0] == '"' || word[0] == '\'') {
		word = strings.TrimSuffix(word[1:], word[:1])
	}
	return escape.ReplaceAllStringFunc(word, func(escaped string) string {
		if code, err := strconv.ParseInt(strings.TrimSpace(escaped[1:]), 16, 32); err == nil {
			return string(rune(code))
		}
		return strings.Trim(escaped[1:], "\r\n")
	})
}

// withoutIcons drops the private characters with which an icon font draws its pictures.
func withoutIcons(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Co, r) {
			return -1
		}
		return r
	}, text)
}

// Numeral spells a number in a list style. It is empty for bullets, and decimal for a style that it doesn't know.
func Numeral(number int, listStyle string) string {
	var spelled string
	switch strings.TrimPrefix(strings.TrimPrefix(listStyle, "lower-"), "upper-") {
	case "", "none", "disc", "circle", "square", "disclosure-open", "disclosure-closed":
		return ""
	case "decimal-leading-zero":
		spelled = fmt.Sprintf("%02d", number)
	case "alpha", "latin":
		spelled = inLetters(number, []rune("abcdefghijklmnopqrstuvwxyz"))
	case "greek":
		spelled = inLetters(number, []rune("αβγδεζηθικλμνξοπρστυφχψω"))
	case "roman":
		spelled = inRoman(number)
	}
	if strings.HasPrefix(listStyle, "upper-") {
		spelled = strings.ToUpper(spelled)
	}
	return cmp.Or(spelled, strconv.Itoa(number))
}

func inLetters(number int, alphabet []rune) (spelled string) {
	for ; number > 0; number = (number - 1) / len(alphabet) {
		spelled = string(alphabet[(number-1)%len(alphabet)]) + spelled
	}
	return spelled
}

func inRoman(number int) (spelled string) {
	if number > 3999 {
		return ""
	}
	values := []int{1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1}
	for i, letters := range strings.Fields("m cm d cd c xc l xl x ix v iv i") {
		for ; number >= values[i]; number -= values[i] {
			spelled += letters
		}
	}
	return spelled
}
