package cmd_test

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

var (
	listing  = regexp.MustCompile("(?s)```(console|toml)\n(.*?)```")
	argument = regexp.MustCompile(`'[^']*'|\S+`)
)

// TestTutorial runs the tutorial's commands, makes its edit, and wants each line of output that it shows.
func TestTutorial(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	read := func(path string) string {
		t.Helper()
		text, err := os.ReadFile(path)
		must(err)
		return strings.ReplaceAll(string(text), "\r\n", "\n")
	}
	tutorial, folder := read("../docs/tutorial.md"), t.TempDir()
	must(os.CopyFS(folder+"/examples/harbour-words", os.DirFS("../examples/harbour-words")))
	t.Chdir(folder)

	var printed []byte
	for _, block := range listing.FindAllStringSubmatch(tutorial, -1) {
		if block[1] == "toml" {
			kept, _, _ := strings.Cut(read("harbour.toml"), "\n[words]")
			must(os.WriteFile("harbour.toml", []byte(kept+"\n"+block[2]), 0o666))
			continue
		}
		for line := range strings.Lines(block[2]) {
			command, isCommand := strings.CutPrefix(line, "$ dictproc ")
			if !isCommand {
				if !strings.Contains(string(printed), line) {
					t.Errorf("no line %q in:\n%s", line, printed)
				}
				continue
			}
			args := argument.FindAllString(command, -1)
			for i := range args {
				args[i] = strings.Trim(args[i], "'")
			}
			var err error
			if printed, err = exec.Command("dictproc", args...).CombinedOutput(); err != nil {
				t.Fatalf("%s%v: %s", line, err, printed)
			}
		}
	}
	if got := strings.Count(read("harbour.jsonl"), `"type":"temporal"`); got != 2 {
		t.Errorf("the export has %d temporal labels, want 2", got)
	}
}
