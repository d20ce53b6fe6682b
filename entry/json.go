package entry

import (
	"strconv"
	"unicode/utf8"
)

// The encoder is written out because it runs once for each entry in every run and
// export, and reflection took longer than parsing. A test holds it to the struct tags.

// AppendJSON appends the record as one JSON object.
func (r *Record) AppendJSON(dst []byte) []byte {
	o := r.head(dst)
	o.body(&r.Body)
	return o.close('}')
}

// AppendJSONWith is AppendJSON with a body that is already encoded.
func (r *Record) AppendJSONWith(dst, body []byte) []byte {
	o := r.head(dst)
	o.buf = append(o.buf, body[1:len(body)-1]...)
	return o.close('}')
}

func (r *Record) head(dst []byte) object {
	o := object{append(dst, '{')}
	o.always(`"id":`, r.ID)
	o.always(`"status":`, string(r.Status))
	o.buf = append(o.buf, `"source":{`...)
	o.always(`"file":`, valid(r.Source.File))
	o.number(`"line":`, r.Source.Line)
	o.end('}')
	o.always(`"text":`, r.Text)
	return o
}

// valid replaces the bytes that aren't UTF-8. Ingest has decoded all other text,
// but a file's name is whatever the file system or archive holds.
func valid(name string) string {
	if utf8.ValidString(name) {
		return name
	}
	return string([]rune(name))
}

// AppendJSON appends the body as one JSON object.
func (b *Body) AppendJSON(dst []byte) []byte {
	o := object{append(dst, '{')}
	o.body(b)
	return o.close('}')
}

// object writes a comma after every value, and close takes the last one back.
type object struct{ buf []byte }

func (o *object) close(bracket byte) []byte {
	if last := len(o.buf) - 1; o.buf[last] == ',' {
		o.buf = o.buf[:last]
	}
	return append(o.buf, bracket)
}

func (o *object) end(bracket byte) { o.buf = append(o.close(bracket), ',') }

func (o *object) open(key string, bracket byte) { o.buf = append(append(o.buf, key...), bracket) }

func (o *object) body(b *Body) {
	o.node(&b.Node)
	o.strings(`"unparsed":`, b.Unparsed)
	o.repairs(`"repairs":`, b.Repairs)
	o.each(`"failures":`, len(b.Failures), func(i int) {
		f := &b.Failures[i]
		o.number(`"at":`, f.At)
		o.number(`"line":`, f.Line)
		o.always(`"cause":`, f.Cause)
		o.strings(`"expected":`, f.Expected)
		if len(f.Candidates) > 0 {
			o.open(`"candidates":`, '[')
			for _, candidate := range f.Candidates {
				o.repairs("", candidate)
			}
			o.end(']')
		}
	})
}

func (o *object) repairs(key string, repairs []Repair) {
	o.each(key, len(repairs), func(i int) {
		r := &repairs[i]
		o.always(`"by":`, r.By)
		o.always(`"kind":`, string(r.Kind))
		o.number(`"at":`, r.At)
		o.always(`"old":`, r.Old)
		o.always(`"new":`, r.New)
		o.string(`"style":`, r.Style)
		o.string(`"reading":`, string(r.Reading))
		o.always(`"reason":`, r.Reason)
	})
}

