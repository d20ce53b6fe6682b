package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/choose"
	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/internal/source"
)

func TestKopalinski(t *testing.T) {
	const (
		nimbus = " < łac. nimbus dpn. nimbi 'chmura' od nubere 'zasłaniać'; zob. -metr; -gram. {łac.|nimbus|chmura} {|nubere|zasłaniać} see:-metr see:-gram"
		ventus = " < późn.łac. ventifer 'niosący wiatr' z gr. phérein 'nieść'. {późn.łac.|ventifer|niosący wiatr} {gr.|phérein|nieść}"
		bruma  = " < 1. fr. brume 'mgła'; 2. śr.g.nm. brummen 'mruczeć'. {fr.|brume|mgła} {śr.g.nm.|brummen|mruczeć}"
		umbra  = " < zob. brumal. see:brumal"
	)
	want := map[string][]string{
		"accent.php": {"café d'ombre [kafe dąbr] hint:fr. < fr. 'jw.' {fr.||jw} (kawa pita w cieniu, wg przepisu Doyle'a.)"},
		"affix.php": {
			"UMBRO- note:w złożeniach:" + umbra + " (cień;cienisty.)",
			"umbrator" + umbra + " (see:UMBRO- see:nimbo... see:ventyk)",
		},
		"bare.php": {"gelato =gelatto [dżelato] (lody compare:brumal)"},
		"breaks.php": {
			"brumal" + bruma + " (#1 mgła zimowa) (#2 attitude:żart. katar (domain:med. nieżyt)) (#3 see:brumizm)",
			"brumizm" + bruma + " (skłonność do smutku w 2. połowie zimy)",
		},
		"cell.php": {
			"ventofor =ventifor" + ventus + " (domain:techn. dmuchawa (ręczna a. nożna (dawn. miech)).)",
			"ventfon =ventofon" + ventus + " (temporal:przest. piszczałka) (domain:muz. rejestr organowy)",
			"ventyk" + ventus + " (wiatromierz.)",
		},
		"index.php": nil,
		"leek.php": {"porrada < od nazwiska J. d'Porre'a, kucharza; hiszp. porro czosnek'. {hiszp.|porro|}" +
			" (zupa, w której por jest gł. składnikiem (zob. brumal), jadana m.in. w XV w. see:brumal)"},
		"numbered.php": {"nivette [niwet] < fr. nivet 'śnieżek'. {fr.|nivet|śnieżek} (śnieżka) (#2 domain:sport. narta.)"},
		"phrase.php":   {"sedi, legi, dormivi! [...dormi:wi:] hint:łac. < z Pseudo-Marona (Listy, 2, 14). (usiadłem, przeczytałem, zasnąłem!)"},
		"rows.php": {
			"nimbometr" + nimbus + " (domain:meteor. przyrząd mierzący grubość chmur compare:nimbogram compare:barometr)",
			"nimbogram" + nimbus + " (zapis z nimbometru.)",
		},
		"slips.php": {"kampanil < wł. campanile 'dzwonnica od campana 'dzwon' (por brumal {wł.|campanile|dzwonnica} {|campana|dzwon}" +
			" (domain:Kość. dzwonek (mszalny, zwł. srebrn. a. mosiężn.; zob ventyk) see:ventyk)"},
	}
	in, err := source.Find("testdata/kopalinski")
	if err != nil {
		t.Fatal(err)
	}
	defer in.Close()
	if len(in.Pages) != len(want) {
		t.Errorf("%d pages, want %d", len(in.Pages), len(want))
	}
	p, err := choose.For(t.Context(), choose.Request{Inputs: source.Inputs{in}})
	if err != nil {
		t.Fatal(err)
	}
	if p.Name != "kopalinski" {
		t.Fatalf("the pages are recognised as %q", p.Name)
	}
	for _, page := range in.Pages {
		t.Run(page.Name, func(t *testing.T) {
			if got, want := strings.Join(outlinePage(t, p.Engine, page), "\n"), strings.Join(want[page.Name], "\n"); got != want {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
		})
	}
}

func outlinePage(t *testing.T, e *engine.Engine, page *source.Page) (outlines []string) {
	t.Helper()
	for parsed, err := range e.Stream(t.Context(), e.Sources([]*source.Page{page}, func(int) string { return "" })) {
		if err != nil {
			t.Fatal(err)
		}
		if parsed.Status != entry.OK && parsed.Status != entry.Repaired {
			t.Errorf("%s is %s", parsed.Headword, parsed.Status)
		}
		outlines = append(outlines, outlineNode(parsed.Node))
	}
	return outlines
}

// outlineNode writes a node's fields on one line, with its senses in parentheses.
func outlineNode(n entry.Node) string {
	var parts []string
	add := func(format string, values ...string) {
		for _, value := range values {
			if value != "" {
				parts = append(parts, fmt.Sprintf(format, value))
			}
		}
	}
	add("%s", n.Headword)
	add("=%s", n.Variants...)
	add("#%s", n.N)
	add("[%s]", n.Pronunciations...)
	for _, label := range n.Labels {
		add("%s", label.Type+":"+label.Text)
	}
	add("note:%s", n.Notes...)
	add("%s", n.Definition)
	if n.Etymology != nil {
		add("< %s", n.Etymology.Text)
		for _, e := range n.Etymology.Etymons {
			add("{%s}", e.Language+"|"+e.Form+"|"+e.Gloss)
		}
	}
	for _, xref := range n.Xrefs {
		add("%s", xref.Type+":"+xref.Target)
	}
	for _, sense := range n.Senses {
		add("(%s)", outlineNode(sense))
	}
	return strings.Join(parts, " ")
}
