package migrate_test

import (
	"context"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/dictproc/dictproc/internal/engine"
	"github.com/dictproc/dictproc/internal/migrate"
)

// format1 copies a database of that format, and opens it with SQL alone.
func format1(t *testing.T) (string, *sql.DB) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "d.db")
	content, err := os.ReadFile("../../cmd/testdata/format1/foreign-words.sqlite")
	if err == nil {
		err = os.WriteFile(path, content, 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
	db, err := sql.Open("sqlite", path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	return path, db
}

func TestAPageThatWasDueToBeCutAgainStillIs(t *testing.T) {
	path, db := format1(t)
	if _, err := db.Exec(`UPDATE files SET layout = 7 WHERE id = (SELECT max(id) FROM files)`); err != nil {
		t.Fatal(err)
	}
	store, err := migrate.OpenWriter(t.Context(), path, false)
	if err != nil {
		t.Fatal(err)
	}
	defer store.Close()
	e, err := engine.Of(store)
	if err != nil {
		t.Fatal(err)
	}
	patches, err := store.Patches()
	if err != nil {
		t.Fatal(err)
	}
	e = e.Reshaping(patches)
	files, err := store.Files()
	due := 0
	for _, f := range files {
		if f.Layout != e.LayoutVersion {
			due++
		}
	}
	if err != nil || due != 1 {
		t.Errorf("%d of %d pages are due, want 1; %v", due, len(files), err)
	}
}

func TestAnInterruptedUpgradeChangesNothing(t *testing.T) {
	path, db := format1(t)
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	if _, err := migrate.OpenWriter(ctx, path, false); !errors.Is(err, context.Canceled) {
		t.Fatalf("the upgrade ended with %v", err)
	}
	var format int
	if err := db.QueryRow(`PRAGMA user_version`).Scan(&format); err != nil || format != 1 {
		t.Errorf("the format is %d; %v", format, err)
	}
}
