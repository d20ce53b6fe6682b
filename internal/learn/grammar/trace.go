package grammar

import (
	"fmt"
	"os"
)

var tracing = os.Getenv("TRACE") != ""

func trace(format string, args ...any) {
	if tracing {
		fmt.Fprintf(os.Stderr, format+"\n", args...)
	}
}