func (o *object) node(n *Node) {
	o.string(`"headword":`, n.Headword)
	o.homograph(n.Homograph)
	o.strings(`"variants":`, n.Variants)
	o.string(`"n":`, n.N)
	o.strings(`"pronunciations":`, n.Pronunciations)
	o.strings(`"pos":`, n.POS)
	o.each(`"inflections":`, len(n.Inflections), func(i int) {
		o.string(`"label":`, n.Inflections[i].Label)
		o.string(`"text":`, n.Inflections[i].Text)
		o.string(`"pronunciation":`, n.Inflections[i].Pronunciation)
	})
	if e := n.Etymology; e != nil {
		o.open(`"etymology":`, '{')
		o.always(`"text":`, e.Text)
		o.each(`"etymons":`, len(e.Etymons), func(i int) {
			o.string(`"language":`, e.Etymons[i].Language)
			o.string(`"form":`, e.Etymons[i].Form)
			o.string(`"gloss":`, e.Etymons[i].Gloss)
		})
		o.end('}')
	}
	o.each(`"labels":`, len(n.Labels), func(i int) {
		o.always(`"type":`, n.Labels[i].Type)
		o.always(`"text":`, n.Labels[i].Text)
		o.string(`"expansion":`, n.Labels[i].Expansion)
	})
	o.string(`"definition":`, n.Definition)
	o.each(`"translations":`, len(n.Translations), func(i int) {
		o.string(`"lang":`, n.Translations[i].Lang)
		o.always(`"text":`, n.Translations[i].Text)
	})
	o.each(`"examples":`, len(n.Examples), func(i int) {
		o.always(`"text":`, n.Examples[i].Text)
		o.string(`"source":`, n.Examples[i].Source)
	})
	o.strings(`"sources":`, n.Sources)
	o.each(`"xrefs":`, len(n.Xrefs), func(i int) {
		x := &n.Xrefs[i]
		o.always(`"type":`, x.Type)
		o.always(`"target":`, x.Target)
		o.homograph(x.Homograph)
		o.string(`"pos":`, x.POS)
		o.string(`"phrase":`, x.Phrase)
		o.string(`"id":`, x.ID)
	})
	o.each(`"senses":`, len(n.Senses), func(i int) { o.node(&n.Senses[i]) })
	o.each(`"subentries":`, len(n.Subentries), func(i int) { o.node(&n.Subentries[i]) })
	o.strings(`"notes":`, n.Notes)
}

// each writes an array of objects, unless it is empty.
func (o *object) each(key string, count int, members func(i int)) {
	if count == 0 {
		return
	}
	o.open(key, '[')
	for i := range count {
		o.buf = append(o.buf, '{')
		members(i)
		o.end('}')
	}
	o.end(']')
}

func (o *object) strings(key string, values []string) {
	if len(values) == 0 {
		return
	}
	o.open(key, '[')
	for _, value := range values {
		o.always("", value)
	}
	o.end(']')
}

func (o *object) homograph(n int) {
	if n != 0 {
		o.number(`"homograph":`, n)
	}
}

func (o *object) number(key string, n int) {
	o.buf = append(strconv.AppendInt(append(o.buf, key...), int64(n), 10), ',')
}

func (o *object) string(key, value string) {
	if value != "" {
		o.always(key, value)
	}
}

// escapes is set for the bytes that can't stand in a JSON string, and for the
// first byte of the control characters and line separators beyond ASCII, which
// would act on a terminal or split a line of JSONL for some readers.
var escapes = func() (table [256]bool) {
	for c := range 0x20 {
		table[c] = true
	}
	table['"'], table['\\'], table[0x7f], table[0xc2], table[0xe2] = true, true, true, true, true
	return table
}()

func (o *object) always(key, value string) {
	const hex = "0123456789abcdef"
	buf := append(append(o.buf, key...), '"')
	done := 0
	for i := 0; i < len(value); i++ {
		c := value[i]
		if !escapes[c] {
			continue
		}
		code, size := int(c), 1
		if rest := value[i+1:]; c == 0xc2 && rest != "" && rest[0] < 0xa0 {
			code, size = int(rest[0]), 2
		} else if c == 0xe2 && len(rest) > 1 && rest[0] == 0x80 && rest[1]&^1 == 0xa8 {
			code, size = 0x2028+int(rest[1]&1), 3
		} else if c >= 0x80 {
			continue
		}
		buf = append(append(buf, value[done:i]...), '\\')
		switch c {
		case '"', '\\':
			buf = append(buf, c)
		case '\n':
			buf = append(buf, 'n')
		default:
			buf = append(buf, 'u', hex[code>>12], hex[code>>8&15], hex[code>>4&15], hex[code&15])
		}
		done = i + size
	}
	o.buf = append(append(buf, value[done:]...), '"', ',')
}
