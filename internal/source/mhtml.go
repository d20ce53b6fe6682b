package source

import (
	"bufio"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"mime/quotedprintable"
	"net/textproto"
	"path"
	"strings"
)

func isMHTML(file *Page) bool {
	extension := extensionOf(file.Name)
	return extension == ".mht" || extension == ".mhtml"
}

// webArchive is an MHTML file that is being unpacked.
type webArchive struct {
	*archive
	file   *Page
	main   *Page
	frames []*Page
}

// addMHTML adds a web archive's page, under the file's own name. Other HTML in it is a
// frame, and is read only if that page is a frameset.
func (in *Input) addMHTML(file *Page) error {
	content, err := file.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	w := &webArchive{archive: in.newArchive(file.Path, file.Size()), file: file}
	text := bufio.NewReader(content)
	header, err := textproto.NewReader(text).ReadMIMEHeader()
	if err == nil {
		err = w.addPart(header, text, 0)
	}
	if err == nil && w.main == nil {
		err = errors.New("it holds no HTML")
	}
	if err != nil {
		return fmt.Errorf("%s can't be read as a web archive (%w); open it in a browser, and save it as HTML", file.Path, err)
	}
	in.Pages = append(in.Pages, w.main)
	for _, frame := range w.frames {
		if isFrameset(w.main) {
			in.Pages = append(in.Pages, frame)
		} else {
			in.PassedOver = append(in.PassedOver, frame.Name)
		}
	}
	return nil
}

func (w *webArchive) addPart(header textproto.MIMEHeader, body io.Reader, depth int) error {
	const maxDepth = 4
	kind, parameters, _ := mime.ParseMediaType(header.Get("Content-Type")) // a part of no known kind is not needed
	if strings.HasPrefix(kind, "multipart/") && depth < maxDepth {
		for parts := multipart.NewReader(body, parameters["boundary"]); ; {
			part, err := parts.NextRawPart()
			if err == io.EOF { //nolint:errorlint // a file that is cut short gives a wrapped EOF
				return nil
			}
			if err == nil {
				err = w.addPart(part.Header, part, depth+1)
			}
			if err != nil {
				return err
			}
		}
	}
	isHTML := kind == "text/html" || kind == "application/xhtml+xml"
	if !isHTML && kind != "text/css" {
		return nil
	}
	switch strings.ToLower(header.Get("Content-Transfer-Encoding")) {
	case "quoted-printable":
		body = quotedprintable.NewReader(body)
	case "base64":
		body = base64.NewDecoder(base64.StdEncoding, body)
	}
	// Each part goes by the last place in which a link to it is looked for.
	places := placesFor(header.Get("Content-Location"))
	name := places[len(places)-1]
	if w.byName[name] != nil || name == "." || name == "/" {
		name = fmt.Sprintf("part%d%s", len(w.byName), path.Ext(name))
	}
	part, err := w.spool(name, body)
	if err != nil {
		return err
	}
	part.declared = parameters["charset"]
	switch {
	case isHTML && w.main == nil:
		part.Name, part.Path, w.main = w.file.Name, w.file.Path, part
	case isHTML:
		part.Name, w.frames = w.file.Name+"/"+name, append(w.frames, part)
	}
	return nil
}
