package entry_test

import (
	"testing"

	"github.com/dictproc/dictproc/entry"
)

func TestTypedMarkup(t *testing.T) {
	var classes entry.Classes
	for _, test := range []struct{ typed, plain, spelled string }{
		{"salt &amp; pepper, &c.", "salt & pepper, &c.", "salt & pepper, &c."},
		{"&amp;lt; &lt;b> &amp;copy", "&lt; <b> &copy", "&amp;lt; &lt;b> &amp;copy"},
		{"e&#x301;&nbsp;&eacute;", "é é", "é é"},
		{"one<br/>two <BR> three<br />\r\nfour", "one\ntwo\nthree\nfour", "one\ntwo\nthree\nfour"},
		{"one<br><br>two\n \n\nthree", "one\n\ntwo\n\nthree", "one\n\ntwo\n\nthree"},
		{" <B> a </b> <i>b&amp;amp;</i> 1 < 2 ", "a b&amp; 1 < 2", "<b>a</b> <i>b&amp;amp;</i> 1 &lt; 2"},
	} {
		text, err := classes.ParseMarkup(test.typed)
		if err != nil || text.Plain != test.plain || classes.Markup(text) != test.spelled {
			t.Errorf("%q gave %q, spelled %q; %v", test.typed, text.Plain, classes.Markup(text), err)
		}
		if again, err := classes.ParseMarkup(test.spelled); err != nil || !again.Equal(text) {
			t.Errorf("%q came back as %q; %v", test.spelled, again.Plain, err)
		}
	}
	for _, typed := range []string{"<blink>", `<b class="x">`, "<p/>"} {
		if _, err := classes.ParseMarkup(typed); err == nil {
			t.Errorf("%s was taken", typed)
		}
	}
}
