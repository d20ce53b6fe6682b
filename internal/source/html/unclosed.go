package html

import (
	"bytes"
	"regexp"

	"github.com/dictproc/dictproc/internal/source/block"
)

// A stream can't tell where a missing end tag belonged. So where one would hide
// or restyle the blocks after it, the page is refused.

var blockTag = regexp.MustCompile(`(?i)<(p|div|dt|dd|li|tr|br|h[1-6]|blockquote)[\s/>]`)

func neverClosed(line int, opener, closer string) error {
	return block.Errorf(line, "%s is never closed, and would swallow what follows; add %s where it ends", opener, closer)
}

func (f frame) neverClosed() error {
	return neverClosed(f.line, "<"+f.tag.name+">", "</"+f.tag.name+">")
}

// checkUnclosed looks at the elements from a depth on, which end without their end tags.
func (r *reader) checkUnclosed(depth int) error {
	for _, f := range r.stack[depth:] {
		if f.blocks == r.blocks || f.tag.optional || f.parent.removed || f.parent.hidden {
			continue
		}
		if f.removed || f.hidden || f.tag.block && f.style != f.parent.style {
			return f.neverClosed()
		}
	}
	return nil
}

// checkComment refuses a comment that runs over blocks to the page's end, or to the end of a later comment.
func (r *reader) checkComment(raw []byte) error {
	body, isComment := bytes.CutPrefix(raw, []byte("<!--"))
	if !isComment {
		return nil
	}
	if bytes.HasSuffix(raw, []byte("-->")) || bytes.HasSuffix(raw, []byte("--!>")) {
		body = body[:max(0, bytes.LastIndex(body, []byte("<!--")))]
	}
	// Conditional comments for Internet Explorer nest on purpose.
	if !bytes.HasPrefix(body, []byte("[if ")) && blockTag.Match(body) {
		return neverClosed(r.line, "a comment", "-->")
	}
	return nil
}

// checkRawText does the same for a script, a title or the like, which may rightly quote markup.
func (r *reader) checkRawText(raw []byte) error {
	r.ifUnclosed = nil
	first := blockTag.FindIndex(raw)
	if first == nil {
		return nil
	}
	f := r.stack[len(r.stack)-1]
	r.ifUnclosed = f.neverClosed()
	rest := bytes.ToLower(raw[first[0]:])
	// A script that writes a script has to disguise its end tag.
	disguised := bytes.Contains(rest, []byte(`<\/`)) || bytes.Contains(bytes.ToLower(raw[:first[0]]), []byte(".write"))
	if !disguised && bytes.Contains(rest, []byte("<"+f.tag.name)) {
		return r.ifUnclosed
	}
	return nil
}
