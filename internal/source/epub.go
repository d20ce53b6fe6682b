package source

import (
	"encoding/xml"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"golang.org/x/net/html/charset"
)

const containerFile = "META-INF/container.xml"

type epubContainer struct {
	Packages []struct {
		Path string `xml:"full-path,attr"`
	} `xml:"rootfiles>rootfile"`
}

type epubPackage struct {
	Items []struct {
		ID         string `xml:"id,attr"`
		Address    string `xml:"href,attr"`
		Type       string `xml:"media-type,attr"`
		Properties string `xml:"properties,attr"`
	} `xml:"manifest>item"`
	Spine []struct {
		ID string `xml:"idref,attr"`
	} `xml:"spine>itemref"`
}

// bookPages returns the pages in an EPUB's spine, with their order, or nil if the files have no spine to go by.
func bookPages(files []*Page) (pages []*Page) {
	at := slices.IndexFunc(files, func(file *Page) bool { return file.Name == containerFile })
	var container epubContainer
	if at < 0 || !decodeXML(files[at], &container) || len(container.Packages) == 0 {
		return nil
	}
	byName := make(map[string]*Page, len(files))
	for _, file := range files {
		byName[file.Name] = file
	}
	var book epubPackage
	packageFile := byName[resolve("", container.Packages[0].Path)]
	if packageFile == nil || !decodeXML(packageFile, &book) {
		return nil
	}
	names := map[string]string{} // of the pages, by id
	for _, item := range book.Items {
		if !strings.HasPrefix(item.Type, "image/") && !slices.Contains(strings.Fields(item.Properties), "nav") {
			names[item.ID] = resolve(path.Dir(packageFile.Name), item.Address)
		}
	}
	title := strings.TrimSuffix(files[at].Path[:len(files[at].Path)-len(containerFile)], "/")
	for place, item := range book.Spine {
		name := names[item.ID]
		if name == "" {
			continue
		}
		delete(names, item.ID)
		page := byName[name]
		if page == nil {
			shown := title + "/" + name
			page = unreadable(name, shown, fmt.Errorf("%s is in the book's spine, but is missing", shown))
		}
		if page.order == "" {
			page.order = fmt.Sprintf("\x01%07d", place)
			pages = append(pages, page)
		}
	}
	return pages
}

func resolve(folder, address string) string {
	if name, err := url.PathUnescape(address); err == nil {
		address = name
	}
	return cleanName(path.Join(folder, address))
}

func decodeXML[T epubContainer | epubPackage](file *Page, into *T) bool {
	content, err := file.Open()
	if err != nil {
		return false
	}
	defer content.Close()
	decoder := xml.NewDecoder(content)
	decoder.Strict, decoder.CharsetReader = false, charset.NewReaderLabel
	return decoder.Decode(into) == nil
}
