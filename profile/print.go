package profile

import (
	"bytes"
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"

	"github.com/dictproc/dictproc/entry"
)

// lineWidth is where a list of words wraps.
const lineWidth = 110

// TOML prints the profile with its comments. One that hasn't been edited gives the text that it was loaded from.
func (p *Profile) TOML() []byte {
	if p.edited() {
		return p.print()
	}
	return bytes.Clone(p.loaded.text)
}

type printer struct {
	bytes.Buffer
	comments map[string]string
	header   string // of the table in hand, until one of its keys is printed
}

func (p *Profile) print() []byte {
	w := &printer{comments: p.Comments}
	w.keys("", reflect.ValueOf(&p.Settings).Elem(), reflect.ValueOf(New().Settings))
	w.table("words")
	for _, list := range p.Words {
		w.key(list.Comment, list.Name, spellWords(list))
	}
	w.table("grammar")
	w.key(p.Comments["grammar.rules"], "rules", spellLines(p.rules()))
	for _, example := range p.Examples {
		w.example(example)
	}
	if last := p.Comments[""]; last != "" {
		w.WriteString("\n" + commentLines("", last))
	}
	return bytes.TrimLeft(w.Bytes(), "\n")
}

// rules spells the grammar, as it was written if it hasn't been edited.
func (p *Profile) rules() string {
	if p.loaded != nil && slices.Equal(p.Grammar, splitRules(p.loaded.rules)) {
		return p.loaded.rules
	}
	return p.Grammar.String()
}

// table starts a table, which is left out if it has neither a comment nor keys.
func (w *printer) table(name string) {
	w.header = "\n" + commentLines("", w.comments[name]) + "[" + name + "]\n"
	if w.comments[name] != "" {
		w.WriteString(w.header)
		w.header = ""
	}
}

func (w *printer) key(comment, name, value string) {
	w.WriteString(w.header + commentLines("", comment) + spellKey(name) + " = " + value + "\n")
	w.header = ""
}

// keys prints those of a table that have a comment, or differ from their defaults.
func (w *printer) keys(prefix string, table, defaults reflect.Value) {
	for _, k := range keysOf(table.Type()) {
		value, usual, comment := table.FieldByIndex(k.Index), defaults.FieldByIndex(k.Index), w.comments[prefix+k.name]
		switch {
		case k.Type.Kind() == reflect.Struct:
			w.table(k.name)
			w.keys(k.name+".", value, usual)
		case comment == "" && reflect.DeepEqual(value.Interface(), usual.Interface()):
		case isRuleList(k.Type):
			w.key(comment, k.name, spellRules(value))
		default:
			w.key(comment, k.name, spellValue(value.Interface()))
		}
	}
}

func (w *printer) example(e Example) {
	w.header = "\n" + commentLines("", e.Comment) + "[[examples]]\n"
	w.key("", "html", spellValue(e.HTML))
	if e.Status != "" {
		w.key("", "status", spellValue(e.Status))
	}
	// Any that are unknown come last, for loading to refuse.
	names := entry.FlatNames()
	for _, name := range slices.Sorted(maps.Keys(e.Fields)) {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	for _, name := range names {
		values, given := e.Fields[name]
		number, notNumber := strconv.Atoi(strings.Join(values, " "))
		switch {
		case !given:
		case name == headwordKey:
			w.key("", name, spellValue(strings.Join(values, " ")))
		case name == homographKey && notNumber == nil:
			w.key("", name, spellValue(number))
		default:
			w.key("", name, spellValue(values))
		}
	}
}

// spellPair has the library write a key and a value on one line.
func spellPair[T any](key string, value T) string {
	var line strings.Builder
	_ = toml.NewEncoder(&line).SetTablesInline(true).Encode(map[string]T{key: value}) // every setting's type has a spelling
	return strings.TrimSuffix(line.String(), "\n")
}

func spellKey(key string) string { return strings.TrimSuffix(spellPair(key, 0), " = 0") }

func spellValue[T any](value T) string {
	return cmp.Or(strings.TrimPrefix(spellPair("v", value), "v = "), "{}")
}

// spellLines writes a text as it is, between triple quotes, if TOML lets it.
func spellLines(text string) string {
	const quotes = "'''"
	unfit := func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }
	if strings.Contains(text, quotes) || strings.HasSuffix(text, "'") || strings.ContainsFunc(text, unfit) {
		return spellValue(text)
	}
	return quotes + "\n" + text + quotes
}

func spellRules(rules reflect.Value) string {
	text := "[\n"
	for _, rule := range rules.Seq2() {
		text += commentLines("  ", *ruleComment(rule)) + "  " + spellValue(rule.Interface()) + ",\n"
	}
	return text + "]"
}

// spellWords writes a table if some word has an expansion, and else an array.
func spellWords(list WordList) string {
	var items []string
	if slices.ContainsFunc(list.Words, func(w Word) bool { return w.Expansion != "" }) {
		listed := map[string]bool{} // a table can't hold a word twice
		for _, word := range list.Words {
			if !listed[word.Text] {
				items, listed[word.Text] = append(items, spellPair(word.Text, word.Expansion)), true
			}
		}
		return "{ " + strings.Join(items, ", ") + " }"
	}
	width := len(list.Name)
	for i, word := range list.Words {
		item, gap := spellValue(word.Text), " "
		width += utf8.RuneCountInString(item) + len(", ")
		if i == 0 {
			gap = ""
		} else if width > lineWidth {
			gap, width = "\n  ", utf8.RuneCountInString(item)
		}
		items = append(items, gap+item)
	}
	return "[" + strings.Join(items, ",") + "]"
}
