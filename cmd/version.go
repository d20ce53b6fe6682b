package cmd

import (
	"cmp"
	"runtime/debug"
)

// version is set by a release's build.
var version string

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return cmp.Or(version, info.Main.Version)
	}
	return cmp.Or(version, "unknown")
}
