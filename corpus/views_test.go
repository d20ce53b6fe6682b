package corpus_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/dictproc/dictproc/job"
)

func TestTheDocumentedQueriesRunInTheStockShell(t *testing.T) {
	shell, err := exec.LookPath("sqlite3")
	if err != nil {
		t.Skip("sqlite3 is not installed")
	}
	db := filepath.Join(t.TempDir(), "d.db")
	if _, err := job.Run(t.Context(), job.Options{DB: db, Paths: []string{"../examples/foreign-words"}}); err != nil {
		t.Fatal(err)
	}
	page, err := os.ReadFile("../docs/database.md")
	queries := regexp.MustCompile("(?s)```sql\n(.*?)```").FindAllSubmatch(page, -1)
	if err != nil || len(queries) < 5 {
		t.Fatalf("%d queries: %v", len(queries), err)
	}
	for _, query := range queries {
		if out, err := exec.Command(shell, "-readonly", db, " "+string(query[1])).CombinedOutput(); err != nil || len(out) == 0 {
			t.Errorf("%s gave %q: %v", query[1], out, err)
		}
	}
}
