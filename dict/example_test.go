package dict_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/dictproc/dictproc/dict"
)

func ExampleParse() {
	for record, err := range dict.Parse(context.Background(), "../examples/harbour-words", dict.Options{}) {
		if err != nil {
			log.Fatal(err)
		}
		if record.Headword == "awash" {
			break
		}
		fmt.Println(record.ID, record.POS, record.Senses[0].Definition)
	}
	// Output:
	// abaft.1 [adv.] Toward the stern. Dated.
	// anchor.1 [n.] A heavy hook that holds a ship to the bottom.
}

// A profile is a tree, which code may edit before it is used.
func ExampleLoadProfile() {
	p, err := dict.LoadProfile("../examples/foreign-words/dictproc.toml")
	if err != nil {
		log.Fatal(err)
	}
	p.AddWords("pos", "v.")
	p.AddWords("temporal", "Dated.").Comment = "Words that have gone out of use."
	p.Grammar.Set("entry", `headword:bold+ "," class definition:text(until @temporal) (label:@temporal)?`)

	for record, err := range dict.Parse(context.Background(), "../examples/harbour-words", dict.Options{Profile: p}) {
		if err != nil {
			log.Fatal(err)
		}
		for _, label := range record.Labels {
			fmt.Println(record.Headword, label.Type)
		}
	}
	// Output:
	// abaft temporal
	// wharf temporal
}

func ExampleOpen() {
	folder, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "words.db")
	if err := dict.Build(context.Background(), path, "../examples/foreign-words", dict.Options{}); err != nil {
		log.Fatal(err)
	}

	db, err := dict.Open(path)
	if err != nil {
		log.Fatal(err)
	}
	defer db.Close()
	found, err := db.Find("Magnum Opus")
	if err != nil {
		log.Fatal(err)
	}
	record := found[0]
	fmt.Println(record.Senses[0].Xrefs[0].ID)
	for _, span := range record.Spans[:3] {
		fmt.Println(span.Path, string([]rune(record.Text)[span.From:span.To]))
	}
	// Output:
	// opus.1
	// headword magnum opus
	// pronunciations.0 MAG-num OH-pus
	// pos.0 n.
}
