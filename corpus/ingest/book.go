package ingest

import (
	"slices"
	"strings"

	"github.com/dictproc/dictproc/internal/source/block"
)

// book is what a series of pages has shown of its habits, by which the seam before its next page is judged.
type book struct {
	entries, finished int       // those that end a sentence
	small             int       // those that start with a small letter
	settings          []setting // of the blocks in entries
	hasParagraphs     bool      // some entry has a second block
	runsOn            bool      // some entry has run on

	// These are of the last page.
	pageOpenings  int       // in its top, so at most two
	topTexts      []string  // what stood before its first entry and is in none, without digits
	topSettings   []setting // of those that are body
	introductions []string  // the first words of those
	footTexts     []string  // what was taken for the foot of the page before it, without digits
}

// setting is what is the same for blocks that are set alike.
type setting struct{ name, class string }

func settingOf(container *block.Element) setting {
	return setting{container.Name, container.Attribute("class")}
}

const maxSettings = 32

func (b *book) sawBlock(container *block.Element, isLater bool) {
	b.hasParagraphs = b.hasParagraphs || isLater
	if s := settingOf(container); !slices.Contains(b.settings, s) && len(b.settings) < maxSettings {
		b.settings = append(b.settings, s)
	}
}

func (b *book) sawEntry(text string) {
	b.entries++
	if endsSentence(text) {
		b.finished++
	}
	if goesOn(text) {
		b.small++
	}
}

// sawTop takes the index of the block that continued an entry, or -1.
func (b *book) sawTop(top *pageTop, continued int) {
	b.runsOn, b.pageOpenings, b.topTexts, b.topSettings, b.introductions = b.runsOn || continued >= 0, top.openings, nil, nil, nil
	for i := 0; i < len(top.blocks) && i != continued && !top.blocks[i].opens; i++ {
		one := &top.blocks[i]
		if one.LeftOut == "" {
			b.topTexts = append(b.topTexts, withoutDigits(one.Text.Plain))
		}
		if one.body && continued < 0 {
			b.topSettings = append(b.topSettings, settingOf(one.Element.Container()))
			b.introductions = append(b.introductions, firstWords(one.Text.Plain))
		}
	}
}

func firstWords(text string) string {
	const count = 2
	words := strings.SplitN(text, " ", count+1)
	return strings.Join(words[:min(len(words), count)], " ")
}

// introducesAgain reports whether a text starts as the last page's own introduction did, as in "Words beginning with B".
func (b *book) introducesAgain(text string) bool {
	return !b.runsOn && slices.Contains(b.introductions, firstWords(text))
}

// capitalises reports whether hardly any entry starts with a small letter, of enough to tell.
func (b *book) capitalises() bool { return b.entries >= 10 && 50*b.small <= b.entries }

// setsLike reports whether a block is set as some in entries are, or is in no element of its own, as when a file was cut anywhere.
func (b *book) setsLike(container *block.Element) bool {
	return container.Parent == nil || container.Name == "body" || slices.Contains(b.settings, settingOf(container))
}

// recurs reports whether a text also stood at the top or the foot of an earlier page.
func (b *book) recurs(text string) bool {
	text = withoutDigits(text)
	return slices.Contains(b.topTexts, text) || slices.Contains(b.footTexts, text)
}
