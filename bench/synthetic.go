package bench

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

// The size of the paper's corpus, and the profile for its layout.
const (
	PaperPages       = 14_000
	paperEntries     = 30_000
	SyntheticProfile = "kopalinski"
)

// inventor makes up entries in the layout and syntax of the paper's dictionary.
type inventor struct{ *rand.Rand }

var (
	onsets    = strings.Fields("b c ch cz d dz f g gr k kr l ł m n p prz r rz s st sz t tr w z ż")
	vowels    = strings.Fields("a a e e i o o u y ą ę ó ie")
	languages = strings.Fields("łac. łac. gr. gr. fr. ang. nm. wł. hiszp. późn.łac. śrdw.łac. arab.")
	labels    = strings.Fields("med. bot. chem. muz. hist. zool. fiz. biol. przest. dawn. pot. przen.")
	prose     = strings.Fields("w z i do na a. zwł. np. zazw. gł.")
)

func (v inventor) pick(list []string) string { return list[v.IntN(len(list))] }

func (v inventor) chance(percent int) bool { return v.IntN(100) < percent }

func (v inventor) word() string {
	var word strings.Builder
	for range 2 + v.IntN(3) {
		word.WriteString(v.pick(onsets) + v.pick(vowels))
	}
	return word.String()
}

// phrase has a long tail of lengths, as definitions do.
func (v inventor) phrase(mean float64) string {
	words := []string{v.word()}
	for range int(v.ExpFloat64() * mean) {
		if v.chance(25) {
			words = append(words, v.pick(prose))
		}
		words = append(words, v.word())
		if v.chance(4) {
			words = append(words, "("+v.word()+" "+v.word()+")")
		}
	}
	return strings.Join(words, " ")
}

func (v inventor) entry(stem string) string {
	var text strings.Builder
	if v.chance(6) {
		text.WriteString(" [wym. " + v.word() + "]")
	}
	for meaning := 0; meaning == 0 || v.chance(35); meaning++ {
		if meaning > 0 {
			text.WriteString(";")
		}
		if v.chance(30) {
			text.WriteString(" " + v.pick(labels))
		}
		text.WriteString(" " + v.phrase(3.5))
	}
	if v.chance(25) {
		text.WriteString("; " + v.pick([]string{"zob.", "por."}) + " " + v.word())
	}
	return fmt.Sprintf(`<B><FONT class="10ptGeorgia">%s</FONT></B><FONT class="10ptGeorgia">%s.</FONT>`, stem+v.pick(onsets)+v.pick(vowels), v.slip(text.String()))
}

func (v inventor) etymology() string {
	text := fmt.Sprintf("Etym. - %s %s '%s'", v.pick(languages), v.word(), v.phrase(0.7))
	for v.chance(40) {
		text += fmt.Sprintf(" od %s '%s'", v.word(), v.phrase(0.7))
	}
	return `<FONT class="10ptGeorgia">` + v.slip(text) + ".</FONT>"
}

// slip makes one of the authors' mistakes, now and then.
func (v inventor) slip(text string) string {
	slips := [][2]string{{")", ""}, {"]", ""}, {"' ", " "}, {"zob.", "zob"}, {"; ", ";"}}
	slip := slips[v.IntN(len(slips))]
	if v.chance(12) {
		return strings.Replace(text, slip[0], slip[1], 1)
	}
	return text
}

// Synthesize writes invented pages to a folder, with as many entries a page as the paper's had.
func Synthesize(folder string, pages int, seed uint64) error {
	v := inventor{rand.New(rand.NewPCG(seed, seed))}
	entries := make([]int, pages)
	for range pages*paperEntries/PaperPages - pages {
		entries[int(float64(pages)*v.Float64()*v.Float64())]++ // a few word families are large
	}
	for _, more := range entries {
		var page strings.Builder
		page.WriteString(`<html><head><meta charset="utf-8"><title>Słownik</title></head><body>` + "\n" +
			`<div><a href="index.php">Strona główna</a> | <a href="indeks.php">Indeks haseł</a></div>` + "\n<table border=0>\n")
		stem := v.word()
		for range 1 + more {
			page.WriteString("<tr><td width=20></td><td>" + v.entry(stem) + "</td></tr>\n")
		}
		if v.chance(79) {
			page.WriteString("<tr><td width=20></td><td>" + v.etymology() + "</td></tr>\n")
		}
		page.WriteString("</table>\n" + `<div><a href="index.php">Powrót</a></div></body></html>` + "\n")
		name := fmt.Sprintf("%016x%016x.php", v.Uint64(), v.Uint64())
		if err := os.WriteFile(filepath.Join(folder, name), []byte(page.String()), 0o666); err != nil {
			return err
		}
	}
	return nil
}
