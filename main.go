// Command dictproc turns a dictionary's HTML into structured, corrected entries in SQLite.
package main

import (
	"os"

	"github.com/dictproc/dictproc/cmd"
)

func main() { os.Exit(cmd.Main()) }
