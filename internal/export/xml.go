package export

import (
	"io"
	"unicode/utf8"
)

// xmlWriter appends XML to a buffer. Attributes come as name, value, name, value;
// those with an empty value are left out.
type xmlWriter struct{ buf []byte }

func (x *xmlWriter) raw(markup string) { x.buf = append(x.buf, markup...) }

func (x *xmlWriter) tag(name string, attributes []string, end string) {
	x.raw("<")
	x.raw(name)
	for i := 0; i < len(attributes); i += 2 {
		if value := attributes[i+1]; value != "" {
			x.raw(" ")
			x.raw(attributes[i])
			x.raw(`="`)
			x.text(value)
			x.raw(`"`)
		}
	}
	x.raw(end)
}

func (x *xmlWriter) open(name string, attributes ...string)  { x.tag(name, attributes, ">") }
func (x *xmlWriter) empty(name string, attributes ...string) { x.tag(name, attributes, "/>") }

func (x *xmlWriter) close(name string) {
	x.raw("</")
	x.raw(name)
	x.raw(">")
}

// leaf writes an element that holds only text, unless there is none.
func (x *xmlWriter) leaf(name, text string, attributes ...string) {
	if text != "" {
		x.open(name, attributes...)
		x.text(text)
		x.close(name)
	}
}

// xmlEscapes includes the white space that a parser would otherwise normalize.
var xmlEscapes = [...]string{'\t': "&#9;", '\n': "&#10;", '\r': "&#13;", '"': "&quot;", '&': "&amp;", '<': "&lt;", '>': "&gt;"}

// text writes U+FFFD for what XML 1.0 can't hold, even as a character reference.
func (x *xmlWriter) text(s string) {
	for _, r := range s {
		switch {
		case int(r) < len(xmlEscapes) && xmlEscapes[r] != "":
			x.raw(xmlEscapes[r])
		case r < ' ' || r == 0xFFFE || r == 0xFFFF:
			x.buf = utf8.AppendRune(x.buf, utf8.RuneError)
		default:
			x.buf = utf8.AppendRune(x.buf, r)
		}
	}
}

func (x *xmlWriter) flush(w io.Writer) error {
	_, err := w.Write(x.buf)
	x.buf = x.buf[:0]
	return err
}
