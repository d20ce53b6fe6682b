package source

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/transform"
)

// Why a page's bytes can't become text.
var (
	ErrAmbiguous = errors.New("is not UTF-8, and declares no known encoding in its first 1,024 bytes; " +
		"name the encoding with --encoding, such as windows-1252, windows-1250, windows-1251 or macintosh")
	ErrBinary = errors.New("is binary or damaged: it holds NUL bytes; if it is UTF-16 without a byte order mark, add --encoding utf-16le")
)

const utf8Name = "utf-8"

// CheckEncoding refuses a label that the HTML standard doesn't know. An empty one names no encoding.
func CheckEncoding(label string) error {
	if e, _ := charset.Lookup(label); e == nil && label != "" {
		return fmt.Errorf("unknown encoding %q; use a label such as utf-8, windows-1252, iso-8859-2 or macintosh", label)
	}
	return nil
}

// settleEncoding takes the encoding that the user or the profile names, which may be empty.
func (p *Page) settleEncoding(head []byte, bytes byteKinds, named string) error {
	told := utf8Name
	// ASCII reads alike in all encodings but UTF-16 and ISO-2022, which show by their control bytes.
	if bytes.invalid || !bytes.high && (bytes.nul || bytes.escape) {
		told = cmp.Or(named, p.declared, prologEncoding(head))
	}
	found, name, _ := charset.DetermineEncoding(head, "text/html; charset="+told)
	// The library returns these two, and no others, when it only guesses.
	if found == charmap.Windows1252 || found == encoding.Nop {
		name = utf8Name
		if bytes.invalid && !bytes.nul {
			return fmt.Errorf("%s %w", p.Path, ErrAmbiguous)
		}
	}
	p.Encoding, p.asIs = name, name == utf8Name && !bytes.invalid
	if bytes.nul && name != "utf-16le" && name != "utf-16be" {
		return fmt.Errorf("%s %w", p.Path, ErrBinary)
	}
	return nil
}

func prologEncoding(head []byte) (label string) {
	decoder := xml.NewDecoder(bytes.NewReader(bytes.TrimSpace(head)))
	decoder.CharsetReader = func(declared string, r io.Reader) (io.Reader, error) {
		label = declared
		return r, nil
	}
	// The decoder asks for no reader if the prolog says UTF-8.
	first, _ := decoder.RawToken()
	if prolog, is := first.(xml.ProcInst); is && prolog.Target == "xml" && label == "" && bytes.Contains(prolog.Inst, []byte("encoding")) {
		return utf8Name
	}
	return label
}

// Text opens an inspected page as UTF-8. A byte that doesn't decode becomes U+FFFD.
func (p *Page) Text() (io.ReadCloser, error) {
	file, err := io.NopCloser(bytes.NewReader(p.content)), error(nil)
	if p.content == nil {
		file, err = p.Open()
	}
	if err != nil || p.asIs {
		return file, err
	}
	found, _ := charset.Lookup(p.Encoding)
	return readCloser{transform.NewReader(file, found.NewDecoder()), file}, nil
}

type readCloser struct {
	io.Reader
	io.Closer
}
