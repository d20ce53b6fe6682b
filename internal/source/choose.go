package source

import (
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"
)

// isClutter is true of what systems and editors leave beside the pages.
func isClutter(name string) bool {
	return name == "__MACOSX" || name == ".git" || strings.HasPrefix(name, "._") || strings.HasPrefix(name, "~$") || strings.HasPrefix(name, ".#")
}

// query matches what wget keeps of an address after the file's name: with "?", or with "@" on Windows.
var query = regexp.MustCompile(`(?i)(\?|%3F|@\w+=).*`)

// extensionOf gives a name's extension in lower case, whether or not the file is compressed or has a query.
func extensionOf(name string) string {
	name = strings.TrimSuffix(strings.ToLower(path.Base(name)), ".gz")
	if extension := path.Ext(name); slices.Contains(pageExtensions, extension) || !strings.ContainsAny(name, "?%@") {
		return extension
	}
	return path.Ext(query.ReplaceAllString(name, ""))
}

// isPage goes by the extension, and by the content where a site's addresses had none.
func isPage(file *Page) bool {
	extension := extensionOf(file.Name)
	if extension != "" && extension != ".cgi" && extension != ".pl" {
		return slices.Contains(pageExtensions, extension)
	}
	head, _ := file.Head(declaredBytes) // what can't be read is reported as passed over
	return strings.HasPrefix(http.DetectContentType([]byte(strings.TrimPrefix(string(head), "\uFEFF"))), "text/html")
}

// unremarkable matches the files that nobody expects to be read as pages.
var unremarkable = regexp.MustCompile(`(?i)(^|/)(\.[^/]*|mimetype|thumbs\.db|meta-inf/.*)$|` +
	`\.(css|js|map|png|jpe?g|gif|svg|webp|ico|bmp|woff2?|ttf|otf|eot|mp3|ogg|wav|opf|ncx|toml|(db|sqlite)(-wal|-shm|-lock)?)([?@][^/]*)?$`)

// companionFolder matches what browsers and Word, in their languages, add to a page's name for the folder of its parts.
var companionFolder = regexp.MustCompile(`(?i)[._-](files|dateien|fichiers|archivos|arquivos|ficheiros|file|bestanden|filer|tiedostot|` +
	`pliki|soubory|elemei|dosyalar|datoteke|fitxers|failid|fails|bylos|fajlovi|fitxategiak)/`)

// choose takes the pages among all the files of a folder or an archive, and lists what it passes over.
func (in *Input) choose(files []*Page) {
	for _, file := range files {
		decompress(file)
	}
	pages := bookPages(files)
	if pages == nil {
		pages = loosePages(files)
	}
	chosen := make(map[*Page]bool, len(pages))
	for _, page := range pages {
		chosen[page] = true
	}
	for _, file := range files {
		if !chosen[file] && !unremarkable.MatchString(file.Name) {
			in.PassedOver = append(in.PassedOver, file.Name)
		}
	}
	for _, page := range pages {
		in.add(page)
	}
}

func (in *Input) add(page *Page) {
	if !isMHTML(page) {
		in.Pages = append(in.Pages, page)
	} else if err := in.addMHTML(page); err != nil {
		in.Pages = append(in.Pages, unreadable(page.Name, page.Path, err))
	}
}

func loosePages(files []*Page) []*Page {
	pages := slices.DeleteFunc(slices.Clone(files), func(file *Page) bool { return !isPage(file) && !isMHTML(file) })
	names, byStem := make(map[string]bool, len(pages)), make(map[string]*Page, len(pages))
	for _, page := range pages {
		names[page.Name], byStem[strings.TrimSuffix(page.Name, path.Ext(page.Name))] = true, page
	}
	return slices.DeleteFunc(pages, func(page *Page) bool {
		if plain, compressed := strings.CutSuffix(page.Name, ".gz"); compressed && names[plain] {
			return true
		}
		return strings.Contains(page.Name, "/") && isCompanion(page.Name, byStem)
	})
}

// isCompanion reports whether a file is in the folder that was saved with a page, and so is an advertisement, a
// header or the like. A frameset has nothing but what is in that folder.
func isCompanion(name string, pagesByStem map[string]*Page) bool {
	return slices.ContainsFunc(companionFolder.FindAllStringIndex(name[:strings.LastIndexByte(name, '/')+1], -1), func(at []int) bool {
		owner := pagesByStem[name[:at[0]]]
		return owner != nil && !isFrameset(owner)
	})
}

// frameset doesn't match the one that a script writes.
var frameset = regexp.MustCompile(`(?i)(^|[^"'])<frameset`)

func isFrameset(page *Page) bool {
	head, _ := page.Head(SmallPage) // an error shows when it is read
	return frameset.Match(head)
}
