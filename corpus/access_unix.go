//go:build unix

package corpus

import "golang.org/x/sys/unix"

// mayWrite doesn't open the file, since closing it would release the locks that this process has on it.
func mayWrite(path string) bool { return unix.Access(path, unix.W_OK) == nil && hasWriteBit(path) }
