package entry

// SettingError is a fault in a profile, raised by the package that owns the
// setting. Its key and value let the profile's loader find the line.
type SettingError struct {
	Key    string // dotted, as in the file
	Value  string // the string at fault; empty if it is the key
	Offset int    // of the fault, in Value
	Err    error
}

func (e *SettingError) Error() string { return e.Key + ": " + e.Err.Error() }

func (e *SettingError) Unwrap() error { return e.Err }
