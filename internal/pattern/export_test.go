package pattern

// WithoutTables has regexp do all the matching, until the function that it returns is called.
func WithoutTables() (restore func()) {
	usual := maxStates
	maxStates = 0
	inUse.Clear()
	return func() {
		maxStates = usual
		inUse.Clear()
	}
}
