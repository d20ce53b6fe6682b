package ingest_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/dictproc/dictproc/corpus/ingest"
)

const withNavigation = bold + "remove = '.nav, h2'\nstyles = { quote = 'blockquote' }\n"

func around(middle string) string {
	return "<body><p><b>a</b> x.</p>\n" + middle + "\n<p><b>b</b> y.</p>"
}

func TestUnclosedMarkupIsNamed(t *testing.T) {
	for _, c := range []struct{ middle, end, want string }{
		{"<blockquote>z", "", "<blockquote>"},
		{"<blockquote>z", "</body>", "<blockquote>"},
		{"<div class=nav>z", "</body>", "<div>"},
		{"<div style='font-style:italic'>z", "", "<div>"},
		{"<template>z", "", "<template>"},
		{"<!-- z", "", "a comment"},
		{"<!-- z", "<!-- later -->", "a comment"},
		{"<script>z", "", "<script>"},
		{"<script>z", "<SCRIPT>later</SCRIPT>", "<script>"},
		{"<style>z", "", "<style>"},
		{"<title>z", "", "<title>"},
		{"<textarea>z", "</body>", "<textarea>"},
	} {
		_, err := read(t, withNavigation, around(c.middle)+c.end)
		want := "p.html: line 2: " + c.want + " is never closed"
		if _, ofPage := errors.AsType[*ingest.PageError](err); !ofPage || !strings.Contains(err.Error(), want) {
			t.Errorf("%s … %s: got %v, want %q", c.middle, c.end, err, want)
		}
	}
}

func TestUntidyPagesGiveTheSameEntries(t *testing.T) {
	for name, html := range map[string]string{
		"unclosed plain block":   around("<div>"),
		"unclosed heading":       around("<h2>B"),
		"unclosed at the end":    around("") + "<div class=nav>next<!-- z",
		"markup in a comment":    around("<!-- <p><b>c</b> -->"),
		"markup in a script":     around(`<script>document.write("<p><script><\/script>")</script>`),
		"upper case":             strings.NewReplacer("p>", "P>", "b>", "STRONG>").Replace(around("")),
		"indented":               strings.NewReplacer("<", "\r\n\t<", ">", ">\r\n\t").Replace(around("")),
		"headword over two tags": strings.Replace(around(""), "<b>a", "<b>&shy;</b><b>&#97;", 1),
	} {
		got, err := read(t, withNavigation, html)
		if want := "<b>a</b> x. | <b>b</b> y."; err != nil || got.entries != want {
			t.Errorf("%s: got %q, %v, want %q", name, got.entries, err, want)
		}
	}
}
