package source

import "sync/atomic"

// SmallPage is the size up to which a PageCache takes a page.
const SmallPage = 64 << 10

const maxCachedBytes = 24 << 20

// PageCache lets small pages stay in memory, up to a bound, since opening one again costs more than parsing it.
type PageCache struct{ bytes atomic.Int64 }

// Inspect is Page.Inspect for a page that will be read soon.
func (c *PageCache) Inspect(p *Page, named string) error { return p.inspect(named, c) }

// keep returns a copy of a page's start if that is the whole page and there is room, or else nil. The cache may be nil.
func (c *PageCache) keep(start []byte, isWhole bool) []byte {
	if c == nil || !isWhole || c.bytes.Add(int64(len(start))) > maxCachedBytes {
		return nil
	}
	return append([]byte{}, start...)
}
