package corpus_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dictproc/dictproc/corpus"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAnotherProgramsFileIsLeftAlone(t *testing.T) {
	path, content := filepath.Join(t.TempDir(), "d.db"), strings.Repeat("notes\n", 200)
	must(t, os.WriteFile(path, []byte(content), 0o644))
	_, reading := corpus.Open(path)
	_, writing := corpus.OpenWriter(path, true)
	for _, err := range []error{reading, writing} {
		if err == nil || !strings.Contains(err.Error(), "not a dictproc database") {
			t.Errorf("got %v, want a refusal", err)
		}
	}
	if after, err := os.ReadFile(path); err != nil || string(after) != content {
		t.Errorf("the file changed: %v", err)
	}
}
