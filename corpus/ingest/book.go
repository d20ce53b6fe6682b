package ingest

import (
	"slices"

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
	pageOpenings int       // in its top, so at most two
	topTexts     []string  // what stood before its first entry and is in none, without digits
	topSettings  []setting // of those that are body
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
	b.runsOn, b.pageOpenings, b.topTexts, b.topSettings = b.runsOn || continued >= 0, top.openings, nil, nil
	for i := 0; i < len(top.blocks) && i != continued && !top.blocks[i].opens; i++ {
		one := &top.blocks[i]
		if one.LeftOut == "" {
			b.topTexts = append(b.topTexts, withoutDigits(one.Text.Plain))
		}
		if one.body && continued < 0 {
			b.topSettings = append(b.topSettings, settingOf(one.Element.Container()))
		}
	}
}

// isPunctuated reports whether most entries end a sentence, so that one that doesn't is cut short.
func (b *book) isPunctuated() bool { return 3*b.finished >= 2*b.entries }

// capitalises reports whether hardly any entry starts with a small letter, of enough to tell.
func (b *book) capitalises() bool { return b.entries >= 10 && 50*b.small <= b.entries }

// setsLike reports whether a block is set as some in entries are, or is in no element of its own, as when a file was cut anywhere.
func (b *book) setsLike(container *block.Element) bool {
	return container.Parent == nil || container.Name == "body" || slices.Contains(b.settings, settingOf(container))
}

// recurs reports whether a text also stood at the top of the last page.
func (b *book) recurs(text string) bool { return slices.Contains(b.topTexts, withoutDigits(text)) }
