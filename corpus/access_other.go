//go:build !unix

package corpus

func mayWrite(path string) bool { return hasWriteBit(path) }
