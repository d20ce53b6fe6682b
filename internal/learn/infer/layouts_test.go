package infer_test

import (
	"crypto/sha256"
	"fmt"
	"strings"
)

// A layout prints a lexicon. What its entry template prints is also what is checked.
type layout struct {
	name  string
	of    lexicon
	entry string // see render
	wrap  string // around a file's entries, at the @
	css   string
	// Entries in each file, or 0 for a single file.
	perFile int
	letter  string // a heading, with the initial at the @
	folio   string // after every seventh entry, with the number at the @
	hashed  bool
	matter  bool // a preface and a licence
	chrome  bool // navigation and a footer
}

const (
	plainEntry = `<p><b>{head}</b>, <i>{pos}</i> {gloss}.</p>`
	fullEntry  = `<p><b>{head}</b>{spoken}, <i>{pos}</i>{origin} {senses}{see}{runon}</p>`
	wordEntry  = `<p class=MsoNormal style='margin-bottom:6.0pt;mso-pagination:none'><b style='mso-bidi-font-weight:
normal'><span lang={lang} style='font-size:11.0pt;mso-ansi-language:{lang}'>{head}</span></b><span
lang={lang}><span style='mso-spacerun:yes'>&nbsp; </span><i style='mso-bidi-font-style:normal'>{pos}</i> <span class=SpellE>{gloss}</span>.<o:p></o:p></span></p>
<p class=MsoNormal><o:p>&nbsp;</o:p></p>`
	wordCSS = `<!-- p.MsoNormal {mso-style-parent:""; margin:0cm; font-family:"Times New Roman";} span.SpellE {mso-spl-e:yes;} @page Section1 {size:595.3pt 841.9pt;} -->`

	navigation = `<div class="top"><ul><li><a href="index.html">Home</a></li><li><a href="find.html">Search the site</a></li></ul></div>`
	footer     = `<div class="bottom"><p>Served by the reading room. <a href="about.html">About</a></p></div>`
)

