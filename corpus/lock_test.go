package corpus

import (
	"path/filepath"
	"testing"
	"time"
)

func TestAWriterOutwaitsAReaderThatBuildsAnIndex(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "d.db")
	reader, err := lockToIndex(path)
	if err != nil {
		t.Fatal(err)
	}
	time.AfterFunc(writerPatience*3/2, reader.release)
	writer, err := lockToWrite(path)
	if err != nil {
		t.Fatal(err)
	}
	defer writer.release()
	if _, err := lockToIndex(path); err == nil {
		t.Error("a reader may store an index while the writer is at work")
	}
}
