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
	comments map[string]string // those yet to be printed
	header   string            // of the table in hand, until one of its keys is printed
}

func (p *Profile) print() []byte {
	w := &printer{comments: maps.Clone(p.Comments)}
	w.keys("", reflect.ValueOf(&p.Settings).Elem(), reflect.ValueOf(New().Settings))
	w.table("words")
	for _, list := range p.Words {
		w.key(list.Comment, list.Name, tomlWords(list))
	}
	w.table("grammar")
	w.key(w.take("grammar.rules"), "rules", tomlLines(p.rules()))
	for _, example := range p.Examples {
		w.example(example)
	}
	for _, name := range slices.Sorted(maps.Keys(w.comments)) {
		if left := w.comments[name]; left != "" {
			w.WriteString("\n" + commentLines("", left))
		}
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

func (w *printer) take(name string) (comment string) {
	defer delete(w.comments, name)
	return w.comments[name]
}

// table starts a table, which is left out if it has neither a comment nor keys.
func (w *printer) table(name string) {
	comment := w.take(name)
	w.header = "\n" + commentLines("", comment) + "[" + name + "]\n"
	if comment != "" {
		w.WriteString(w.header)
		w.header = ""
	}
}

func (w *printer) key(comment, name, value string) {
	w.WriteString(w.header + commentLines("", comment) + tomlKey(name) + " = " + value + "\n")
	w.header = ""
}

// keys prints those of a table that have a comment, or differ from their defaults.
func (w *printer) keys(prefix string, table, defaults reflect.Value) {
	for _, k := range keysOf(table.Type()) {
		value, usual := table.FieldByIndex(k.Index), defaults.FieldByIndex(k.Index)
		if k.Type.Kind() == reflect.Struct {
			w.table(k.name)
			w.keys(k.name+".", value, usual)
			continue
		}
		switch comment := w.take(prefix + k.name); {
		case comment == "" && reflect.DeepEqual(value.Interface(), usual.Interface()):
		case isRuleList(k.Type):
			w.key(comment, k.name, tomlRules(value))
		default:
			w.key(comment, k.name, tomlValue(value.Interface()))
		}
	}
}

func (w *printer) example(e Example) {
	w.header = "\n" + commentLines("", e.Comment) + "[[examples]]\n"
	w.key("", "html", tomlValue(e.HTML))
	if e.Status != "" {
		w.key("", "status", tomlValue(e.Status))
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
			w.key("", name, tomlValue(strings.Join(values, " ")))
		case name == homographKey && notNumber == nil:
			w.key("", name, tomlValue(number))
		default:
			w.key("", name, tomlValue(values))
		}
	}
}

// tomlPair has the library write a key and a value on one line.
func tomlPair[T any](key string, value T) string {
	var line strings.Builder
	_ = toml.NewEncoder(&line).SetTablesInline(true).Encode(map[string]T{key: value}) // every setting's type has a spelling
	return strings.TrimSuffix(line.String(), "\n")
}

func tomlKey(key string) string { return strings.TrimSuffix(tomlPair(key, 0), " = 0") }

func tomlValue[T any](value T) string {
	return cmp.Or(strings.TrimPrefix(tomlPair("v", value), "v = "), "{}")
}

// tomlLines writes a text as it is, between triple quotes, if TOML lets it.
func tomlLines(text string) string {
	const quotes = "'''"
	unfit := func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }
	if strings.Contains(text, quotes) || strings.HasSuffix(text, "'") || strings.ContainsFunc(text, unfit) {
		return tomlValue(text)
	}
	return quotes + "\n" + text + quotes
}

func tomlRules(rules reflect.Value) string {
	text := "[\n"
	for _, rule := range rules.Seq2() {
		text += commentLines("  ", *ruleComment(rule)) + "  " + tomlValue(rule.Interface()) + ",\n"
	}
	return text + "]"
}

// tomlWords writes a table if some word has an expansion, and else an array.
func tomlWords(list WordList) string {
	var items []string
	if slices.ContainsFunc(list.Words, func(w Word) bool { return w.Expansion != "" }) {
		places := map[string]int{} // a table can't hold a word twice, so its last expansion counts
		for _, word := range list.Words {
			if at, listed := places[word.Text]; !listed {
				places[word.Text], items = len(items), append(items, tomlPair(word.Text, word.Expansion))
			} else if word.Expansion != "" {
				items[at] = tomlPair(word.Text, word.Expansion)
			}
		}
		return "{ " + strings.Join(items, ", ") + " }"
	}
	width := len(list.Name)
	for i, word := range list.Words {
		item, gap := tomlValue(word.Text), " "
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