var layouts = []layout{
	{name: "bold paragraphs", of: english, entry: plainEntry},
	{name: "all fields", of: english, entry: fullEntry},
	{name: "all fields with matter", of: english, entry: fullEntry, matter: true, letter: `<h2>@</h2>`},
	{name: "references in Russian", of: russian, entry: `<p><b>{head}</b>, <i>{pos}</i> {senses}{see}</p>`},
	{name: "slashed pronunciation", of: english, entry: `<p><strong>{head}</strong>{slashed} <em>{pos}</em> {gloss}.{origin}</p>`},
	{name: "list items", of: french, entry: `<li><b>{head}</b> <i>{pos}</i> {gloss}.</li>`, wrap: `<ul>@</ul>`, chrome: true},
	{name: "definition list", of: german, entry: `<dt>{head}</dt><dd><i>{pos}</i> {gloss}</dd>`, wrap: `<dl>@</dl>`, matter: true},
	{name: "definition list with a dd a sense", of: french, entry: `<dt><b>{head}</b>, {pos}</dt>{dds}`, wrap: `<dl>@</dl>`},
	{name: "two columns", of: polish, entry: `<tr><td>{head}</td><td>{gloss}</td></tr>`, wrap: `<table><tr><th>Wyraz</th><th>Znaczenie</th></tr>@</table>`},
	{name: "three columns", of: russian, entry: `<tr><td>{head}</td><td>{pos}</td><td>{gloss}</td></tr>`, wrap: `<table><thead><tr><th>Слово</th><th>Помета</th><th>Значение</th></tr></thead><tbody>@</tbody></table>`},
	{name: "header row of plain cells", of: english, entry: `<tr><td><b>{head}</b></td><td><i>{pos}</i></td><td>{gloss}</td></tr>`, wrap: `<table><tr><td><b>Word</b></td><td>Class</td><td>Meaning</td></tr>@</table>`},
	{name: "bold lines", of: german, entry: `<b>{head}</b> <i>{pos}</i> {gloss}<br>`, wrap: `<div>@</div>`},
	{name: "plain lines", of: polish, entry: `{head} – {gloss}<br>`, wrap: `<p>@</p>`},
	{name: "a file each", of: english, entry: `<h1>{head}</h1><p><i>{pos}</i> {gloss}.</p>`, perFile: 1, chrome: true},
	{name: "a hashed file each", of: french, entry: `<h1>{head}</h1><p><i>{pos}</i> {gloss}.</p>`, wrap: `<div id="content">@</div>`, perFile: 1, chrome: true, hashed: true},
	{name: "several files", of: german, entry: plainEntry, perFile: 14, matter: true},
	{name: "several files with navigation", of: russian, entry: plainEntry, perFile: 10, matter: true, chrome: true},
	{name: "headings", of: russian, entry: `<h3>{head}</h3><p><i>{pos}</i> {gloss}.</p>`, letter: `<h2>@</h2>`, matter: true},
	{name: "small capitals", of: french, entry: `<p><span style="font-variant:small-caps">{head}</span>, {pos} {gloss}.</p>`},
	{name: "capitals", of: english, entry: `<p>{HEAD}, {pos} {gloss}.</p>`, matter: true},
	{name: "Cyrillic capitals", of: russian, entry: `<p>{HEAD}, {pos} {gloss}.</p>`},
	{name: "classes", of: polish, entry: `<div class="e"><span class="hw">{head}</span> <span class="gr">{pos}</span> <span class="df">{gloss}</span></div>`},
	{name: "style sheet", of: german, entry: `<p class="c1"><span class="c4">{head}</span><span class="c2">, </span><span class="c7">{pos}</span><span class="c2"> {gloss}.</span></p>`, css: `.c4{font-weight:700}.c7{font-style:italic}.c2{color:#000}`},
	{name: "inline bold", of: french, entry: `<p><span style="font-weight: bold">{head}</span> <span style="font-style: italic">{pos}</span> {gloss}.</p>`},
	{name: "inline colour", of: polish, entry: `<p><span style="color:#800000">{head}</span> {pos} {gloss}.</p>`},
	{name: "split headword", of: english, entry: `<p><span class="w">{initial}</span><span class="w">{rest}</span> <i>{pos}</i> {gloss}.</p>`, css: `.w{font-weight:bold}`},
	{name: "after to", of: english, entry: `<p>{particle}<b>{head}</b>, <i>{pos}</i> {gloss}.</p>`},
	{name: "after an article", of: german, entry: `<p>{particle}<b>{head}</b>: {gloss}.</p>`},
	{name: "dash", of: russian, entry: `<p>{head} — {gloss}.</p>`, matter: true},
	{name: "colon", of: french, entry: `<p>{head}: {gloss}.</p>`},
	{name: "parenthesised pos", of: english, entry: `<p>{head} ({pos}) {gloss}.</p>`},
	{name: "Word", of: polish, entry: wordEntry, wrap: `<div class=Section1>@</div>`, css: wordCSS},
	{name: "Word with matter", of: english, entry: wordEntry, wrap: `<div class=WordSection1>@</div>`, css: wordCSS, matter: true, letter: `<p class=MsoNormal align=center><b><span style='font-size:16.0pt'>@<o:p></o:p></span></b></p>`},
	{name: "page numbers as blocks", of: french, entry: plainEntry, folio: `<p align="center">— @ —</p>`},
	{name: "page numbers inline", of: english, entry: `<p><b>{head}</b>, <i>{pos}</i> {folio}{gloss}.</p>`, folio: `<span class="pagenum">[Pg @]</span> `},
	{name: "bold letter headings", of: polish, entry: plainEntry, letter: `<p><b>@</b></p>`},
	{name: "senses in paragraphs", of: english, entry: `<p><b>{head}</b>{spoken}, <i>{pos}</i>{origin}</p>{paragraphs}`},
	{name: "plain pos", of: german, entry: `<p><b>{head}</b>, {pos} {gloss}.</p>`},
	{name: "plain pos in several words", of: french, entry: `<p><b>{head}</b> {pos} {gloss}.</p>`},
	{name: "italic pos without dots", of: french, entry: `<p><b>{head}</b> <i>{dotless}</i> {gloss}</p>`},
	{name: "plain pos without dots", of: english, entry: `<p><b>{head}</b> {dotless} {gloss}</p>`},
}

func (l layout) prints(fields ...string) bool {
	for _, field := range fields {
		if strings.Contains(l.entry, "{"+field+"}") {
			return true
		}
	}
	return false
}

// fill prints nothing for an empty value.
func fill(template, value string) string {
	if value == "" {
		return ""
	}
	return strings.ReplaceAll(template, "@", value)
}

func (l layout) render(w word, folio string) string {
	var senses []string
	for i, sense := range w.senses {
		if len(w.senses) > 1 {
			sense = fmt.Sprintf("<b>%d.</b> %s", i+1, sense)
		}
		senses = append(senses, sense+".")
	}
	letters := []rune(w.head)
	text := strings.NewReplacer(
		"{head}", w.head, "{HEAD}", strings.ToUpper(w.head), "{initial}", string(letters[:1]), "{rest}", string(letters[1:]),
		"{pos}", w.pos, "{dotless}", strings.ReplaceAll(w.pos, ".", ""), "{particle}", fill("@ ", w.particle),
		"{gloss}", strings.Join(w.senses, "; "), "{senses}", strings.Join(senses, " "),
		"{paragraphs}", "<p>"+strings.Join(senses, "</p><p>")+"</p>", "{dds}", "<dd>"+strings.Join(w.senses, "</dd><dd>")+"</dd>",
		"{spoken}", fill(" (@)", w.spoken), "{slashed}", fill(" /@/", w.spoken), "{origin}", fill(" [@]", w.origin),
		"{see}", fill(" "+l.of.see+` <a href="#@">@</a>.`, w.see), "{runon}", fill(" — <b>@</b>, <i>n.</i>", w.runOn),
		"{lang}", strings.ToUpper(l.of.lang), "{folio}", folio,
	).Replace(l.entry)
	if !l.prints("folio") {
		text += folio
	}
	return text + "\n"
}

