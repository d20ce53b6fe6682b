package garble_test

import (
	"strings"
	"testing"

	"github.com/dictproc/dictproc/internal/garble"
)

func TestFind(t *testing.T) {
	for text, want := range map[string]string{
		"café, São João, Åse, &c.; R&D;\nΑθήνα": "",
		"caf\uFFFD and th\uFFFD":                "U+FFFD",
		"a\u0092s":                              "U+0092",
		"caf&eacute; &#233;":                    `"&eacute;"`,
		"cafÃ© â€” thÃ©":                        `"Ã©" "â€”" "Ã©"`,
	} {
		var subjects []string
		for _, fault := range garble.Find(text) {
			subjects = append(subjects, strings.Fields(fault)[0])
		}
		if got := strings.Join(subjects, " "); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}
