package corpus_test

import (
	"database/sql"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/dictproc/dictproc/corpus"
	"github.com/dictproc/dictproc/entry"
	"github.com/dictproc/dictproc/internal/update"
)

func TestTheDocumentedQueriesGiveRows(t *testing.T) {
	db := filepath.Join(t.TempDir(), "d.db")
	if _, err := update.Run(t.Context(), update.Options{DB: db, Paths: []string{"../examples/foreign-words"}}); err != nil {
		t.Fatal(err)
	}
	page, err := os.ReadFile("../docs/database.md")
	queries := regexp.MustCompile("(?s)```sql\n(.*?)```").FindAllSubmatch(page, -1)
	if err != nil || len(queries) < 5 {
		t.Fatalf("%d queries: %v", len(queries), err)
	}
	for _, query := range queries {
		if !givesRows(t, db, string(query[1])) {
			t.Errorf("%s gave no rows", query[1])
		}
	}
}

// givesRows asks the stock shell, or the driver where there is none.
func givesRows(t *testing.T, path, query string) bool {
	t.Helper()
	if shell, err := exec.LookPath("sqlite3"); err == nil {
		// The space keeps a leading comment from being read as an option.
		out, err := exec.Command(shell, "-readonly", path, " "+query).CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v: %s", query, err, out)
		}
		return len(out) > 0
	}
	db, err := sql.Open("sqlite", path)
	must(t, err)
	defer db.Close()
	rows, err := db.Query(query)
	must(t, err)
	defer rows.Close()
	found := rows.Next()
	must(t, rows.Err())
	return found
}

func TestViewsReachNestedSensesOfSubentries(t *testing.T) {
	path := filepath.Join(t.TempDir(), "d.db")
	deep := entry.Node{Definition: "deep", Labels: []entry.Label{{Type: "domain", Text: "Naut."}}}
	sea := entry.Body{Node: entry.Node{Headword: "sea", Subentries: []entry.Node{
		{Headword: "sea dog", POS: []string{"n."}, Senses: []entry.Node{{Senses: []entry.Node{deep}}}},
	}}}
	w, err := corpus.OpenWriter(path, true)
	must(t, err)
	w.Confirm()
	must(t, errors.Join(w.Put([]*entry.Result{{Status: entry.OK, Fields: sea.AppendJSON(nil)}}, 1), w.Close()))
	if !givesRows(t, path, `SELECT 1 FROM senses JOIN labels USING (key, path)
		WHERE subentry = 'sea dog' AND pos = 'n.' AND definition = 'deep' AND label = 'Naut.'`) {
		t.Error("the sense is missing")
	}
}