func page(title, css, body string) string {
	return `<html><head><meta charset="utf-8"><title>` + title + "</title>" + fill("<style>@</style>", css) + "</head>\n<body>\n" + body + "</body></html>\n"
}

func prose(paragraphs []string) (html string) {
	for _, p := range paragraphs {
		html += "<p><b>" + strings.Replace(p, "|", "</b> ", 1) + "</p>\n"
	}
	return html
}

func (l layout) files() map[string]string {
	var bodies []string
	var body, last string
	for i, w := range l.of.words {
		if initial := strings.ToUpper(string([]rune(w.head)[:1])); initial != last {
			body, last = body+fill(l.letter, initial), initial
		}
		folio := ""
		if i%7 == 6 {
			folio = fill(l.folio, fmt.Sprint(firstFolio+i/7))
		}
		body += l.render(w, folio)
		if i == len(l.of.words)-1 || l.perFile > 0 && (i+1)%l.perFile == 0 {
			if l.wrap != "" {
				body = fill(l.wrap, body)
			}
			bodies, body = append(bodies, body), ""
		}
	}
	if l.matter {
		bodies[0] = "<h1>" + l.of.title + "</h1>\n" + prose(l.of.front) + bodies[0]
		bodies[len(bodies)-1] += "<hr>\n" + prose(l.of.back)
	}
	files := map[string]string{}
	for i, body := range bodies {
		name := fmt.Sprintf("page%d.html", i+1)
		if l.hashed {
			name = fmt.Sprintf("%.6x.html", sha256.Sum256([]byte(name)))
		}
		if l.chrome {
			body = navigation + body + footer
		}
		files[name] = page(l.of.title, l.css, body)
	}
	return files
}

// No entry has such a number of its own, so a leaked one is plain to see.
const firstFolio = 311

// foreign lists text that belongs in no entry.
func (l layout) foreign() []string {
	texts := []string{l.of.title, "Search the site", "Served by the reading room"}
	for _, paragraphs := range [][]string{l.of.front, l.of.back} {
		for _, p := range paragraphs {
			_, rest, _ := strings.Cut(p, "|")
			texts = append(texts, rest)
		}
	}
	for i := range len(l.of.words) / 7 {
		texts = append(texts, fmt.Sprint(firstFolio+i))
	}
	return texts
}

// others are pages that share a trait with dictionaries.
func others() map[string]string {
	who := []string{"The miller", "Her brother", "Nobody", "A stranger", "The old captain", "She", "Everyone at the inn"}
	did := []string{"waited by the gate", "had seen the letter", "walked down to the river", "spoke of the harvest", "came home late"}
	when := []string{"before the rain began.", "while the bells were ringing, and thought no more of it.", "as if nothing had happened."}
	sentence := func(i int) string { return who[i*3%7] + " " + did[i*2%5] + " " + when[i%3] }
	speakers := []string{"King", "Messenger", "Queen", "King", "Fool", "Queen", "Guard"}
	topics := []string{"Spring cleaning", "Bread again", "Why I walk", "Moving house", "A wet week", "Tomatoes", "On lists", "Holiday", "New boots", "First frost", "Repairs", "Looking back"}
	var novel, titled, play, blog, index, pageIndex, bibliography, table string
	for i := range 60 {
		if i%12 == 0 {
			novel += fmt.Sprintf("<h2>Chapter %d</h2>\n", i/12+1)
			play += fmt.Sprintf("<h2>Scene %d</h2>\n", i/12+1)
		}
		if i%5 == 0 {
			titled += "<h2>" + topics[i/5] + "</h2>\n"
			blog += fmt.Sprintf("<h3>%s</h3><p><i>Posted on %d May</i></p>\n", topics[i/5], 28-i/5*2)
		}
		paragraph := "<p>" + sentence(i) + " " + sentence(i*i+4) + " " + sentence(i+23) + "</p>\n"
		novel, titled, blog = novel+paragraph, titled+paragraph+paragraph, blog+paragraph
		play += "<p><b>" + speakers[i%7] + ".</b> " + sentence(i) + "</p>\n"
		table += fmt.Sprintf("<tr><td>%d</td><td>%d</td><td>%d.%d</td></tr>\n", 1900+i, i*7919%1000, i*31%97, i%10)
	}
	for i, w := range english.words {
		pageIndex += fmt.Sprintf("<p><b>%s</b>, %d, %d</p>\n", w.head, 3+i*37%200, 210+i*11%90)
		bibliography += fmt.Sprintf("<p><b>%s, J.</b> (%d). <i>%s</i>. Leeds: Corner Press.</p>\n", strings.ToUpper(w.head[:1])+w.head[1:], 1950+i*7%40, topics[i%12])
		index += fill(`<li><a href="@.html">@</a></li>`, w.head)
	}
	return map[string]string{
		"novel": novel, "play": play, "blog": navigation + blog + footer, "index of links": "<ul>" + index + "</ul>",
		"novel with titled chapters": titled, "index of pages": pageIndex, "bibliography": bibliography,
		"table of numbers": "<table><tr><th>Year</th><th>Rain</th><th>Yield</th></tr>" + table + "</table>",
	}
}
