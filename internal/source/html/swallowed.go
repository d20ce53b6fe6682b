package html

import (
	"bytes"

	"golang.org/x/net/html"
)

// unclosedRun is a stretch in which every comment, or every CDATA section, is known to be unclosed.
// Without it the tokenizer would go to the stretch's end again for each.
type unclosedRun struct {
	opener []byte
	kind   html.TokenType
	last   int // the offset of its last opener, which may be closed
}

// noteUnclosed hears of the fix to the token in hand.
func (s *scanner) noteUnclosed(f fix) {
	for _, opener := range [][]byte{commentStart, cdataStart} {
		if bytes.HasPrefix(s.raw, opener) && !s.isPlain {
			s.unclosed = unclosedRun{opener, s.kind, s.offset + bytes.LastIndex(s.raw, opener)}
		}
	}
	if s.offset+f.at <= s.unclosed.last && s.unclosed.opener != nil {
		s.unclosed.last += len(f.text) - f.size
	}
}

// cutUnclosed takes the start of such a comment or section for a token, which is then mended.
func (s *scanner) cutUnclosed() bool {
	const enough = 1 << 10
	if s.offset >= s.unclosed.last || s.mender.within().has(isRaw) || !bytes.HasPrefix(s.window.peek(0, enough), s.unclosed.opener) {
		return false
	}
	start := s.window.peek(0, enough)
	s.kind, s.raw, s.isPlain, s.plainTag = s.unclosed.kind, start[:min(len(start), s.unclosed.last-s.offset)], true, nil
	return len(s.raw) >= len(s.unclosed.opener)
}
