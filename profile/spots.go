package profile

import (
	"bytes"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/dictproc/dictproc/entry"
)

// spot is where a key, a table, a string or a comment stands in a profile's text.
type spot struct {
	key        string // dotted, from the top
	at         int
	opensTable bool
	isPrefix   bool // more of a dotted key follows
	isString   bool
	isComment  bool
	value      string // of a comment, or of a string with its escapes undone
}

// spotsOf lists the spots of a text, up to its first syntax error.
func spotsOf(text []byte) []spot {
	var spots []spot
	addKey := func(table string, node *unstable.Node) string {
		for parts := node.Key(); parts.Next(); {
			table = strings.TrimPrefix(table+"."+string(parts.Node().Data), ".")
			spots = append(spots, spot{key: table, at: int(parts.Node().Raw.Offset), isPrefix: !parts.IsLast()})
		}
		return table
	}
	var add func(key string, node *unstable.Node)
	add = func(key string, node *unstable.Node) {
		switch node.Kind {
		case unstable.KeyValue:
			add(addKey(key, node), node.Value())
		case unstable.String:
			spots = append(spots, spot{key: key, at: int(node.Raw.Offset), isString: true, value: string(node.Data)})
		case unstable.Comment:
			spots = append(spots, spot{at: int(node.Raw.Offset), isComment: true, value: string(node.Data)})
			for children := node.Children(); children.Next(); {
				add(key, children.Node())
			}
		case unstable.InlineTable:
			spots = append(spots, spot{key: key, at: int(node.Raw.Offset), opensTable: true})
			fallthrough
		case unstable.Array:
			for children := node.Children(); children.Next(); {
				add(key, children.Node())
			}
		}
	}
	parser := unstable.Parser{KeepComments: true}
	parser.Reset(text)
	for table := ""; parser.NextExpression(); {
		node := parser.Expression()
		if node.Kind == unstable.Table || node.Kind == unstable.ArrayTable {
			table = addKey("", node)
			spots[len(spots)-1].opensTable = true
		} else {
			add(table, node)
		}
		if comment := node.Next(); comment != nil {
			add(table, comment)
		}
	}
	return spots
}

// within reports whether a dotted key is another, or lies below it.
func within(key, outer string) bool { return strings.HasPrefix(key+".", outer+".") }

// offsetOf finds a setting's value, or else as much of its key as stands in the text.
func offsetOf(text []byte, setting *entry.SettingError) int {
	var nearest spot
	for _, s := range spotsOf(text) {
		switch {
		case s.isComment:
		case setting.Value != "" && s.value == setting.Value && within(s.key, setting.Key):
			return s.at + rawOffset(text[s.at:], setting.Offset)
		case !s.isString && s.key == setting.Key+"."+setting.Value:
			return s.at
		case within(setting.Key, s.key) && len(s.key) > len(nearest.key):
			nearest = s
		}
	}
	return nearest.at
}

// rawOffset turns an offset in a string's value into one in its spelling, with which raw starts.
func rawOffset(raw []byte, offset int) int {
	at := 1
	if bytes.HasPrefix(raw, []byte{raw[0], raw[0], raw[0]}) {
		at = len(raw) - len(bytes.TrimPrefix(raw[3:], []byte("\n")))
	}
	for at < len(raw)-1 {
		spelt, meant := 1, 1
		if raw[0] == '"' && raw[at] == '\\' {
			spelt, meant = escape(raw[at:])
		}
		offset -= meant
		if offset < 0 {
			break
		}
		at += spelt
	}
	return at
}

// escape measures the valid escape with which raw starts, and what it stands for, in bytes.
func escape(raw []byte) (spelt, meant int) {
	if rest := bytes.TrimLeft(raw[1:], " \t\n"); len(rest) < len(raw)-1 {
		return len(raw) - len(rest), 0
	}
	digits := map[byte]int{'x': 2, 'u': 4, 'U': 8}[raw[1]]
	code, _ := strconv.ParseInt(string(raw[2:2+digits]), 16, 32) // with no digits, 0 takes one byte too
	return 2 + digits, utf8.RuneLen(rune(code))
}

// position gives an offset's line, and its column in characters.
func position(text []byte, at int) (line, column int) {
	before := text[:min(at, len(text))]
	return 1 + bytes.Count(before, []byte("\n")), 1 + utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:])
}

// offsetAt undoes the TOML decoder's position, whose column counts bytes.
func offsetAt(text []byte, line, column int) int {
	at := 0
	for range line - 1 {
		at += bytes.IndexByte(text[at:], '\n') + 1
	}
	return at + column - 1
}
